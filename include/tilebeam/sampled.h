/* A tile grid that is sampled pixel by pixel: scaled, rotated, in perspective, displaced or in blocks. */
#ifndef TILEBEAM_SAMPLED_H
#define TILEBEAM_SAMPLED_H

#include "tilebeam/list.h"

TLB_BEGIN_DECLS

/* A map from the picture to art, as in tlb_warp. The top-left corner of the picture's pixel (x, y) lies at
 *     (u + x * u_per_x + y * u_per_y,  v + x * v_per_x + y * v_per_y),
 * in 16.16 texels. One that is singular, as all zeros is, draws nothing. */
typedef struct tlb_matrix {
    int64_t u, v;
    tlb_fixed u_per_x, u_per_y, v_per_x, v_per_y;
} tlb_matrix;

static inline tlb_matrix tlb_matrix_identity(void) {
    tlb_matrix identity = {0, 0, TLB_ONE, 0, 0, TLB_ONE};
    return identity;
}

/* False if it is singular, or starts over 2^44 texels away. */
static inline bool tlb_matrix_shows(const tlb_matrix *matrix) {
    const int64_t reach = (int64_t)1 << 60;
    return (int64_t)matrix->u_per_x * matrix->v_per_y != (int64_t)matrix->u_per_y * matrix->v_per_x &&
           matrix->u > -reach && matrix->u < reach && matrix->v > -reach && matrix->v < reach;
}

typedef struct tlb_offset {
    int16_t x, y;
} tlb_offset;

/* Whole texels to add to each pixel's place, row by row. The table repeats across the picture. */
typedef struct tlb_displacement {
    const tlb_offset *offsets;  /* NULL for none */
    int32_t width, height;      /* 1..TLB_MAX_SIZE */
    int32_t scroll_x, scroll_y; /* the entry at the picture's top-left corner */
} tlb_displacement;

#define TLB_MAX_MOSAIC 256
/* The longest side of a sampled grid, in texels. */
#define TLB_MAX_SAMPLED_SIZE (1 << 29)

/* A pixel's centre goes through its line's matrix. The grid's scroll, the line's and the displacement are added. */
typedef struct tlb_sampled_grid {
    tlb_grid grid;
    tlb_matrix matrix;
    const tlb_matrix *line_matrices; /* by line of the picture; later lines take `matrix` */
    int32_t line_matrix_count;
    tlb_displacement displacement;
    int32_t mosaic_width, mosaic_height; /* each block shows its top-left pixel; 0 means 1 */
    bool smooth;                         /* bilinear across cells; empty cells and the outside count as holes */
} tlb_sampled_grid;

/* Past a limit above, or on a TLB_INDEX8 target, only the backdrop is drawn. */
void tlb_list_sampled_grid(tlb_list *list, const tlb_sampled_grid *sampled, tlb_rect clip);

TLB_END_DECLS
#endif
