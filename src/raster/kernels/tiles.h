/* The tight loops for a row of cached tiles, for the common widths of a tile. */
#ifndef TLB_TILES_H
#define TLB_TILES_H

#include "panel.h"

typedef struct tight_row {
    tlb_tileset tileset;
    uint32_t shape;
    const uint8_t *const *opaque; /* optional: opaque_copies of every tile */
    ptrdiff_t to_stride;
    ptrdiff_t left, last; /* in bytes: the panel's `left`, and the last place where a whole tile fits */
    ptrdiff_t columns, tile_height;

    const tlb_cell *cells;
    uint8_t *to; /* at the area's left edge */
    ptrdiff_t top, height;
} tight_row;

typedef struct tile_loops {
    /* Draws the cells from `first` on whose bits are set, and returns the bits of those that it cannot. */
    uint64_t (*draw)(const tight_row *row, ptrdiff_t first, uint64_t chosen);
    /* Copies cells for as long as they are opaque, and returns how many that was. NULL under a blend. */
    int32_t (*copy)(const tight_row *row);
} tile_loops;

/* For rows that are `height` high. Both NULL if there are none. */
tile_loops TLB_KERNEL(tlb_tile_loops)(int32_t pixel_bytes, int32_t width, int32_t height, tlb_blend blend);

/* The cache of a cell's tile, if the tight loops can take it and it is opaque. */
TLB_INLINE const uint8_t *opaque_copies(tlb_tileset tileset, tlb_cell cell, uint32_t shape) {
    const tlb_bitmap *bitmap = tight_bitmap(tileset, cell, shape);
    return bitmap && bitmap->coverage == TLB_OPAQUE ? bitmap->cache : NULL;
}

#endif
