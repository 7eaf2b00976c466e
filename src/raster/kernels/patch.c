/* Samples the blocks of a patch and lays them down. */
#include "patch.h"

#include "sample.h"

enum { STEPS = BLOCK * BLOCK / VEC_LANES, STEP_ROWS = VEC_LANES < BLOCK ? 1 : VEC_LANES / BLOCK };

/* Coordinates wrap at 32 bits. A block is drawn only near the bitmap, and steps are limited, so none wraps into it. */
typedef struct sampler {
    tlb_image texture;
    vec u_lanes, v_lanes; /* of each lane, from the first */
    uint32_t u_per_x, u_per_y, v_per_x, v_per_y;
    uint32_t u, v; /* at the patch's first pixel */
} sampler;

typedef struct coordinates {
    vec u, v, inside;
} coordinates;

/* One vector of a block: the pixels from (x, y) of the patch on, in rows of four. */
TLB_INLINE coordinates step_at(const sampler *with, uint32_t x, uint32_t y) {
    vec u = with->u_lanes + (with->u + x * with->u_per_x + y * with->u_per_y);
    vec v = with->v_lanes + (with->v + x * with->v_per_x + y * with->v_per_y);
    return (coordinates){u, v,
                         vec_below(u, vec_splat((uint32_t)with->texture.width << 16, 4)) &
                             vec_below(v, vec_splat((uint32_t)with->texture.height << 16, 4))};
}

TLB_INLINE vec sample_step(const sampler *with, uint32_t x, uint32_t y, bool smooth) {
    const tlb_image *texture = &with->texture;
    coordinates at = step_at(with, x, y);
    return at.inside & (smooth ? sample_smooth(texture, texture->format, at.u, at.v)
                               : sample_nearest(texture, texture->format, at.u & at.inside, at.v & at.inside));
}

TLB_INLINE vec load_step(const uint8_t *from, ptrdiff_t stride) {
    vec pixels = vec_load(from, VEC_BYTES / STEP_ROWS);
#if VEC_BYTES > 16
#pragma GCC unroll 4
    for (ptrdiff_t row = 1; row < STEP_ROWS; row++)
        pixels = vec_with_part(pixels, from + row * stride, 16, (size_t)row);
#endif
    (void)stride;
    return pixels;
}

TLB_INLINE void store_step(uint8_t *to, ptrdiff_t stride, vec pixels) {
    vec_store(to, pixels, VEC_BYTES / STEP_ROWS);
#if VEC_BYTES > 16
#pragma GCC unroll 4
    for (ptrdiff_t row = 1; row < STEP_ROWS; row++)
        vec_store_part(to + row * stride, pixels, (size_t)row);
#endif
    (void)stride;
}

/* Any texture, paint and target: neighbouring blocks are sampled into a buffer, and painted from there. */
static void draw_staged(const tlb_canvas *canvas, const patch *part, const sampler *with, int32_t row,
                        uint64_t blocks) {
    enum { MOST = STAGE_BYTES / (BLOCK * BLOCK * 4), STRIDE = MOST * BLOCK * 4 };
    vec stage[STAGE_VECS];
    while (blocks) {
        const int32_t first = lowest_bit(blocks), count = tlb_min(lowest_bit(~(blocks >> first)), MOST);
        for (int32_t i = 0; i < count; i++)
            blocks &= blocks - 1;
        for (uint32_t i = 0; i < (uint32_t)count * STEPS; i++) {
            uint32_t x = i / STEPS * BLOCK + i * VEC_LANES % BLOCK, y = i % STEPS * VEC_LANES / BLOCK;
            vec pixels = sample_step(with, (uint32_t)first * BLOCK + x, (uint32_t)row * BLOCK + y, part->warp->smooth);
            store_step((uint8_t *)stage + y * STRIDE + x * 4, STRIDE, pixels);
        }
        tlb_rect area = {canvas->clip.x + (part->column + first) * BLOCK, canvas->clip.y + (part->row + row) * BLOCK,
                         count * BLOCK, BLOCK};
        paint_area(canvas, tlb_rect_intersect(area, canvas->clip), stage, STRIDE, &part->warp->paint);
    }
}

/* A step whose texels have been found but not read. */
typedef struct located {
    uint32_t offsets[VEC_LANES];
    vec inside, across, down;
} located;

enum { BATCH = 32 / STEPS + 1 };

TLB_INLINE void locate(const sampler *with, uint32_t x, uint32_t y, bool smooth, located *out) {
    coordinates at = step_at(with, x, y);
    vec u = smooth ? between_centers(at.u, with->texture.width) : at.u & at.inside;
    vec v = smooth ? between_centers(at.v, with->texture.height) : at.v & at.inside;
    vec_store(out->offsets, offsets_of(&with->texture, TLB_ARGB8888, u, v), VEC_BYTES);
    out->inside = at.inside;
    if (smooth) {
        out->across = weight_pairs(u);
        out->down = weight_pairs(v);
    }
}

/* Past the last row and column the weight is 0, and what is read there is the cache's second copy. */
TLB_INLINE vec read_located(const tlb_image *cache, const located *step, bool smooth) {
    if (!smooth)
        return step->inside & vec_gather_at(cache->pixels, step->offsets, 4);
    vec top_left, top_right, bottom_left, bottom_right;
    vec_gather_pairs(cache->pixels, step->offsets, &top_left, &top_right);
    vec_gather_pairs((const uint8_t *)cache->pixels + cache->stride, step->offsets, &bottom_left, &bottom_right);
    return step->inside & mix_four(top_left, top_right, bottom_left, bottom_right, step->across, step->down);
}

/* A premultiplied cache over 32-bit pixels, in the blocks that lie wholly inside the clip. From coordinates to a stored
 * pixel is too long a chain for the processor to overlap, so it is done in two halves, a batch at a time. */
TLB_INLINE void draw_direct(const tlb_canvas *canvas, const patch *part, const sampler *shared, int32_t rows,
                            uint64_t columns, bool smooth, bool tinted) {
    const sampler with = *shared;
    const vec tint = premultiplied(vec_splat(part->warp->paint.tint, 4));
    const ptrdiff_t stride = canvas->stride;
    uint8_t *const corner =
        tlb_canvas_at(canvas, canvas->clip.x + part->column * BLOCK, canvas->clip.y + part->row * BLOCK);
    located steps[BATCH * STEPS];
    uint8_t *places[BATCH];
    uint64_t blocks = 0;
    for (uint32_t next_row = 0; blocks || next_row < (uint32_t)rows;) {
        size_t count = 0;
        while (count < BATCH && (blocks || next_row < (uint32_t)rows)) {
            if (!blocks) {
                blocks = part->blocks[next_row++] & columns;
                continue;
            }
            const uint32_t x = (uint32_t)lowest_bit(blocks) * BLOCK, y = (next_row - 1) * BLOCK;
            blocks &= blocks - 1;
#pragma GCC unroll 4
            for (uint32_t step = 0; step < STEPS; step++)
                locate(&with, x, y + step * STEP_ROWS, smooth, &steps[count * STEPS + step]);
            places[count++] = corner + (ptrdiff_t)y * stride + x * 4;
        }
        for (size_t i = 0; i < count * STEPS; i++) {
            vec pixels = read_located(&with.texture, &steps[i], smooth);
            uint8_t *at = places[i / STEPS] + (ptrdiff_t)(i % STEPS * STEP_ROWS) * stride;
            store_step(at, stride,
                       blend_argb(TLB_BLEND_NONE, tinted ? argb_tinted(pixels, tint) : pixels, load_step(at, stride)));
        }
    }
}

void TLB_KERNEL(tlb_draw_patch)(const tlb_canvas *canvas, const patch *part) {
    const tlb_warp *warp = part->warp;
    const int32_t x = canvas->clip.x + part->column * BLOCK, y = canvas->clip.y + part->row * BLOCK;
    sampler with = {texture_of(warp->bitmap, tlb_list_palette(canvas->list, warp->flags, NULL)),
                    .u_per_x = (uint32_t)warp->u_per_x,
                    (uint32_t)warp->u_per_y,
                    (uint32_t)warp->v_per_x,
                    (uint32_t)warp->v_per_y,
                    (uint32_t)u_at(warp, x, y),
                    (uint32_t)v_at(warp, x, y)};
    with.u_lanes = vec_counting() % BLOCK * with.u_per_x + vec_counting() / BLOCK * with.u_per_y;
    with.v_lanes = vec_counting() % BLOCK * with.v_per_x + vec_counting() / BLOCK * with.v_per_y;

    int32_t direct_rows = 0;
    uint64_t direct_columns = 0;
    if (VEC_BYTES > 4 && canvas->format >= TLB_XRGB8888 && with.texture.pixels == warp->bitmap->cache &&
        with.texture.height > 1 && !warp->paint.fade && warp->paint.blend == TLB_BLEND_NONE) {
        direct_rows = tlb_min(part->rows, canvas->clip.height / BLOCK - part->row);
        direct_columns = ((uint64_t)1 << tlb_min(canvas->clip.width / BLOCK - part->column, PATCH_COLUMNS)) - 1;
        if (warp->smooth && warp->paint.tinted)
            draw_direct(canvas, part, &with, direct_rows, direct_columns, true, true);
        else if (warp->smooth)
            draw_direct(canvas, part, &with, direct_rows, direct_columns, true, false);
        else if (warp->paint.tinted)
            draw_direct(canvas, part, &with, direct_rows, direct_columns, false, true);
        else
            draw_direct(canvas, part, &with, direct_rows, direct_columns, false, false);
    }
    for (int32_t row = 0; row < part->rows; row++) {
        uint64_t rest = part->blocks[row] & ~(row < direct_rows ? direct_columns : 0);
        if (rest)
            draw_staged(canvas, part, &with, row, rest);
    }
}
