/* The separable blend modes of SVG, on premultiplied pixels. Some divide, so they go a pixel at a time. */
#include "pixel.h"
#include "rows.h"

static int32_t square_root(int32_t square) {
    int32_t root = 0;
    for (int32_t bit = 1 << 11; bit; bit >>= 1)
        root |= (root | bit) * (root | bit) <= square ? bit : 0;
    return root;
}

static int32_t hard_light(int32_t s, int32_t sa, int32_t d, int32_t da) {
    return 2 * s <= sa ? 2 * s * d : sa * da - 2 * (sa - s) * (da - d);
}

static int32_t soft_light(int32_t s, int32_t sa, int32_t d, int32_t da) {
    if (2 * s <= sa)
        return d * sa - (sa - 2 * s) * d * (da - d) / da;
    /* In sixteenths. */
    int32_t lifted =
        4 * d <= da ? 16 * d * ((16 * d - 12 * da) * d + 4 * da * da) / (da * da) : square_root(256 * d * da);
    return d * sa + (2 * s - sa) * (lifted - 16 * d) / 16;
}

/* The mode's function of the two straight colours, times both alphas. Neither alpha is 0. */
static int32_t overlap(tlb_blend mode, int32_t s, int32_t sa, int32_t d, int32_t da) {
    switch (mode) {
    case TLB_BLEND_SCREEN:
        return s * da + d * sa - s * d;
    case TLB_BLEND_OVERLAY:
        return hard_light(d, da, s, sa);
    case TLB_BLEND_DARKEN:
        return tlb_min(s * da, d * sa);
    case TLB_BLEND_LIGHTEN:
        return tlb_max(s * da, d * sa);
    case TLB_BLEND_COLOR_DODGE:
        return !d ? 0 : s == sa ? sa * da : tlb_min(sa * da, d * sa * sa / (sa - s));
    case TLB_BLEND_COLOR_BURN:
        return d == da ? sa * da : !s ? 0 : tlb_max(sa * da - (da - d) * sa * sa / s, 0);
    case TLB_BLEND_HARD_LIGHT:
        return hard_light(s, sa, d, da);
    case TLB_BLEND_SOFT_LIGHT:
        return soft_light(s, sa, d, da);
    case TLB_BLEND_DIFFERENCE:
        return tlb_max(s * da - d * sa, d * sa - s * da);
    case TLB_BLEND_EXCLUSION:
        return s * da + d * sa - 2 * s * d;
    default:
        return s * d;
    }
}

static uint32_t blended(tlb_blend mode, uint32_t source, uint32_t beneath) {
    const int32_t sa = (int32_t)(source >> 24), da = (int32_t)(beneath >> 24);
    if (!sa || !da)
        return sa ? source : beneath;
    uint32_t result = (uint32_t)(sa + (da * (255 - sa) + 127) / 255);
    for (int shift = 16; shift >= 0; shift -= 8) {
        int32_t s = tlb_min((int32_t)(source >> shift & 255), sa), d = tlb_min((int32_t)(beneath >> shift & 255), da);
        result = result << 8 | (uint32_t)(s * (255 - da) + d * (255 - sa) + overlap(mode, s, sa, d, da) + 127) / 255;
    }
    return result;
}

static void blend_row(uint8_t *to, tlb_format format, const uint32_t *from, int32_t count, tlb_blend mode) {
    for (ptrdiff_t x = 0; x < count; x++) {
        if (format == TLB_RGB565) {
            uint16_t pixel;
            memcpy(&pixel, to + 2 * x, sizeof pixel);
            pixel = tlb_color_to_rgb565(blended(mode, from[x], tlb_color_from_rgb565(pixel)));
            memcpy(to + 2 * x, &pixel, sizeof pixel);
        } else {
            uint32_t pixel;
            memcpy(&pixel, to + 4 * x, sizeof pixel);
            pixel = blended(mode, from[x], format == TLB_XRGB8888 ? pixel | OPAQUE_BITS : pixel);
            memcpy(to + 4 * x, &pixel, sizeof pixel);
        }
    }
}

void TLB_KERNEL(tlb_paint_separable)(const tlb_canvas *canvas, tlb_rect area, const void *argb, ptrdiff_t stride,
                                     const tlb_paint *paint) {
    uint32_t row[64];
    tlb_paint colors = *paint;
    colors.blend = TLB_BLEND_NONE;
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; x < area.width; x += (int32_t)TLB_COUNT_OF(row)) {
            /* Painting on a clear row leaves the source as it is after its tint and fade. */
            const tlb_rect run = {0, 0, tlb_min(area.width - x, (int32_t)TLB_COUNT_OF(row)), 1};
            const tlb_canvas clear = {.pixels = memset(row, 0, sizeof row), .format = TLB_ARGB8888, .clip = run};
            paint_area(&clear, run, (const uint8_t *)argb + y * stride + (ptrdiff_t)x * 4, 0, &colors);
            blend_row(tlb_canvas_at(canvas, area.x + x, area.y + y), canvas->format, row, run.width,
                      (tlb_blend)paint->blend);
        }
    }
}
