/* What the tools that look inside a game ask of it. */
#ifndef TLB_INSPECT_H
#define TLB_INSPECT_H

#include "game.h"
#include "tilebeam/probe.h"

/* Replaces its desc's report, between frames. */
void tlb_game_set_report(tlb_game *game, const tlb_report *report);

/* tlb_probe_attach, on its console. The game then reports, so that its drawings have tags. */
tlb_status tlb_game_attach_probe(tlb_game *game, int32_t x, int32_t y, tlb_probe **out, tlb_error *err);

/* Which file each of a game's bitmaps came from. Start it as zeros. */
typedef struct tlb_art_origins {
    tlb_game *game;
    tlb_loader inner;
    struct tlb_art_block *blocks;
    size_t count, capacity;
    tlb_pool paths;
    /* The last file read, and when. */
    const char *path;
    tlb_tag tag;
    int64_t frame;
} tlb_art_origins;

/* Before the game's first frame. `origins` must then stay in place until the game has been destroyed. */
void tlb_art_origins_follow(tlb_art_origins *origins, tlb_game *game);
/* NULL if those pixels came from no file. */
const char *tlb_art_origin(const tlb_art_origins *origins, const void *pixels);
void tlb_art_origins_release(tlb_art_origins *origins);

#endif
