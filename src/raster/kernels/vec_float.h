/* As many floats as a vec has lanes. C's + - * / work on them, also with a plain float on one side. Those are exactly
 * rounded and never fused, so every width gives the same bits.
 *
 *   vecf_from(v), vecf_cut(f)       from signed lanes; to them, toward 0, for numbers that fit
 *   vecf_hold(f, low, high)         NaN gives `low`
 *   vecf_at_most(a, b)              all ones where a <= b
 *   vecf_bits(f), vecf_of_bits(v)   the same bits as the other type */
#ifndef TLB_VEC_FLOAT_H
#define TLB_VEC_FLOAT_H

#include "vec.h"

#if VEC_BYTES == 4
typedef float vecf;
#else
typedef float vecf __attribute__((vector_size(VEC_BYTES)));
#endif

TLB_INLINE vec vecf_bits(vecf f) {
    vec v;
    memcpy(&v, &f, sizeof v);
    return v;
}

TLB_INLINE vecf vecf_of_bits(vec v) {
    vecf f;
    memcpy(&f, &v, sizeof f);
    return f;
}

TLB_INLINE vecf vecf_splat(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return vecf_of_bits(vec_splat(bits, 4));
}

#if VEC_BYTES == 4
TLB_INLINE vecf vecf_from(vec v) {
    return (float)(int32_t)v;
}

TLB_INLINE vec vecf_cut(vecf f) {
    return (vec)(int32_t)f;
}

TLB_INLINE vec vecf_at_most(vecf a, vecf b) {
    return 0 - (vec)(a <= b);
}
#else
TLB_INLINE vecf vecf_from(vec v) {
    return __builtin_convertvector((vec_i32)v, vecf);
}

TLB_INLINE vec vecf_cut(vecf f) {
    return (vec) __builtin_convertvector(f, vec_i32);
}

TLB_INLINE vec vecf_at_most(vecf a, vecf b) {
    return (vec)(a <= b);
}
#endif

TLB_INLINE vecf vecf_choose(vec mask, vecf yes, vecf no) {
    return vecf_of_bits((vecf_bits(yes) & mask) | (vecf_bits(no) & ~mask));
}

TLB_INLINE vecf vecf_hold(vecf f, vecf low, vecf high) {
#if VEC_BYTES == 64
    return (vecf)_mm512_min_ps(_mm512_max_ps((__m512)f, (__m512)low), (__m512)high);
#elif VEC_BYTES == 32
    return (vecf)_mm256_min_ps(_mm256_max_ps((__m256)f, (__m256)low), (__m256)high);
#elif VEC_BYTES == 16 && defined(__SSE2__)
    return (vecf)_mm_min_ps(_mm_max_ps((__m128)f, (__m128)low), (__m128)high);
#else
    f = vecf_choose(vecf_at_most(low, f), f, low);
    return vecf_choose(vecf_at_most(f, high), f, high);
#endif
}

TLB_INLINE vecf vecf_within(vecf f, float low, float high) {
    return vecf_hold(f, vecf_splat(low), vecf_splat(high));
}

/* For numbers from 0 up. */
TLB_INLINE vec vecf_round(vecf f) {
    return vecf_cut(f + 0.5f);
}

#endif
