#ifndef TLB_UTF8_H
#define TLB_UTF8_H

#include <stddef.h>
#include <stdint.h>

#define TLB_REPLACEMENT 0xFFFDu

/* Reads the character at *at, which is under `length`. One that is not well formed is TLB_REPLACEMENT. */
static inline uint32_t tlb_utf8_next(const char *text, size_t length, size_t *at) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    uint32_t code = (uint8_t)text[(*at)++];
    if (code < 0x80)
        return code;
    size_t more = code >= 0xF0 ? 3 : code >= 0xE0 ? 2 : 1;
    if (code < 0xC0 || code > 0xF4)
        return TLB_REPLACEMENT;
    code &= 0x3Fu >> more;
    for (size_t i = 0; i < more; i++) {
        if (*at == length || ((uint8_t)text[*at] & 0xC0) != 0x80)
            return TLB_REPLACEMENT;
        code = code << 6 | ((uint8_t)text[(*at)++] & 0x3Fu);
    }
    return code < least[more] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? TLB_REPLACEMENT : code;
}

#endif
