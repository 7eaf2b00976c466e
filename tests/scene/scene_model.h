/* A naive model of a layer with every effect, and of shapes: one pixel at a time, from the headers' words alone. */
#ifndef TEST_SCENE_MODEL_H
#define TEST_SCENE_MODEL_H

#include "model.h"
#include "tilebeam/sprite.h"

typedef struct model_layer {
    tlb_sampled_grid sampled; /* with the camera in its scroll, and the tiles that this frame shows */
    const int32_t *column_offsets;
    int32_t column_count, column_width;
    const tlb_window *window;
} model_layer;

bool model_in_window(const tlb_window *window, int32_t x, int32_t y);
/* The 16.16 place on the layer that a pixel shows. False if it shows none. */
bool model_layer_place(const model_layer *layer, int32_t x, int32_t y, int64_t *u, int64_t *v);
/* Premultiplied, and 0 where there is nothing. */
uint32_t model_layer_texel(const tlb_grid *grid, const tlb_list *palettes, const tlb_palette *palette, int64_t x,
                           int64_t y);
void model_draw_layer(const tlb_surface *target, const tlb_list *palettes, const model_layer *layer);

void model_draw_sprite(const tlb_surface *target, const tlb_list *palettes, const tlb_sprite *sprite);

bool model_on_line(int64_t x0, int64_t y0, int64_t x1, int64_t y1, int64_t x, int64_t y);
bool model_in_circle(int64_t radius, int64_t dx, int64_t dy);

#endif
