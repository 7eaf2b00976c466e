/* vec.h on the vector types of GCC and Clang. An instruction set's own header supplies what those types cannot say. */
#ifndef TLB_VEC_GNU_H
#define TLB_VEC_GNU_H

typedef uint32_t vec __attribute__((vector_size(VEC_BYTES)));
typedef int32_t vec_i32 __attribute__((vector_size(VEC_BYTES)));
typedef uint16_t vec_u16 __attribute__((vector_size(VEC_BYTES)));
typedef uint8_t vec_u8 __attribute__((vector_size(VEC_BYTES)));

TLB_INLINE vec vec_splat(uint32_t value, size_t lane) {
    return lane == 1   ? (vec)((vec_u8){0} + (uint8_t)value)
           : lane == 2 ? (vec)((vec_u16){0} + (uint16_t)value)
                       : (vec){0} + value;
}

TLB_INLINE vec vec_counting(void) {
    static const uint32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    vec v;
    memcpy(&v, numbers, sizeof v);
    return v;
}

TLB_INLINE vec vec_add16(vec a, vec b) {
    return (vec)((vec_u16)a + (vec_u16)b);
}

TLB_INLINE vec vec_sub16(vec a, vec b) {
    return (vec)((vec_u16)a - (vec_u16)b);
}

TLB_INLINE vec vec_mul16(vec a, vec b) {
    return (vec)((vec_u16)a * (vec_u16)b);
}

TLB_INLINE vec vec_shl16(vec v, int bits) {
    return (vec)((vec_u16)v << bits);
}

TLB_INLINE vec vec_shr16(vec v, int bits) {
    return (vec)((vec_u16)v >> bits);
}

TLB_INLINE vec vec_below(vec a, vec b) {
    return (vec)(a < b);
}

/* All ones in the lanes that are equal. */
TLB_INLINE vec vec_equal(vec a, vec b, size_t lane) {
    return lane == 1 ? (vec)((vec_u8)a == (vec_u8)b) : lane == 2 ? (vec)((vec_u16)a == (vec_u16)b) : (vec)(a == b);
}

TLB_INLINE uint32_t vec_read(const void *base, size_t offset, size_t bytes) {
    uint16_t half;
    uint32_t whole;
    const uint8_t *at = (const uint8_t *)base + offset;
    if (bytes == 1)
        return *at;
    if (bytes == 2)
        return memcpy(&half, at, 2), half;
    return memcpy(&whole, at, 4), whole;
}

/* A vector of TLB_TEXEL(0), TLB_TEXEL(1)..., which compilers load straight into its lanes. */
#define TLB_FOUR(i) TLB_TEXEL(i), TLB_TEXEL((i) + 1), TLB_TEXEL((i) + 2), TLB_TEXEL((i) + 3)
#if VEC_BYTES == 16
#define TLB_ALL_TEXELS ((vec){TLB_FOUR(0)})
#elif VEC_BYTES == 32
#define TLB_ALL_TEXELS ((vec){TLB_FOUR(0), TLB_FOUR(4)})
#else
#define TLB_ALL_TEXELS ((vec){TLB_FOUR(0), TLB_FOUR(4), TLB_FOUR(8), TLB_FOUR(12)})
#endif

/* Plain loads: twice as fast as the gather instructions on AMD's processors. */
TLB_INLINE vec vec_gather(const void *base, vec offsets, size_t bytes) {
    uint32_t at[VEC_BYTES / 4];
    memcpy(at, &offsets, sizeof at);
    /* Keeps the offsets in memory, from where they are cheaper to read than from the vector. */
#ifndef __wasm__
    __asm__("" : "+m"(at));
#endif
#define TLB_TEXEL(i) vec_read(base, at[i], bytes)
    return TLB_ALL_TEXELS;
}

/* vec_lookup with no table instruction. */
TLB_INLINE vec vec_lookup_by_loads(const void *table, vec indices, size_t lane) {
    if (lane == 4)
        return vec_gather(table, indices << 2, 4);
    return vec_gather(table, (indices & 0xFFFF) << 1, 2) | vec_gather(table, indices >> 16 << 1, 2) << 16;
}

#if VEC_BYTES == 64
#include "vec_avx512.h"
#elif VEC_BYTES == 32
#include "vec_avx2.h"
#else
#include "vec_128.h"
#endif

TLB_INLINE vec vec_reversed(vec v, size_t lane) {
#if VEC_BYTES == 16
    v = __builtin_shufflevector(v, v, 3, 2, 1, 0);
#elif VEC_BYTES == 32
    v = __builtin_shufflevector(v, v, 7, 6, 5, 4, 3, 2, 1, 0);
#else
    v = __builtin_shufflevector(v, v, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
#endif
    v = lane < 4 ? v << 16 | v >> 16 : v;
    return lane < 2 ? vec_shl16(v, 8) | vec_shr16(v, 8) : v;
}

TLB_INLINE void vec_store_part(void *to, vec v, size_t index) {
    uint32_t __attribute__((vector_size(16)))
    part = {v[4 * index], v[4 * index + 1], v[4 * index + 2], v[4 * index + 3]};
    memcpy(to, &part, sizeof part);
}

TLB_INLINE vec vec_lookup_bytes(const void *table, const uint8_t *indices, size_t count, size_t lane, bool few) {
#if VEC_BYTES < 64
    if (!few || VEC_BYTES == 16) {
#undef TLB_TEXEL
#define TLB_TEXEL(i) ((i) < count ? ((const uint16_t *)table)[indices[i]] : 0)
#if VEC_BYTES == 16
        vec narrow = (vec)(vec_u16){TLB_FOUR(0), TLB_FOUR(4)};
#else
        vec narrow = (vec)(vec_u16){TLB_FOUR(0), TLB_FOUR(4), TLB_FOUR(8), TLB_FOUR(12)};
#endif
#undef TLB_TEXEL
#define TLB_TEXEL(i) ((i) < count ? ((const uint32_t *)table)[indices[i]] : 0)
        return lane == 2 ? narrow : TLB_ALL_TEXELS;
    }
#endif
    return vec_lookup(table, vec_load_widened(indices, count, 1, lane), lane, few);
}

#if !VEC_ANY_PART
TLB_INLINE void vec_store_unless(void *to, vec v, vec a, vec b, size_t lane, size_t bytes) {
    vec_store(to, vec_if_equal(a, b, lane, vec_load(to, bytes), v), bytes);
}
#endif

#endif
