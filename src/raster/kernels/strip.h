/* A strip: lines of the picture that show one row of a grid's cells at one scroll. */
#ifndef TLB_STRIP_H
#define TLB_STRIP_H

#include "hard.h"

typedef struct strip strip;

/* Draws the whole cells whose bits are set, with the first of `cells` at `to`. Returns the bits of those that it left.
 */
typedef uint64_t tile_run(const strip *on, const tlb_cell *cells, uint64_t chosen, uint8_t *to);
/* Copies whole cells for as long as they are opaque, and returns how many that was. */
typedef int32_t opaque_run(const strip *on, const tlb_cell *cells, int32_t count, uint8_t *to);

struct strip {
    const tlb_canvas *canvas;
    const tlb_grid *grid;
    uint32_t shape; /* of the bitmaps that the tight loops take */
    int32_t pixel_bytes;
    hard_loop *loop; /* these three are NULL where the paint or the cells' size allows none */
    tile_run *run;
    opaque_run *copy;

    const tlb_palette *palette;
    tlb_rect area;
    int32_t top;         /* the first row of its tiles that it shows */
    flipped_row rows[4]; /* that row, by a cell's flips */
};

TLB_INLINE void set_top(strip *on, int32_t top) {
    on->top = top;
    for (tlb_flags flips = 0; VEC_BYTES > 4 && flips < 4; flips++)
        on->rows[flips] = flip_row(flips, on->grid->cell_width * on->pixel_bytes, on->grid->cell_height, top);
}

strip TLB_KERNEL(tlb_strip_of)(const tlb_canvas *canvas, const tlb_grid *grid);
/* `row` is NULL outside the grid. `world_x` is the grid's pixel at the area's left edge. */
void TLB_KERNEL(tlb_draw_strip)(const strip *on, const tlb_cell *row, int64_t world_x);

/* pixels / size, rounded down, with no division for the usual sizes. */
TLB_INLINE int64_t cells_in(int64_t pixels, int32_t size) {
    return size & (size - 1) ? tlb_floor_div(pixels, size) : pixels >> lowest_bit((uint32_t)size);
}

TLB_INLINE const tlb_bitmap *bitmap_of(tlb_tileset tileset, tlb_cell cell) {
    return TLB_CELL_TILE(cell) - 1 < tileset.count - 1 ? tileset.tiles[TLB_CELL_TILE(cell)] : NULL;
}

TLB_INLINE bool is_hard(const tlb_bitmap *bitmap, tlb_cell cell, uint32_t shape) {
    return bitmap && bitmap->hard_shape == shape && !(TLB_CELL_FLAGS(cell) & UNCACHED_FLAGS);
}

#endif
