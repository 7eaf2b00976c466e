/* A rotated sprite is drawn in blocks of 4x4 pixels, counted from the clip's corner. A patch is a rectangle of them. */
#ifndef TLB_PATCH_H
#define TLB_PATCH_H

#include "rows.h"

enum { BLOCK = 4, PATCH_ROWS = 16, PATCH_COLUMNS = 48 };

typedef struct patch {
    const tlb_warp *warp;
    int32_t column, row, rows;   /* its first block, in a column that is a multiple of 8, and its height */
    uint64_t blocks[PATCH_ROWS]; /* one bit for each block to draw */
} patch;

/* The bitmap's 16.16 coordinates at the centre of a pixel. */
TLB_INLINE int64_t u_at(const tlb_warp *warp, int64_t x, int64_t y) {
    return warp->u + x * warp->u_per_x + y * warp->u_per_y + (((int64_t)warp->u_per_x + warp->u_per_y) >> 1);
}

TLB_INLINE int64_t v_at(const tlb_warp *warp, int64_t x, int64_t y) {
    return warp->v + x * warp->v_per_x + y * warp->v_per_y + (((int64_t)warp->v_per_x + warp->v_per_y) >> 1);
}

void TLB_KERNEL(tlb_draw_patch)(const tlb_canvas *canvas, const patch *part);

#endif
