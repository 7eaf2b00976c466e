/* Draws the two index planes a band at a time, and turns each band into colours. Looking up a colour is most of the
 * cost, so the planes are merged as indices first, and a second look-up is made only where a sprite mixes. */
#include "resolve.h"

#include "pixel.h"
#include "rows.h"
#include "vec_table.h"

/* Of each plane. Both stay in the level-2 cache, and few sprites are cut in two. */
enum { BAND_BYTES = 80 * 1024 };

typedef struct tables {
    vec_colors colors;
    vec_codes modes;
} tables;

TLB_INLINE vec if_byte_is(vec bytes, uint32_t value, vec yes, vec no) {
    return vec_if_equal(bytes, vec_splat(value, 1), 1, yes, no);
}

TLB_INLINE vec shaded(vec modes, vec colors) {
    return vec_if_equal(modes, vec_splat(TLB_RESOLVE_SHADOW, 2), 2, half_rgb565(colors, vec_splat(0, 2)), colors);
}

TLB_INLINE vec mixed(vec modes, vec sprite, vec colors) {
    vec added = blend_rgb565(TLB_BLEND_FULL, sprite, colors, vec_splat(0, 2));
    colors = vec_if_equal(modes, vec_splat(TLB_RESOLVE_TRANSLUCENT, 2), 2, half_rgb565(sprite, colors), colors);
    return vec_if_equal(modes, vec_splat(TLB_RESOLVE_ADDITIVE, 2), 2, added, colors);
}

/* `beneath` is the background with its holes filled. */
TLB_INLINE vec_pair with_effects(const tables *table, vec background, vec beneath, vec sprites) {
    vec modes = vec_codes_get(&table->modes, sprites);
    vec shown = if_byte_is(modes, TLB_RESOLVE_OPAQUE, sprites, beneath);
    if (vec_is_zero(modes & vec_splat(6, 1)))
        return vec_colors_get(&table->colors, shown);
    shown = if_byte_is(modes, TLB_RESOLVE_BEHIND, if_byte_is(background, 0, sprites, background), shown);
    vec_pair colors = vec_colors_get(&table->colors, shown), wide = vec_widen(modes);
    colors = (vec_pair){shaded(wide.first, colors.first), shaded(wide.second, colors.second)};
    if (vec_is_zero(modes & vec_splat(2, 1)))
        return colors;
    vec_pair over = vec_colors_get(&table->colors, sprites);
    return (vec_pair){mixed(wide.first, over.first, colors.first), mixed(wide.second, over.second, colors.second)};
}

typedef struct line {
    vec hole_index, hole_color;
    bool has_effects;
} line;

TLB_INLINE vec_pair resolved(const tables *table, line on, vec background, vec sprites) {
    if (vec_is_zero(background | sprites))
        return (vec_pair){on.hole_color, on.hole_color};
    vec beneath = if_byte_is(background, 0, on.hole_index, background);
    if (on.has_effects && !vec_is_zero(sprites))
        return with_effects(table, background, beneath, sprites);
    return vec_colors_get(&table->colors, if_byte_is(sprites, 0, beneath, sprites));
}

/* The planes' rows are whole vectors long. */
static void resolve_row(const tables *table, line on, const uint8_t *background, const uint8_t *sprites, uint8_t *to,
                        size_t width) {
    for (size_t x = 0; x < width; x += VEC_BYTES) {
        vec_pair colors = resolved(table, on, vec_load(background + x, VEC_BYTES), vec_load(sprites + x, VEC_BYTES));
        if (width - x >= VEC_BYTES) {
            vec_store(to + 2 * x, colors.first, VEC_BYTES);
            vec_store(to + 2 * x + VEC_BYTES, colors.second, VEC_BYTES);
        } else {
            vec ragged[2] = {colors.first, colors.second};
            memcpy(to + 2 * x, ragged, 2 * (width - x));
        }
    }
}

static uint8_t hole_index(const tlb_resolve *resolve, int32_t y) {
    if (resolve->sky_count < 1 || resolve->sky_height < 1)
        return 0;
    return (uint8_t)(resolve->sky_first + (int64_t)y * resolve->sky_count / resolve->sky_height);
}

void TLB_KERNEL(tlb_draw_resolve)(const tlb_canvas *canvas, const void *params, size_t size) {
    (void)size;
    const tlb_resolve *resolve = params;
    if (canvas->format != TLB_RGB565)
        return;
    uint16_t colors[256];
    memcpy(colors, resolve->palette->rgb565, sizeof colors);
    colors[0] = tlb_color_to_rgb565(resolve->backdrop);
    tables table;
    vec_colors_set(&table.colors, colors);
    if (resolve->modes)
        vec_codes_set(&table.modes, resolve->modes);

    vec stage[4 * STAGE_VECS];
    const bool has_scratch = canvas->scratch_size >= 2 * BAND_BYTES;
    const int32_t plane_bytes = has_scratch ? BAND_BYTES : 2 * STAGE_BYTES;
    uint8_t *background = has_scratch ? canvas->scratch : (uint8_t *)stage, *sprites = background + plane_bytes;
    tlb_canvas plane = {.format = TLB_INDEX8, .isa = canvas->isa};

    tlb_rect padded = canvas->clip;
    padded.width = (padded.width + VEC_BYTES - 1) / VEC_BYTES * VEC_BYTES;
    for (tlb_rect band = {0}; next_part(padded, plane_bytes, &band);) {
        plane.x = band.x;
        plane.y = band.y;
        plane.stride = band.width;
        plane.clip = band;
        plane.pixels = background;
        tlb_draw_list(&plane, resolve->background);
        plane.pixels = memset(sprites, 0, (size_t)band.width * (size_t)band.height);
        tlb_draw_list(&plane, resolve->sprites);

        size_t width = (size_t)tlb_rect_intersect(band, canvas->clip).width;
        for (int32_t row = 0; row < band.height; row++) {
            uint8_t hole = hole_index(resolve, band.y + row);
            line on = {vec_splat(hole, 1), vec_splat(colors[hole], 2), resolve->modes != NULL};
            resolve_row(&table, on, background + row * plane.stride, sprites + row * plane.stride,
                        tlb_canvas_at(canvas, band.x, band.y + row), width);
        }
    }
}
