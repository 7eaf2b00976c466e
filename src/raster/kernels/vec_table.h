/* Look-ups of a whole vector of byte indices, in tables that are first laid out to suit the processor. They are about
 * twice as fast as vec_lookup, and pay where one table serves many thousands of pixels.
 *
 *   vec_colors_set(table, colors), vec_colors_get(table, indices)   256 entries of 16 bits, as two vectors in order
 *   vec_codes_set(table, codes), vec_codes_get(table, indices)      256 entries under 8, as bytes
 *   vec_widen(bytes)                                                bytes as two vectors of 16-bit lanes */
#ifndef TLB_VEC_TABLE_H
#define TLB_VEC_TABLE_H

#include "vec.h"

typedef struct vec_pair {
    vec first, second;
} vec_pair;

TLB_INLINE vec_pair vec_widen(vec bytes) {
    const uint8_t *all = (const uint8_t *)&bytes;
    return (vec_pair){vec_load_widened(all, VEC_BYTES / 2, 1, 2),
                      vec_load_widened(all + VEC_BYTES / 2, VEC_BYTES / 2, 1, 2)};
}

#if VEC_BYTES >= 32
typedef struct vec_bytes_table {
    _Alignas(VEC_BYTES) uint8_t bytes[256];
} vec_bytes_table;

typedef struct vec_colors {
    vec_bytes_table low, high;
} vec_colors;
#endif

#if VEC_BYTES == 64
typedef vec_bytes_table vec_codes;

TLB_INLINE void vec_codes_set(vec_codes *table, const uint8_t *codes) {
    memcpy(table->bytes, codes, 256);
}

TLB_INLINE vec vec_codes_get(const vec_codes *table, vec indices) {
    const __m512i *part = (const __m512i *)(const void *)table->bytes, at = (__m512i)indices;
    return (vec)_mm512_mask_blend_epi8(_mm512_movepi8_mask(at), _mm512_permutex2var_epi8(part[0], at, part[1]),
                                       _mm512_permutex2var_epi8(part[2], at, part[3]));
}

TLB_INLINE void vec_colors_set(vec_colors *table, const uint16_t *colors) {
    for (int i = 0; i < 256; i++) {
        table->low.bytes[i] = (uint8_t)colors[i];
        table->high.bytes[i] = (uint8_t)(colors[i] >> 8);
    }
}

/* Unpacking keeps to each quarter of the vector, so the indices are first put where it will take them from. */
TLB_INLINE vec_pair vec_colors_get(const vec_colors *table, vec indices) {
    indices = (vec)_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 4, 1, 5, 2, 6, 3, 7), (__m512i)indices);
    __m512i low = (__m512i)vec_codes_get(&table->low, indices), high = (__m512i)vec_codes_get(&table->high, indices);
    return (vec_pair){(vec)_mm512_unpacklo_epi8(low, high), (vec)_mm512_unpackhi_epi8(low, high)};
}

#elif VEC_BYTES == 32
/* A shuffle reads 16 entries, and gives 0 for a negative index. */
TLB_INLINE __m256i vec_shuffle_row(const uint8_t *row, __m256i indices) {
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_load_si128((const __m128i *)(const void *)row)),
                               indices);
}

/* Each row of 16 holds its difference from the row before, within each half of the table. So the rows up to an
 * index's own add up to its entry, and the later ones, for which the index has turned negative, add nothing. */
TLB_INLINE void vec_colors_set(vec_colors *table, const uint16_t *colors) {
    for (int i = 0; i < 256; i++) {
        int difference = colors[i] ^ (i % 128 >= 16 ? colors[i - 16] : 0);
        table->low.bytes[i] = (uint8_t)difference;
        table->high.bytes[i] = (uint8_t)(difference >> 8);
    }
}

TLB_INLINE void vec_add_half_table(const vec_colors *table, int first, __m256i at, __m256i *low, __m256i *high) {
#pragma GCC unroll 8
    for (int row = first; row < first + 128; row += 16, at = _mm256_sub_epi8(at, _mm256_set1_epi8(16))) {
        *low ^= vec_shuffle_row(table->low.bytes + row, at);
        *high ^= vec_shuffle_row(table->high.bytes + row, at);
        /* Left free to reorder the sums, the compiler runs out of registers. */
        __asm__("" : "+x"(*low), "+x"(*high));
    }
}

TLB_INLINE vec_pair vec_colors_get(const vec_colors *table, vec indices) {
    const __m256i all = _mm256_permute4x64_epi64((__m256i)indices, 0xD8), at = all & _mm256_set1_epi8(127);
    __m256i low = {0}, high = {0}, upper_low = {0}, upper_high = {0};
    vec_add_half_table(table, 0, at, &low, &high);
    vec_add_half_table(table, 128, at, &upper_low, &upper_high);
    low = _mm256_blendv_epi8(low, upper_low, all);
    high = _mm256_blendv_epi8(high, upper_high, all);
    return (vec_pair){(vec)_mm256_unpacklo_epi8(low, high), (vec)_mm256_unpackhi_epi8(low, high)};
}

/* One set of 256 bits for each bit of a code. An index's low four bits and its top one choose a byte of the set. */
typedef struct vec_codes {
    _Alignas(16) uint8_t sets[3][32];
} vec_codes;

TLB_INLINE void vec_codes_set(vec_codes *table, const uint8_t *codes) {
    *table = (vec_codes){0};
    for (int bit = 0; bit < 3; bit++)
        for (int i = 0; i < 256; i++)
            table->sets[bit][i / 128 * 16 + i % 16] |= (uint8_t)((codes[i] >> bit & 1) << (i / 16 % 8));
}

TLB_INLINE vec vec_codes_get(const vec_codes *table, vec indices) {
    const __m256i at = (__m256i)indices, upper = at ^ _mm256_set1_epi8(-128);
    const __m256i own_bit = _mm256_shuffle_epi8(_mm256_set1_epi64x((int64_t)0x8040201008040201u),
                                                _mm256_srli_epi16(at, 4) & _mm256_set1_epi8(7));
    __m256i codes = {0};
#pragma GCC unroll 3
    for (int bit = 2; bit >= 0; bit--) {
        __m256i bits = vec_shuffle_row(table->sets[bit], at) | vec_shuffle_row(table->sets[bit] + 16, upper);
        codes = _mm256_sub_epi8(_mm256_add_epi8(codes, codes), _mm256_cmpeq_epi8(bits & own_bit, own_bit));
    }
    return (vec)codes;
}

#else
typedef struct vec_colors {
    uint16_t entries[256];
} vec_colors;
typedef vec_colors vec_codes;

TLB_INLINE void vec_colors_set(vec_colors *table, const uint16_t *colors) {
    memcpy(table->entries, colors, sizeof table->entries);
}

TLB_INLINE vec_pair vec_colors_get(const vec_colors *table, vec indices) {
    vec_pair wide = vec_widen(indices);
    return (vec_pair){vec_lookup(table->entries, wide.first, 2, false),
                      vec_lookup(table->entries, wide.second, 2, false)};
}

TLB_INLINE void vec_codes_set(vec_codes *table, const uint8_t *codes) {
    for (int i = 0; i < 256; i++)
        table->entries[i] = codes[i];
}

TLB_INLINE vec vec_codes_get(const vec_codes *table, vec indices) {
    return vec_lookup(table->entries, indices & 0x00FF00FFu, 2, false) |
           vec_lookup(table->entries, vec_shr16(indices, 8), 2, false) << 8;
}
#endif

#endif
