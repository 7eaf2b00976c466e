/* A game's art, as plain data: palettes, named regions and backgrounds. Each array is in name order. */
#ifndef TILEBEAM_BUNDLE_H
#define TILEBEAM_BUNDLE_H

#include "tilebeam/list.h"

TLB_BEGIN_DECLS

typedef struct tlb_bundle_palette {
    const char *name; /* "game", or "game.night" for a variant */
    tlb_palette colors;
} tlb_bundle_palette;

typedef struct tlb_bundle_region {
    const char *name; /* "game/hero" */
    tlb_image image;  /* TLB_INDEX8; index 0 is the hole */
} tlb_bundle_region;

typedef struct tlb_bundle_background {
    const char *name;  /* "game-level1" */
    tlb_image tileset; /* TLB_INDEX8, 8x8 tiles in reading order. Tile 0 is the hole, whatever is drawn there. */
    const tlb_cell *cells;
    int32_t columns, rows;
} tlb_bundle_background;

typedef struct tlb_bundle {
    const tlb_bundle_palette *palettes;
    const tlb_bundle_region *regions;
    const tlb_bundle_background *backgrounds;
    uint32_t palette_count, region_count, background_count;
} tlb_bundle;

TLB_END_DECLS
#endif
