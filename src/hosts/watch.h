/* Notices edits to the files that a game has read, or has looked for. */
#ifndef TLB_WATCH_H
#define TLB_WATCH_H

#include "game_files.h"

/* Start it as {.game = ...}, with a game that is a folder. */
typedef struct tlb_watch {
    tlb_game_files *game;
    struct tlb_watched *files;
    size_t count, capacity;
} tlb_watch;

/* The game's files, each watched from when it is first asked for. */
tlb_files tlb_watch_files(tlb_watch *watch);
/* Whether any has changed since the last call, and has then been left alone from one call to the next. */
bool tlb_watch_poll(tlb_watch *watch);
void tlb_watch_release(tlb_watch *watch);

#endif
