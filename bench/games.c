#include "games.h"

#include <stdio.h>
#include <string.h>

const char *bench_write_text(const bench_run *run, const char *name, const char *text, char path[TLB_PATH_SIZE]) {
    snprintf(path, TLB_PATH_SIZE, "%s/%s", run->folder, name);
    tlb_output *output;
    bench_check(tlb_output_open(tlb_heap_allocator(), path, &output, &bench_error));
    tlb_output_write(output, text, strlen(text));
    bench_check(tlb_output_commit(output, &bench_error));
    return path;
}

static void check_game(tlb_status status, const tlb_game_error *err) {
    if (status != TLB_OK)
        bench_error = err->error;
    bench_check(status);
}

static void play_frame(void *game) {
    tlb_game_error err;
    check_game(tlb_game_frame(game, NULL, 0, &err), &err);
}

void bench_game_start(bench_game *out, const bench_run *run, const char *folder, const struct tlb_assets *assets) {
    bench_check(tlb_game_files_open(folder, &out->files, &bench_error));
    tlb_game_desc desc = {tlb_game_files_of(&out->files), assets, run->renderer, .seed = (int64_t)run->seed};
    tlb_game_error err;
    check_game(tlb_game_create(&desc, &out->game, &err), &err);
    play_frame(out->game);
}

void bench_game_end(bench_game *game) {
    tlb_game_destroy(game->game);
    tlb_game_files_close(&game->files);
}

double bench_time_game(const bench_run *run, const char *conf, const char *setup, const char *frame) {
    char text[1024], path[TLB_PATH_SIZE];
    snprintf(text, sizeof text, "%s function draw() %s end", setup, frame);
    bench_write_text(run, "main.lua", text, path);
    snprintf(text, sizeof text, "return {%s}", conf);
    bench_write_text(run, "conf.lua", text, path);
    bench_game game;
    bench_game_start(&game, run, run->folder, NULL);
    double us = bench_time(play_frame, game.game);
    bench_game_end(&game);
    return us;
}
