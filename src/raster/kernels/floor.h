#ifndef TLB_FLOOR_H
#define TLB_FLOOR_H

#include "rows.h"
#include "tilebeam/sampled.h"

/* How one line of the picture lies on a sampled grid. */
typedef struct sampled_line {
    const tlb_matrix *matrix;
    const tlb_palette *palette;
    int64_t u, v; /* where the centre of column 0 is sampled, if the matrix shows */
    bool shows;
} sampled_line;

TLB_INLINE sampled_line sampled_line_at(const tlb_sampled_grid *sampled, int32_t y) {
    const tlb_grid *grid = &sampled->grid;
    const tlb_matrix *matrix =
        sampled->line_matrices && y < sampled->line_matrix_count ? &sampled->line_matrices[y] : &sampled->matrix;
    if (!tlb_matrix_shows(matrix))
        return (sampled_line){.matrix = matrix};
    const tlb_line line = grid->lines && y < grid->line_count ? grid->lines[y] : (tlb_line){0};
    return (sampled_line){matrix, line.palette ? line.palette : grid->palette,
                          matrix->u + ((matrix->u_per_x + (2 * (int64_t)y + 1) * matrix->u_per_y) >> 1) +
                              ((int64_t)grid->scroll_x + line.scroll_x) * TLB_ONE,
                          matrix->v + ((matrix->v_per_x + (2 * (int64_t)y + 1) * matrix->v_per_y) >> 1) +
                              ((int64_t)grid->scroll_y + line.scroll_y) * TLB_ONE,
                          true};
}

/* Draws the longest run of lines that the quick way can, and returns its place. It is empty if there is none. */
tlb_rect TLB_KERNEL(tlb_draw_floor)(const tlb_canvas *canvas, const tlb_sampled_grid *sampled);

#endif
