/* Mirrors and transposes art, so that no kernel needs a variant for either. */
#include "kinds.h"

#include <string.h>

static inline uint64_t reversed(uint64_t word, int32_t bytes) {
    word = word << 32 | word >> 32;
    if (bytes <= 2)
        word = (word & 0x0000FFFF0000FFFFu) << 16 | (word >> 16 & 0x0000FFFF0000FFFFu);
    if (bytes == 1)
        word = (word & 0x00FF00FF00FF00FFu) << 8 | (word >> 8 & 0x00FF00FF00FF00FFu);
    return word;
}

static inline void orient(const tlb_image *image, tlb_flags flags, tlb_rect area, uint8_t *out, ptrdiff_t out_stride,
                          int32_t bytes) {
    bool transposed = flags & TLB_FLIP_D;
    ptrdiff_t across = transposed ? image->stride : bytes, down = transposed ? bytes : image->stride;
    ptrdiff_t first = area.x * across + area.y * down;
    if (flags & TLB_FLIP_H) {
        first = ((transposed ? image->height : image->width) - 1 - area.x) * across + area.y * down;
        across = -across;
    }
    const int32_t per_word = 8 / bytes;
    for (int32_t y = 0; y < area.height; y++) {
        const uint8_t *from = (const uint8_t *)image->pixels + first + y * down;
        uint8_t *to = out + y * out_stride;
        ptrdiff_t x = 0;
        for (; across == -bytes && x + per_word <= area.width; x += per_word) {
            uint64_t word;
            memcpy(&word, from - (x + per_word - 1) * bytes, 8);
            word = reversed(word, bytes);
            memcpy(to + x * bytes, &word, 8);
        }
        for (; x < area.width; x++)
            memcpy(to + x * bytes, from + x * across, (size_t)bytes);
    }
}

void tlb_orient(const tlb_image *image, tlb_flags flags, tlb_rect area, uint8_t *out, ptrdiff_t out_stride) {
    if (image->format == TLB_INDEX8)
        orient(image, flags, area, out, out_stride, 1);
    else if (image->format == TLB_RGB565)
        orient(image, flags, area, out, out_stride, 2);
    else
        orient(image, flags, area, out, out_stride, 4);
}
