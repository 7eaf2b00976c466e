/* Art that is already in the target's format, with holes of one value: the inner loops of tiles and sprites. */
#ifndef TLB_HARD_H
#define TLB_HARD_H

#include "pixel.h"
#include "rows.h"

typedef enum hard_op { HARD_COPY, HARD_KEYED, HARD_HALF, HARD_BLEND } hard_op;

typedef struct hard {
    vec key;
    size_t lane; /* bytes a pixel */
    hard_op op;  /* the last two are for RGB565 */
    tlb_blend blend;
} hard;

TLB_INLINE void hard_step(uint8_t *to, const uint8_t *from, size_t count, const void *with) {
    const hard *how = with;
    size_t bytes = count * how->lane;
    vec source = vec_load(from, bytes), result = source;
    if (how->op == HARD_HALF)
        result = half_rgb565(source, vec_load(to, bytes));
    if (how->op == HARD_BLEND)
        result = blend_rgb565(how->blend, source, vec_load(to, bytes), vec_splat(0, 2));
    if (how->op == HARD_COPY)
        vec_store(to, result, bytes);
    else
        vec_store_unless(to, result, source, how->key, how->lane, bytes);
}

/* The format of the copies that hard loops can draw on a target. */
TLB_INLINE tlb_format hard_format(tlb_format target) {
    return target == TLB_XRGB8888 ? TLB_ARGB8888 : target;
}

/* Rows whose length is a constant power of two. */
TLB_INLINE void hard_block(uint8_t *to, ptrdiff_t to_stride, const uint8_t *from, ptrdiff_t from_stride,
                           size_t row_bytes, int32_t height, const hard *how) {
    const size_t piece = row_bytes < VEC_BYTES ? row_bytes : VEC_BYTES;
    ptrdiff_t to_at = 0, from_at = 0;
#pragma GCC unroll 4
    for (int32_t y = 0; y < height; y++, to_at += to_stride, from_at += from_stride) {
#pragma GCC unroll 8
        for (size_t x = 0; x < row_bytes; x += piece)
            hard_step(to + to_at + x, from + from_at + x, piece / how->lane, how);
    }
}

#endif
