/* The loops that part and join lanes have constant lengths, so compilers make shuffles of them. */
#include "octave.h"
#include "rows.h"
#include "sample.h"

/* The pixels from (x, y) on. `format` is TLB_RGB565, or TLB_ARGB8888 for any 32 bits. */
TLB_INLINE vec pixels_at(const tlb_image *picture, tlb_format format, int32_t x, int32_t y) {
    const size_t bytes = (size_t)tlb_format_bytes(format);
    const uint8_t *row = (const uint8_t *)picture->pixels + tlb_clamp(y, 0, picture->height - 1) * picture->stride;
    if (x >= 0 && x + VEC_LANES <= picture->width)
        return texels_as_argb(vec_load_widened(row + (size_t)x * bytes, VEC_LANES, bytes, 4), picture, format, false);
    vec xs =
        vec_min32(vec_max32(vec_counting() + (uint32_t)x, vec_splat(0, 4)), vec_splat((uint32_t)picture->width - 1, 4));
    return texels_as_argb(vec_gather(row, xs * (uint32_t)bytes, bytes), picture, format, false);
}

/* Of each channel, rounded down. */
TLB_INLINE vec mean(vec a, vec b) {
    return (a & b) + ((a ^ b) >> 1 & 0x7F7F7F7Fu);
}

TLB_INLINE vec three_to_one(vec nearer, vec further) {
    return mean(nearer, mean(nearer, further));
}

TLB_INLINE vec halved_at(const tlb_image *picture, tlb_format format, int32_t x, int32_t y) {
    vec columns[2] = {
        mean(pixels_at(picture, format, x, y), pixels_at(picture, format, x, y + 1)),
        mean(pixels_at(picture, format, x + VEC_LANES, y), pixels_at(picture, format, x + VEC_LANES, y + 1))};
    uint32_t both[2 * VEC_LANES], parted[2][VEC_LANES];
    memcpy(both, columns, sizeof both);
    for (int i = 0; i < VEC_LANES; i++) {
        parted[0][i] = both[2 * i];
        parted[1][i] = both[2 * i + 1];
    }
    return mean(vec_load(parted[0], VEC_BYTES), vec_load(parted[1], VEC_BYTES));
}

void TLB_KERNEL(tlb_draw_halved)(const tlb_canvas *canvas, const void *params, size_t size) {
    (void)size;
    const tlb_octave octave = *(const tlb_octave *)params;
    const vec threshold = vec_splat(octave.threshold, 2), strength = vec_splat(octave.strength, 2);
    vec stage[STAGE_VECS];
    for (tlb_rect part = {0}; next_part(canvas->clip, tlb_min(canvas->clip.width, STAGE_BYTES / 4), &part);) {
        for (int32_t i = 0; i * VEC_LANES < part.width; i++) {
            int32_t x = 2 * (part.x + i * VEC_LANES);
            vec pixels = octave.picture.format == TLB_RGB565 ? halved_at(&octave.picture, TLB_RGB565, x, 2 * part.y)
                                                             : halved_at(&octave.picture, TLB_ARGB8888, x, 2 * part.y);
            pixels = argb_of(vec_subs16(blue_red(pixels), threshold), vec_subs16(green_alpha(pixels), threshold));
            stage[i] = argb_scaled(pixels, strength) | OPAQUE_BITS;
        }
        TLB_KERNEL(tlb_paint_area)(canvas, part, stage, 0, &(tlb_paint){0});
    }
}

/* A row of the doubled picture, before it is doubled across. */
TLB_INLINE vec between_rows(const tlb_image *picture, int32_t x, int32_t y) {
    return three_to_one(pixels_at(picture, TLB_ARGB8888, x, y / 2),
                        pixels_at(picture, TLB_ARGB8888, x, y / 2 + y % 2 * 2 - 1));
}

TLB_INLINE void doubled_at(const tlb_image *picture, int32_t x, int32_t y, uint32_t *out) {
    vec middle = between_rows(picture, x, y);
    uint32_t parted[2][VEC_LANES];
    vec_store(parted[0], three_to_one(middle, between_rows(picture, x - 1, y)) & ~OPAQUE_BITS, VEC_BYTES);
    vec_store(parted[1], three_to_one(middle, between_rows(picture, x + 1, y)) & ~OPAQUE_BITS, VEC_BYTES);
    for (int i = 0; i < VEC_LANES; i++) {
        out[2 * i] = parted[0][i];
        out[2 * i + 1] = parted[1][i];
    }
}

void TLB_KERNEL(tlb_draw_doubled)(const tlb_canvas *canvas, const void *params, size_t size) {
    (void)size;
    const tlb_image picture = ((const tlb_octave *)params)->picture;
    uint32_t stage[STAGE_BYTES / 4 + 2 * VEC_LANES];
    for (tlb_rect part = {0}; next_part(canvas->clip, tlb_min(canvas->clip.width, STAGE_BYTES / 4), &part);) {
        for (int32_t at = 0; at < part.x % 2 + part.width; at += 2 * VEC_LANES)
            doubled_at(&picture, (part.x + at) / 2, part.y, stage + at);
        TLB_KERNEL(tlb_paint_area)(canvas, part, stage + part.x % 2, 0, &(tlb_paint){.blend = TLB_BLEND_FULL});
    }
}
