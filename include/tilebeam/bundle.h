/* A game's art, as plain data: palettes, named regions and backgrounds. Each array is in name order. */
#ifndef TILEBEAM_BUNDLE_H
#define TILEBEAM_BUNDLE_H

#include "tilebeam/list.h"

TLB_BEGIN_DECLS

/* The palette index that text is drawn in. */
#define TLB_INK 191

/* An entry of a map is a tile number, 0..1023, with these flips. Bits 12 to 15 are reserved. */
#define TLB_TILE_FLIP_H 0x400
#define TLB_TILE_FLIP_V 0x800
#define TLB_MAX_ENTRY 0xFFF
/* A tileset has at most 704 tiles. The system fonts follow: one tile a glyph, then four in reading order. */
#define TLB_MAX_BACKGROUND_TILES 704
#define TLB_TILE_FONT8 704
#define TLB_TILE_FONT16 768
#define TLB_TILE_COUNT 1024

static inline tlb_cell tlb_entry_cell(uint32_t entry) {
    return TLB_CELL(entry % TLB_TILE_COUNT, entry / TLB_TILE_FLIP_H & (TLB_FLIP_H | TLB_FLIP_V));
}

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

static inline int32_t tlb_bundle_tile_count(const tlb_image *tileset) {
    return (tileset->width / 8) * (tileset->height / 8);
}

static inline tlb_image tlb_bundle_tile(const tlb_image *tileset, int32_t tile) {
    tlb_rect area = {tile % (tileset->width / 8) * 8, tile / (tileset->width / 8) * 8, 8, 8};
    return tlb_image_crop(tileset, area);
}

typedef struct tlb_bundle {
    const tlb_bundle_palette *palettes;
    const tlb_bundle_region *regions;
    const tlb_bundle_background *backgrounds;
    uint32_t palette_count, region_count, background_count;
} tlb_bundle;

TLB_END_DECLS
#endif
