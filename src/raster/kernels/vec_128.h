/* The rest of vec.h for 128-bit vectors: SSE2, NEON and WebAssembly's SIMD128. */
#ifndef TLB_VEC_128_H
#define TLB_VEC_128_H

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#define VEC_ANY_PART 0
typedef uint64_t vec_u64 __attribute__((vector_size(16)));

TLB_INLINE vec vec_load(const void *from, size_t bytes) {
    vec v;
    uint64_t low = 0;
    if (bytes == 16)
        return memcpy(&v, from, 16), v;
    memcpy(&low, from, bytes);
    return (vec)(vec_u64){low, 0};
}

TLB_INLINE void vec_store(void *to, vec v, size_t bytes) {
    uint64_t low = ((vec_u64)v)[0];
    if (bytes == 16)
        memcpy(to, &v, 16);
    else
        memcpy(to, &low, bytes);
}

TLB_INLINE vec vec_load_widened(const void *from, size_t count, size_t from_lane, size_t to_lane) {
    vec v = vec_load(from, count * from_lane);
    if (from_lane == 1 && to_lane > 1)
        v = (vec)__builtin_shufflevector((vec_u8)v, (vec_u8){0}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7,
                                         23);
    if (from_lane < 4 && to_lane == 4)
        v = (vec)__builtin_shufflevector((vec_u16)v, (vec_u16){0}, 0, 8, 1, 9, 2, 10, 3, 11);
    return v;
}

TLB_INLINE vec vec_of_quads(const quad *quads) {
    return quads[0];
}

TLB_INLINE vec vec_with_part(vec v, const void *from, size_t bytes, size_t index) {
    vec_u64 halves = (vec_u64)v;
    halves[index] = ((vec_u64)vec_load(from, bytes))[0];
    return (vec)halves;
}

TLB_INLINE vec vec_choose(vec mask, vec yes, vec no) {
    return (yes & mask) | (no & ~mask);
}

TLB_INLINE vec vec_if_equal(vec a, vec b, size_t lane, vec yes, vec no) {
    return vec_choose(vec_equal(a, b, lane), yes, no);
}

TLB_INLINE vec vec_min32(vec a, vec b) {
    return vec_choose((vec)((vec_i32)a < (vec_i32)b), a, b);
}

TLB_INLINE vec vec_max32(vec a, vec b) {
    return vec_choose((vec)((vec_i32)a > (vec_i32)b), a, b);
}

TLB_INLINE vec vec_lookup(const void *table, vec indices, size_t lane, bool few) {
    (void)few;
    return vec_lookup_by_loads(table, indices, lane);
}

#if defined(__SSE2__)
TLB_INLINE vec vec_adds8(vec a, vec b) {
    return (vec)_mm_adds_epu8((__m128i)a, (__m128i)b);
}

TLB_INLINE vec vec_mulhi16(vec a, vec b) {
    return (vec)_mm_mulhi_epu16((__m128i)a, (__m128i)b);
}

TLB_INLINE vec vec_min16(vec a, vec b) {
    return (vec)_mm_min_epi16((__m128i)a, (__m128i)b);
}

TLB_INLINE vec vec_subs16(vec a, vec b) {
    return (vec)_mm_subs_epu16((__m128i)a, (__m128i)b);
}

TLB_INLINE bool vec_is_zero(vec v) {
    return _mm_movemask_epi8((__m128i)vec_equal(v, (vec){0}, 1)) == 0xFFFF;
}

TLB_INLINE uint64_t vec_equal_bits(vec a, vec b, size_t lane) {
    __m128i equal = (__m128i)vec_equal(a, b, lane);
    return (uint32_t)(lane == 4 ? _mm_movemask_ps((__m128)equal)
                                : _mm_movemask_epi8(lane == 2 ? _mm_packs_epi16(equal, _mm_setzero_si128()) : equal));
}

/* SSE2 packs only with signed saturation, which leaves sign-extended numbers alone. */
TLB_INLINE vec vec_pack16(vec low, vec high) {
    return (vec)_mm_packs_epi32((__m128i)((vec_i32)(low << 16) >> 16), (__m128i)((vec_i32)(high << 16) >> 16));
}
#else
TLB_INLINE vec vec_adds8(vec a, vec b) {
    vec_u8 sum = (vec_u8)a + (vec_u8)b;
    return (vec)sum | (vec)(sum < (vec_u8)a);
}

TLB_INLINE vec vec_mulhi16(vec a, vec b) {
    return (a & 0xFFFF) * (b & 0xFFFF) >> 16 | ((a >> 16) * (b >> 16) & 0xFFFF0000u);
}

TLB_INLINE vec vec_min16(vec a, vec b) {
    return vec_choose((vec)((vec_u16)a < (vec_u16)b), a, b);
}

TLB_INLINE vec vec_subs16(vec a, vec b) {
    return vec_sub16(a, vec_min16(a, b));
}

TLB_INLINE uint64_t vec_equal_bits(vec a, vec b, size_t lane) {
    vec_u8 equal = (vec_u8)vec_equal(a, b, lane);
    uint64_t bits = 0;
    for (size_t i = 0; i < 16 / lane; i++)
        bits |= (uint64_t)(equal[i * lane] & 1) << i;
    return bits;
}

TLB_INLINE bool vec_is_zero(vec v) {
    return !(((vec_u64)v)[0] | ((vec_u64)v)[1]);
}

TLB_INLINE vec vec_pack16(vec low, vec high) {
    return (vec)__builtin_shufflevector((vec_u16)low, (vec_u16)high, 0, 2, 4, 6, 8, 10, 12, 14);
}
#endif

#endif
