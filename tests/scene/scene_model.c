#include "scene_model.h"

#include <stdlib.h>

static int64_t modulo(int64_t value, int64_t size) {
    return (value % size + size) % size;
}

bool model_in_window(const tlb_window *window, int32_t x, int32_t y) {
    if (!window)
        return true;
    int64_t across = (int64_t)x - window->area.x, down = (int64_t)y - window->area.y;
    bool inside = across >= 0 && down >= 0 && across < window->area.width && down < window->area.height;
    if (inside && window->spans)
        inside = down < window->span_count && x >= window->spans[down].x &&
                 (int64_t)x - window->spans[down].x < window->spans[down].width;
    return inside != window->inverted;
}

static tlb_line line_of(const model_layer *layer, int32_t y) {
    const tlb_sampled_grid *sampled = &layer->sampled;
    y -= y % sampled->mosaic_height;
    return y < sampled->grid.line_count ? sampled->grid.lines[y] : (tlb_line){0};
}

bool model_layer_place(const model_layer *layer, int32_t x, int32_t y, int64_t *u, int64_t *v) {
    const tlb_sampled_grid *sampled = &layer->sampled;
    if (!model_in_window(layer->window, x, y))
        return false;
    tlb_line line = line_of(layer, y);
    int64_t across = (int64_t)sampled->grid.scroll_x + line.scroll_x, down = sampled->grid.scroll_y;
    if (layer->column_count) {
        int64_t period = (int64_t)layer->column_width * layer->column_count;
        down += layer->column_offsets[modulo((int64_t)x + sampled->grid.scroll_x, period) / layer->column_width];
        down = down < INT32_MIN ? INT32_MIN : down > INT32_MAX ? INT32_MAX : down;
    }
    down += line.scroll_y;
    x -= x % sampled->mosaic_width;
    y -= y % sampled->mosaic_height;
    const tlb_displacement *map = &sampled->displacement;
    if (map->offsets) {
        tlb_offset moved = map->offsets[modulo((int64_t)y + map->scroll_y, map->height) * map->width +
                                        modulo((int64_t)x + map->scroll_x, map->width)];
        across += moved.x;
        down += moved.y;
    }
    tlb_matrix m = y < sampled->line_matrix_count ? sampled->line_matrices[y] : sampled->matrix;
    *u = m.u + (((2 * (int64_t)x + 1) * m.u_per_x + (2 * (int64_t)y + 1) * m.u_per_y) >> 1) + across * TLB_ONE;
    *v = m.v + (((2 * (int64_t)x + 1) * m.v_per_x + (2 * (int64_t)y + 1) * m.v_per_y) >> 1) + down * TLB_ONE;
    return (int64_t)m.u_per_x * m.v_per_y != (int64_t)m.u_per_y * m.v_per_x;
}

uint32_t model_layer_texel(const tlb_grid *grid, const tlb_list *palettes, const tlb_palette *palette, int64_t x,
                           int64_t y) {
    /* One pixel of a plain grid, drawn on nothing. A scroll is only 32 bits. */
    int64_t width = (int64_t)grid->columns * grid->cell_width, height = (int64_t)grid->rows * grid->cell_height;
    x = grid->wrap_x ? modulo(x, width) : x;
    y = grid->wrap_y ? modulo(y, height) : y;
    if (x < 0 || y < 0 || x >= width || y >= height)
        return 0;
    tlb_grid plain = *grid;
    plain.scroll_x = (int32_t)x;
    plain.scroll_y = (int32_t)y;
    plain.lines = NULL;
    plain.palette = palette ? palette : grid->palette;
    plain.paint = (tlb_paint){0};
    uint32_t texel = 0;
    model_grid(&(tlb_surface){&texel, 1, 1, 4, TLB_ARGB8888}, palettes, &plain, tlb_rect_everywhere());
    return texel;
}

static uint32_t layer_source(const model_layer *layer, const tlb_list *palettes, int32_t y, int64_t u, int64_t v) {
    const tlb_grid *grid = &layer->sampled.grid;
    const tlb_palette *palette = line_of(layer, y).palette;
    if (!layer->sampled.smooth)
        return model_layer_texel(grid, palettes, palette, u >> 16, v >> 16);
    u -= TLB_ONE / 2;
    v -= TLB_ONE / 2;
    uint32_t four[4];
    for (int i = 0; i < 4; i++)
        four[i] = model_layer_texel(grid, palettes, palette, (u >> 16) + i % 2, (v >> 16) + i / 2);
    tlb_image square = {.pixels = four, .width = 2, .height = 2, .stride = 8, .format = TLB_ARGB8888};
    return model_sample(&square, NULL, (u & 0xFFFF) + TLB_ONE / 2, (v & 0xFFFF) + TLB_ONE / 2, true);
}

void model_draw_layer(const tlb_surface *target, const tlb_list *palettes, const model_layer *layer) {
    for (int32_t y = 0; y < target->height; y++) {
        for (int32_t x = 0; x < target->width; x++) {
            int64_t u, v;
            uint32_t source = model_layer_place(layer, x, y, &u, &v) ? layer_source(layer, palettes, y, u, v) : 0;
            if (source)
                model_paint(target, x, y, source, layer->sampled.grid.paint);
        }
    }
}

void model_draw_sprite(const tlb_surface *target, const tlb_list *palettes, const tlb_sprite *sprite) {
    tlb_matrix m = tlb_placement_matrix(&sprite->place);
    const tlb_image *image = &sprite->bitmap->image;
    bool diagonal = sprite->flags & TLB_FLIP_D;
    /* Across and down the sprite as it is shown: where each starts, then its steps. */
    int64_t axes[2][3] = {{m.u, m.u_per_x, m.u_per_y}, {m.v, m.v_per_x, m.v_per_y}};
    for (int axis = 0; axis < 2; axis++) {
        int64_t size = (axis == 1) != diagonal ? image->height : image->width;
        for (int i = 0; i < 3 && (sprite->flags & (axis ? TLB_FLIP_V : TLB_FLIP_H)); i++)
            axes[axis][i] = (i ? 0 : size * TLB_ONE) - axes[axis][i];
    }
    const int64_t *u = axes[diagonal], *v = axes[!diagonal];
    tlb_warp warp = {sprite->bitmap,  u[0],          v[0],          (tlb_fixed)u[1], (tlb_fixed)u[2], (tlb_fixed)v[1],
                     (tlb_fixed)v[2], sprite->flags, sprite->paint, sprite->smooth};
    warp.paint.blend = warp.paint.blend ? warp.paint.blend : TLB_BLEND_OF(sprite->flags);
    model_warp(target, palettes, &warp);
}

bool model_on_line(int64_t x0, int64_t y0, int64_t x1, int64_t y1, int64_t x, int64_t y) {
    /* Steps count from the upper end, and halves round onward. */
    int64_t from_x = y0 < y1 ? x0 : x1, from_y = y0 < y1 ? y0 : y1, to_x = x0 + x1 - from_x;
    int64_t wide = llabs(x1 - x0), high = llabs(y1 - y0), across = to_x < from_x ? from_x - x : x - from_x;
    int64_t down = y - from_y;
    if (across < 0 || down < 0 || across > wide || down > high)
        return false;
    if (!wide || !high)
        return true;
    return wide > high ? down == (2 * across * high + wide) / (2 * wide)
                       : across == (2 * down * wide + high) / (2 * high);
}

bool model_in_circle(int64_t radius, int64_t dx, int64_t dy) {
    return radius >= 0 && 4 * (dx * dx + dy * dy) <= (2 * radius + 1) * (2 * radius + 1);
}
