/* Reads a bitmap at any coordinates. */
#ifndef TLB_SAMPLE_H
#define TLB_SAMPLE_H

#include "pixel.h"

/* The pixels to sample for a bitmap: its premultiplied copy if that is good, else its art. `palette` may be NULL. */
TLB_INLINE tlb_image texture_of(const tlb_bitmap *bitmap, const tlb_palette *palette) {
    tlb_image texture = bitmap->image;
    if (palette && texture.format == TLB_INDEX8 && palette != texture.palette) {
        texture.palette = palette;
    } else if (bitmap->cache_format == TLB_ARGB8888) {
        texture.pixels = bitmap->cache;
        texture.stride = texture.width * 4;
        texture.format = TLB_ARGB8888;
    }
    return texture;
}

/* Argb at byte offsets. In these functions `format` is the texture's, apart so that it can be constant. */
TLB_INLINE vec sample_at(const tlb_image *texture, tlb_format format, vec offsets) {
    vec texels = format == TLB_INDEX8   ? vec_gather(texture->pixels, offsets, 1)
                 : format == TLB_RGB565 ? vec_gather(texture->pixels, offsets, 2)
                                        : vec_gather(texture->pixels, offsets, 4);
    return texels_as_argb(texels, texture, format, false);
}

TLB_INLINE vec offsets_of(const tlb_image *texture, tlb_format format, vec u, vec v) {
    return (v >> 16) * (uint32_t)texture->stride + (u >> 16) * (uint32_t)tlb_format_bytes(format);
}

/* u and v are 16.16 texels, and must lie inside the texture. */
TLB_INLINE vec sample_nearest(const tlb_image *texture, tlb_format format, vec u, vec v) {
    return sample_at(texture, format, offsets_of(texture, format, u, v));
}

/* The top 8 bits of a coordinate's fraction, in both 16-bit lanes. */
TLB_INLINE vec weight_pairs(vec coordinate) {
    return (coordinate >> 8 & 255) | (coordinate & 0xFF00) << 8;
}

/* (a * (256 - weight) + b * weight + 128) >> 8. The difference may wrap, since the sum cannot. */
TLB_INLINE vec mix_channel(vec a, vec b, vec weight) {
    return vec_shr16(vec_add16(vec_shl16(a, 8) | vec_splat(128, 2), vec_mul16(vec_sub16(b, a), weight)), 8);
}

/* Along each row, then between the rows. */
TLB_INLINE vec mix_four(vec top_left, vec top_right, vec bottom_left, vec bottom_right, vec across, vec down) {
    return argb_of(mix_channel(mix_channel(blue_red(top_left), blue_red(top_right), across),
                               mix_channel(blue_red(bottom_left), blue_red(bottom_right), across), down),
                   mix_channel(mix_channel(green_alpha(top_left), green_alpha(top_right), across),
                               mix_channel(green_alpha(bottom_left), green_alpha(bottom_right), across), down));
}

/* From a place on the texture to one between its texels' centres. */
TLB_INLINE vec between_centers(vec coordinate, int32_t size) {
    return vec_min32(vec_max32(coordinate - 0x8000, vec_splat(0, 4)), vec_splat((uint32_t)(size - 1) << 16, 4));
}

/* Bilinear, with the edge texels repeated outward. Any u and v are safe. */
TLB_INLINE vec sample_smooth(const tlb_image *texture, tlb_format format, vec u, vec v) {
    u = between_centers(u, texture->width);
    v = between_centers(v, texture->height);
    vec at = offsets_of(texture, format, u, v);
    vec right = vec_below(u, vec_splat((uint32_t)(texture->width - 1) << 16, 4)) & (uint32_t)tlb_format_bytes(format);
    vec down = vec_below(v, vec_splat((uint32_t)(texture->height - 1) << 16, 4)) & (uint32_t)texture->stride;
    return mix_four(sample_at(texture, format, at), sample_at(texture, format, at + right),
                    sample_at(texture, format, at + down), sample_at(texture, format, at + down + right),
                    weight_pairs(u), weight_pairs(v));
}

#endif
