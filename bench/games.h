/* Lua games for the features to time. */
#ifndef BENCH_GAMES_H
#define BENCH_GAMES_H

#include "feature.h"
#include "game.h"
#include "game_files.h"

typedef struct bench_game {
    tlb_game_files files;
    tlb_game *game;
} bench_game;

/* Writes a file in the run's folder, and returns `path`. */
const char *bench_write_text(const bench_run *run, const char *name, const char *text, char path[TLB_PATH_SIZE]);

/* Plays it as far as its first picture. `assets` may be NULL. */
void bench_game_start(bench_game *out, const bench_run *run, const char *folder, const struct tlb_assets *assets);
void bench_game_end(bench_game *game);

/* Microseconds for a frame whose draw() is `frame`. `conf` is the inside of conf.lua's table. */
double bench_time_game(const bench_run *run, const char *conf, const char *setup, const char *frame);

#endif
