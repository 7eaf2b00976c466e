/* Lets the ids of tlb_console_add_ids outlast their bitmaps. */
#ifndef TLB_REUSE_IDS_H
#define TLB_REUSE_IDS_H

#include "machine.h"

/* Gives `count` added ids to the tiles, from tile 1. Those left over become unknown. */
static inline void tlb_console_reuse_ids(tlb_console *console, int32_t first_id, uint32_t count, tlb_tileset tiles) {
    const tlb_bitmap **bitmaps = console->added + (first_id - TLB_FIRST_ADDED_ID);
    for (uint32_t i = 0; i < count; i++)
        bitmaps[i] = i + 1 < tiles.count ? tiles.tiles[i + 1] : NULL;
}

#endif
