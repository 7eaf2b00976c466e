/* A line of the picture is stretched and striped once, then laid down on each of its rows at that row's brightness. */
#include "crt_kind.h"
#include "divide.h"
#include "rows.h"
#include "sample.h"

enum {
    /* What a stripe lets through of the other two channels, in 255ths. */
    STRIPE_LEAK = 208,
    /* Gains in 128ths. The middle of a line is brightened by what the stripes and gaps take away. */
    FLAT_GAIN = 146,
    PEAK_GAIN = 176,
    GAP_LOSS = 70
};

/* Only the middle half of the way between two pixels is mixed, which keeps them distinct. */
TLB_INLINE vec sharpened(vec weight) {
    return vec_min16(vec_subs16(vec_shl16(weight, 1), vec_splat(128, 2)), vec_splat(256, 2));
}

static void stretch_line(const tlb_crt *crt, int32_t line, int32_t x, int32_t count, vec *out) {
    tlb_image row = crt->picture;
    row.pixels = (const uint8_t *)row.pixels + (ptrdiff_t)line * row.stride;
    const uint32_t step = (uint32_t)(((int64_t)row.width << 16) / crt->area.width);
    const uint32_t bytes = (uint32_t)tlb_format_bytes(row.format), last = (uint32_t)(row.width - 1);
    const divisor stripes = divisor_of(3);
    for (int32_t i = 0; i * VEC_LANES < count; i++) {
        vec column = vec_counting() + (uint32_t)(x - crt->area.x + i * VEC_LANES);
        vec u = between_centers(column * step + step / 2, row.width), weight = sharpened(weight_pairs(u));
        vec left = sample_at(&row, row.format, (u >> 16) * bytes);
        vec right = sample_at(&row, row.format, vec_min32((u >> 16) + 1, vec_splat(last, 4)) * bytes);
        vec mixed = argb_of(mix_channel(blue_red(left), blue_red(right), weight),
                            mix_channel(green_alpha(left), green_alpha(right), weight));
        vec own_channel = vec_splat(0xFF0000, 4) >> (leftover(column, stripes) * 8);
        out[i] = argb_tinted(mixed, own_channel | STRIPE_LEAK * 0x010101u);
    }
}

TLB_INLINE vec brightened(vec channels, vec gain) {
    return vec_min16(vec_shr16(vec_mul16(channels, gain), 7), vec_splat(255, 2));
}

void TLB_KERNEL(tlb_draw_crt)(const tlb_canvas *canvas, const void *params, size_t size) {
    (void)size;
    const tlb_crt *crt = params;
    const tlb_rect clip = canvas->clip;
    const bool has_gaps = crt->area.height / 2 >= crt->picture.height;
    vec stretched[STAGE_VECS], lit[STAGE_VECS];
    for (int32_t x = clip.x; x < clip.x + clip.width; x += STAGE_BYTES / 4) {
        int32_t count = tlb_min(clip.x + clip.width - x, STAGE_BYTES / 4), line = 0;
        for (int32_t y = clip.y; y < clip.y + clip.height; y++) {
            /* In 256ths of a line. */
            int32_t v = (int32_t)(((int64_t)y - crt->area.y) * crt->picture.height * 256 / crt->area.height);
            if (y == clip.y || v >> 8 != line)
                stretch_line(crt, v >> 8, x, count, stretched);
            line = v >> 8;
            int32_t off_middle = (v & 255) - 128;
            vec gain =
                vec_splat(has_gaps ? (uint32_t)(PEAK_GAIN - off_middle * off_middle * GAP_LOSS / 16384) : FLAT_GAIN, 2);
            for (int32_t i = 0; i * VEC_LANES < count; i++)
                lit[i] = OPAQUE_BITS |
                         argb_of(brightened(blue_red(stretched[i]), gain), brightened(green_alpha(stretched[i]), gain));
            TLB_KERNEL(tlb_paint_area)(canvas, (tlb_rect){x, y, count, 1}, lit, 0, &(tlb_paint){0});
        }
    }
}
