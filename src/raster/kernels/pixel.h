/* All of the colour arithmetic, once. docs/pixels.md states it.
 * "argb" is a vector of premultiplied 0xAARRGGBB pixels. "rgb565" is a vector of twice as many 16-bit pixels. */
#ifndef TLB_PIXEL_H
#define TLB_PIXEL_H

#include "tilebeam/list.h"
#include "vec.h"

#define OPAQUE_BITS 0xFF000000u

/* value / 255, to the nearest, for 16-bit lanes up to 255 * 255. */
TLB_INLINE vec div255(vec value) {
    return vec_mulhi16(vec_add16(value, vec_splat(128, 2)), vec_splat(257, 2));
}

TLB_INLINE vec times_over_255(vec a, vec b) {
    return div255(vec_mul16(a, b));
}

/* An argb vector as two of 16-bit lanes: blue and red, and green and alpha. */
TLB_INLINE vec blue_red(vec argb) {
    return argb & 0x00FF00FFu;
}

TLB_INLINE vec green_alpha(vec argb) {
    return vec_shr16(argb, 8);
}

TLB_INLINE vec argb_of(vec blue_and_red, vec green_and_alpha) {
    return blue_and_red | vec_shl16(green_and_alpha, 8);
}

/* Each pixel's alpha in both of its 16-bit lanes. */
TLB_INLINE vec alpha_pairs(vec argb) {
    return argb >> 24 | (argb >> 24) << 16;
}

TLB_INLINE vec argb_scaled(vec argb, vec factor_pairs) {
    return argb_of(times_over_255(blue_red(argb), factor_pairs), times_over_255(green_alpha(argb), factor_pairs));
}

TLB_INLINE vec argb_tinted(vec argb, vec tint) {
    return argb_of(times_over_255(blue_red(argb), blue_red(tint)),
                   times_over_255(green_alpha(argb), green_alpha(tint)));
}

TLB_INLINE vec premultiplied(vec straight) {
    return argb_scaled(straight | OPAQUE_BITS, alpha_pairs(straight));
}

/* A channel of `bits` bits as one of 8. */
TLB_INLINE vec widened(vec channel, int bits) {
    return vec_shl16(channel, 8 - bits) | vec_shr16(channel, 2 * bits - 8);
}

TLB_INLINE vec red565(vec rgb565) {
    return vec_shr16(rgb565, 11);
}

TLB_INLINE vec green565(vec rgb565) {
    return vec_shr16(rgb565, 5) & vec_splat(63, 2);
}

TLB_INLINE vec blue565(vec rgb565) {
    return rgb565 & vec_splat(31, 2);
}

TLB_INLINE vec rgb565_of(vec red, vec green, vec blue) {
    return vec_shl16(red, 11) | vec_shl16(green, 5) | blue;
}

/* The result is in 32-bit lanes, ready for vec_pack16. */
TLB_INLINE vec narrowed(vec argb) {
    return (argb >> 8 & 0xF800) | (argb >> 5 & 0x07E0) | (argb >> 3 & 0x001F);
}

/* Pixels of `image`, zero-extended to 32-bit lanes, as argb. `format` stands apart so that it can be constant. */
TLB_INLINE vec texels_as_argb(vec texels, const tlb_image *image, tlb_format format, bool few_colors) {
    if (format == TLB_ARGB8888)
        return texels;
    if (format == TLB_XRGB8888)
        return texels | OPAQUE_BITS;
    if (format == TLB_RGBA8888)
        return premultiplied((texels & 0xFF00FF00u) | (texels >> 16 & 255) | (texels & 255) << 16);
    vec colors = format == TLB_INDEX8 ? vec_lookup(image->palette->rgb888, texels, 4, few_colors)
                                      : widened(red565(texels), 5) << 16 | widened(green565(texels), 6) << 8 |
                                            widened(blue565(texels), 5);
    return vec_if_equal(texels, vec_splat(image->keyed ? image->key : ~0u, 4), 4, vec_splat(0, 4),
                        colors | OPAQUE_BITS);
}

/* One channel of `bits` bits, in 16-bit lanes. `clear` is 255 minus the source's alpha. */
TLB_INLINE vec blend_channel(tlb_blend mode, vec s, vec d, vec clear, int bits) {
    vec sum;
    switch (mode) {
    case TLB_BLEND_HALF:
        sum = vec_shr16(vec_add16(vec_add16(s, d), times_over_255(d, clear)), 1);
        break;
    case TLB_BLEND_HALF_PLUS:
        sum = vec_add16(d, vec_shr16(s, 1));
        break;
    case TLB_BLEND_FULL:
        sum = vec_add16(d, s);
        break;
    case TLB_BLEND_HALF_MINUS:
        return vec_subs16(d, vec_shr16(s, 1));
    case TLB_BLEND_SUBTRACT:
        return vec_subs16(d, s);
    case TLB_BLEND_MULTIPLY:
        return times_over_255(d, vec_min16(vec_add16(widened(s, bits), clear), vec_splat(255, 2)));
    default:
        sum = vec_add16(s, times_over_255(d, clear));
    }
    return vec_min16(sum, vec_splat((1u << bits) - 1, 2));
}

TLB_INLINE vec blend_argb(tlb_blend mode, vec s, vec d) {
    vec clear = alpha_pairs(~s);
    if (mode == TLB_BLEND_NONE)
        return vec_adds8(s, argb_scaled(d, clear));
    /* Taking light away leaves the target's alpha alone. */
    if (mode == TLB_BLEND_HALF_MINUS || mode == TLB_BLEND_SUBTRACT)
        s &= ~OPAQUE_BITS;
    return argb_of(blend_channel(mode, blue_red(s), blue_red(d), clear, 8),
                   blend_channel(mode, green_alpha(s), green_alpha(d), clear, 8));
}

TLB_INLINE vec blend_rgb565(tlb_blend mode, vec s, vec d, vec clear) {
    return rgb565_of(blend_channel(mode, red565(s), red565(d), clear, 5),
                     blend_channel(mode, green565(s), green565(d), clear, 6),
                     blend_channel(mode, blue565(s), blue565(d), clear, 5));
}

/* TLB_BLEND_HALF of opaque pixels, with no need to part the channels. */
TLB_INLINE vec half_rgb565(vec s, vec d) {
    return (s & d) + (((s ^ d) & vec_splat(0xF7DE, 2)) >> 1);
}

/* (channel * (31 - parts) + toward * parts) / 31, cut. */
TLB_INLINE vec fade_channel(vec channel, vec toward, uint32_t parts) {
    vec sum = vec_add16(vec_mul16(channel, vec_splat(31 - parts, 2)), vec_mul16(toward, vec_splat(parts, 2)));
    return vec_shr16(vec_mulhi16(sum, vec_splat(33826, 2)), 4);
}

TLB_INLINE vec fade_argb(vec argb, vec toward, uint32_t parts) {
    return argb_of(fade_channel(blue_red(argb), blue_red(toward), parts),
                   fade_channel(green_alpha(argb), green_alpha(toward), parts));
}

TLB_INLINE vec fade_rgb565(vec rgb565, vec toward, uint32_t parts) {
    return rgb565_of(fade_channel(red565(rgb565), red565(toward), parts),
                     fade_channel(green565(rgb565), green565(toward), parts),
                     fade_channel(blue565(rgb565), blue565(toward), parts));
}

/* A tlb_paint, ready for a loop. */
typedef struct brush {
    vec tint, fade_color;
    uint32_t fade;
    tlb_blend blend;
    bool tinted;
} brush;

TLB_INLINE brush brush_of(const tlb_paint *paint) {
    return (brush){.tint = premultiplied(vec_splat(paint->tint, 4)),
                   .fade_color = vec_splat(paint->fade_color | OPAQUE_BITS, 4),
                   .fade = paint->fade < 31 ? paint->fade : 31,
                   .blend = (tlb_blend)paint->blend,
                   .tinted = paint->tinted};
}

/* The fade's colour, as much of it as each pixel has alpha. */
TLB_INLINE vec fade_goal(const brush *with, vec argb) {
    return argb_scaled(with->fade_color, alpha_pairs(argb));
}

TLB_INLINE vec paint_argb(const brush *with, vec s, vec d) {
    if (with->tinted)
        s = argb_tinted(s, with->tint);
    if (with->fade)
        s = fade_argb(s, fade_goal(with, s), with->fade);
    return blend_argb(with->blend, s, d);
}

/* Two argb vectors onto one of rgb565. */
TLB_INLINE vec paint_rgb565(const brush *with, vec low, vec high, vec d) {
    if (with->tinted) {
        low = argb_tinted(low, with->tint);
        high = argb_tinted(high, with->tint);
    }
    vec s = vec_pack16(narrowed(low), narrowed(high));
    if (with->fade)
        s = fade_rgb565(s, vec_pack16(narrowed(fade_goal(with, low)), narrowed(fade_goal(with, high))), with->fade);
    return blend_rgb565(with->blend, s, d, vec_pack16(~low >> 24, ~high >> 24));
}

#endif
