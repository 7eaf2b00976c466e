/* Draws the two index planes a band at a time, and turns each band into colours. Looking up a colour is most of the
 * cost, so the planes are merged as indices first, and only the vectors in which a sprite mixes are visited again.
 * Each step is a loop of its own, which leaves few branches that depend on the pixels. */
#include "resolve.h"

#include "pixel.h"
#include "rows.h"
#include "vec_table.h"

/* Of each plane. Both stay in the level-2 cache, and few sprites are cut in two. */
enum { BAND_BYTES = 80 * 1024 };

/* What an index does, with 0 for the usual. A shadow is an average with black. */
enum { COVERS, HIDDEN, BEHIND, AVERAGES = 4, ADDS = 8 };

typedef struct tables {
    vec_colors colors;
    vec_sparse actions, mixed_colors;
} tables;

static void set_effects(tables *table, const tlb_resolve *resolve) {
    static const uint8_t by_mode[8] = {[TLB_RESOLVE_TRANSPARENT] = HIDDEN,
                                       [TLB_RESOLVE_TRANSLUCENT] = AVERAGES,
                                       [TLB_RESOLVE_ADDITIVE] = ADDS,
                                       [TLB_RESOLVE_SHADOW] = AVERAGES,
                                       [TLB_RESOLVE_BEHIND] = BEHIND};
    uint16_t actions[256] = {0}, colors[256] = {0};
    for (int i = 1; i < 256; i++) {
        uint8_t mode = resolve->modes[i];
        actions[i] = by_mode[mode % 8];
        if (mode == TLB_RESOLVE_TRANSLUCENT || mode == TLB_RESOLVE_ADDITIVE)
            colors[i] = resolve->palette->rgb565[i];
    }
    vec_sparse_set(&table->actions, actions);
    vec_sparse_set(&table->mixed_colors, colors);
}

/* Part of one line, of at most STAGE_VECS whole vectors of indices. */
typedef struct span {
    uint8_t *background; /* becomes the index that each pixel shows before any mixing */
    const uint8_t *sprites;
    size_t width;
    uint8_t hole;
} span;

/* The vectors of a span in which a sprite mixes. */
typedef struct mixes {
    vec actions[STAGE_VECS];
    uint16_t places[STAGE_VECS];
} mixes;

TLB_INLINE vec if_byte_is(vec bytes, uint32_t value, vec yes, vec no) {
    return vec_if_equal(bytes, vec_splat(value, 1), 1, yes, no);
}

/* Returns how many mixes it found. */
TLB_INLINE size_t merge(const tables *table, span on, mixes *found, bool has_effects) {
    size_t count = 0;
    for (size_t x = 0; x < on.width; x += VEC_BYTES) {
        vec background = vec_load(on.background + x, VEC_BYTES), sprites = vec_load(on.sprites + x, VEC_BYTES);
        if (has_effects) {
            vec actions = found->actions[count] = vec_sparse_get_low(&table->actions, sprites);
            found->places[count] = (uint16_t)x;
            count += !vec_is_zero(actions & vec_splat(AVERAGES | ADDS, 1));
            vec over_holes = actions & ~vec_splat(BEHIND, 1);
            sprites = if_byte_is(if_byte_is(background, 0, over_holes, actions), COVERS, sprites, vec_splat(0, 1));
        }
        vec shown = if_byte_is(sprites, 0, background, sprites);
        vec_store(on.background + x, if_byte_is(shown, 0, vec_splat(on.hole, 1), shown), VEC_BYTES);
    }
    return count;
}

static void color(const tables *table, span on, uint16_t hole_color, uint8_t *to) {
    const vec holes = vec_splat(on.hole, 1), hole_colors = vec_splat(hole_color, 2);
    for (size_t x = 0; x < on.width; x += VEC_BYTES) {
        /* With AVX-512 the look-up is cheaper than the test. */
        if (VEC_BYTES < 64 && vec_is_zero(vec_load(on.background + x, VEC_BYTES) ^ holes))
            vec_store_pair(to + 2 * x, (vec_pair){hole_colors, hole_colors});
        else
            vec_colors_put(&table->colors, on.background + x, to + 2 * x, x / VEC_BYTES);
    }
}

TLB_INLINE void mix_half(const uint8_t *own_actions, vec sprite, uint8_t *to, bool adds) {
    vec actions = vec_load_widened(own_actions, VEC_BYTES / 2, 1, 2), beneath = vec_load(to, VEC_BYTES);
    /* The sprite's colour is 0 where it does not mix, and adding that changes nothing. */
    vec added = adds ? blend_rgb565(TLB_BLEND_FULL, sprite, beneath, vec_splat(0, 2)) : beneath;
    vec_store(to, vec_if_equal(actions, vec_splat(AVERAGES, 2), 2, half_rgb565(sprite, beneath), added), VEC_BYTES);
}

static void resolve_span(const tables *table, span on, bool has_effects, uint16_t hole_color, uint8_t *to) {
    mixes found;
    size_t count = has_effects ? merge(table, on, &found, true) : merge(table, on, &found, false);
    color(table, on, hole_color, to);
    for (size_t i = 0; i < count; i++) {
        size_t x = found.places[i];
        vec_pair sprite = vec_sparse_get(&table->mixed_colors, vec_load(on.sprites + x, VEC_BYTES));
        bool adds = !vec_is_zero(found.actions[i] & vec_splat(ADDS, 1));
        mix_half((const uint8_t *)&found.actions[i], sprite.first, to + 2 * x, adds);
        mix_half((const uint8_t *)&found.actions[i] + VEC_BYTES / 2, sprite.second, to + 2 * x + VEC_BYTES, adds);
    }
}

/* The planes' rows are whole vectors long, so a ragged end is resolved whole and copied in part. */
static void resolve_row(const tables *table, span row, bool has_effects, uint16_t hole_color, uint8_t *to) {
    span part = row;
    for (size_t x = 0; x < row.width; x += part.width) {
        size_t rest = row.width - x, whole = rest < STAGE_BYTES ? rest / VEC_BYTES * VEC_BYTES : STAGE_BYTES;
        part = (span){row.background + x, row.sprites + x, whole ? whole : VEC_BYTES, row.hole};
        vec ragged[2];
        resolve_span(table, part, has_effects, hole_color, whole ? to + 2 * x : (uint8_t *)ragged);
        if (!whole)
            memcpy(to + 2 * x, ragged, 2 * rest);
    }
}

static void copy_kept_row(const tlb_resolve *resolve, int32_t x, int32_t y, int32_t width, uint8_t *to) {
    const tlb_surface *kept = resolve->kept;
    const uint8_t *row =
        (const uint8_t *)kept->pixels + (ptrdiff_t)((resolve->kept_y + y) % kept->height) * kept->stride;
    for (int32_t from = (resolve->kept_x + x) % kept->width, count; width; width -= count, to += count, from = 0) {
        count = tlb_min(width, kept->width - from);
        memcpy(to, row + from, (size_t)count);
    }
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
        set_effects(&table, resolve);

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
        if (!resolve->kept)
            tlb_draw_list(&plane, resolve->background);
        plane.pixels = memset(sprites, 0, (size_t)band.width * (size_t)band.height);
        tlb_draw_list(&plane, resolve->sprites);

        size_t width = (size_t)tlb_rect_intersect(band, canvas->clip).width;
        for (int32_t row = 0; row < band.height; row++) {
            if (resolve->kept)
                copy_kept_row(resolve, band.x, band.y + row, band.width, background);
            span on = {background + (resolve->kept ? 0 : row * plane.stride), sprites + row * plane.stride, width,
                       tlb_resolve_hole_index(resolve, band.y + row)};
            resolve_row(&table, on, resolve->modes != NULL, colors[on.hole],
                        tlb_canvas_at(canvas, band.x, band.y + row));
        }
    }
}
