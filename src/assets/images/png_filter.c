/* The loops have a fixed length so that the compiler vectorises them. */
#include "images/png_filter.h"

#include <string.h>

static inline void subtract(const uint8_t *restrict row, const uint8_t *restrict guess, uint8_t *restrict out) {
    for (int i = 0; i < TLB_PNG_BLOCK; i++)
        out[i] = (uint8_t)(row[i] - guess[i]);
}

static inline int16_t magnitude(int16_t value) {
    return (int16_t)(value < 0 ? -value : value);
}

static inline void subtract_paeth(const uint8_t *restrict row, const uint8_t *restrict above, uint8_t *restrict out) {
    for (int i = 0; i < TLB_PNG_BLOCK; i++) {
        uint8_t left = row[i - 4], up = above[i], corner = above[i - 4];
        int16_t from_left = magnitude((int16_t)(up - corner)), from_up = magnitude((int16_t)(left - corner));
        int16_t from_corner = magnitude((int16_t)(left + up - 2 * corner));
        uint8_t other = from_up <= from_corner ? up : corner;
        int16_t from_other = (int16_t)(from_up <= from_corner ? from_up : from_corner);
        out[i] = (uint8_t)(row[i] - (from_left <= from_other ? left : other));
    }
}

void tlb_png_filter_row(tlb_png_filter filter, const uint8_t *row, const uint8_t *above, size_t size, uint8_t *out) {
    *out++ = (uint8_t)filter;
    if (filter == TLB_PNG_NONE)
        memcpy(out, row, size);
    else if (filter == TLB_PNG_PAETH)
        for (size_t at = 0; at < size; at += TLB_PNG_BLOCK)
            subtract_paeth(row + at, above + at, out + at);
    else
        for (size_t at = 0; at < size; at += TLB_PNG_BLOCK)
            subtract(row + at, (filter == TLB_PNG_LEFT ? row - 4 : above) + at, out + at);
}
