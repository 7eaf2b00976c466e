/* What effects keep. Each struct is made by the first setter that needs it, from its owner's pool. */
#ifndef TLB_EFFECTS_INTERNAL_H
#define TLB_EFFECTS_INTERNAL_H

#include "scene_internal.h"
#include "tilebeam/sprite.h"

typedef struct tlb_tile_animation {
    uint32_t tile;
    tlb_tile_frame *frames;
    int32_t count;
    uint64_t start, length; /* on the scene's clock */
} tlb_tile_animation;

typedef struct tlb_layer_effects {
    tlb_sampled_grid sampled; /* all but its grid */
    tlb_matrix *mode7_matrices;

    tlb_line_callback *line_callback;
    void *line_user;
    /* What the callback last gave, for each line of the screen. */
    tlb_line *called_lines;
    tlb_matrix *called_matrices;
    bool has_called, called_for_matrices;

    const int32_t *column_offsets;
    int32_t column_count, column_width;

    tlb_window window;
    tlb_list inside_window[2]; /* its back cells, and its front cells */

    /* The layer's own tileset: the tiles as they were given, then as they are shown. */
    const tlb_bitmap **tiles;
    tlb_tile_animation *animations;
    size_t animation_count, animation_capacity;
} tlb_layer_effects;

typedef struct tlb_palette_cycle {
    tlb_palette *palette;
    int32_t first, count, period;
    uint64_t moved; /* when it last did, on the scene's clock */
} tlb_palette_cycle;

typedef struct tlb_scene_effects {
    const tlb_color *backdrop_lines;
    int32_t backdrop_line_count;
    tlb_backdrop_callback *backdrop_callback;
    void *backdrop_user;

    tlb_window sprite_window;

    tlb_palette_cycle *cycles;
    size_t cycle_count, cycle_capacity;

    struct tlb_glow *glow;
} tlb_scene_effects;

tlb_status tlb_layer_ready_effects(tlb_layer *layer, tlb_error *err);
tlb_status tlb_scene_ready_effects(tlb_scene *scene, tlb_error *err);
/* Also checks that the layer can be sampled, and lists it so from now on where it has to be. */
tlb_status tlb_layer_ready_sampling(tlb_layer *layer, tlb_error *err);

/* The layer's sampling of `grid`, with what its line callback gave. It must have effects. */
tlb_sampled_grid tlb_layer_sampled_grid(const tlb_layer *layer, const tlb_grid *grid);
/* What the layer's column offsets add at screen column `x`, and how many columns from there share it. */
int32_t tlb_layer_column_offset(const tlb_layer *layer, const tlb_grid *grid, int32_t x, int32_t *run);
/* The part of line `y` that is inside a window, before any inversion. */
tlb_span tlb_window_span(const tlb_window *window, int32_t y);

static inline bool tlb_window_shows(const tlb_window *window, int32_t x, int32_t y) {
    tlb_span span = tlb_window_span(window, y);
    return (x >= span.x && x < span.x + span.width) != window->inverted;
}
bool tlb_placement_is_drawable(const tlb_placement *placement);
/* From the screen to the sprite's bitmap, flips included. */
tlb_matrix tlb_sprite_matrix(const tlb_sprite *sprite);
/* Whether a bitmap, shown with these flips, has an alpha of 128 or more at (x, y). */
bool tlb_bitmap_is_solid(const tlb_bitmap *bitmap, tlb_flags flags, int64_t x, int64_t y);

static inline bool tlb_matrix_is_identity(const tlb_matrix *m) {
    return !m->u && !m->v && m->u_per_x == TLB_ONE && !m->u_per_y && !m->v_per_x && m->v_per_y == TLB_ONE;
}

/* The place, in 16.16 texels, under the centre of pixel (x, y), for pixels of the screen and matrices within 2^60. */
static inline void tlb_matrix_place(const tlb_matrix *m, int64_t x, int64_t y, int64_t *u, int64_t *v) {
    *u = m->u + (((2 * x + 1) * m->u_per_x + (2 * y + 1) * m->u_per_y) >> 1);
    *v = m->v + (((2 * x + 1) * m->v_per_x + (2 * y + 1) * m->v_per_y) >> 1);
}

static inline void tlb_matrix_texel(const tlb_matrix *m, int64_t x, int64_t y, int64_t *u, int64_t *v) {
    tlb_matrix_place(m, x, y, u, v);
    *u >>= 16;
    *v >>= 16;
}

#endif
