/* Names as people type them. */
#ifndef TLB_WORDS_H
#define TLB_WORDS_H

#include <stdbool.h>

static inline int tlb_lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* In any ASCII letter case. */
static inline bool tlb_same_word(const char *a, const char *b) {
    while (*a && tlb_lower_case(*a) == tlb_lower_case(*b))
        a++, b++;
    return !*a && !*b;
}

#endif
