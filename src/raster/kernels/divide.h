/* Division of a vector by a number that stays the same, as a multiplication. */
#ifndef TLB_DIVIDE_H
#define TLB_DIVIDE_H

#include "vec.h"

typedef struct divisor {
    uint32_t value, reciprocal;
    int shift;
    bool is_power_of_two;
} divisor;

/* For 1..2^30. */
TLB_INLINE divisor divisor_of(uint32_t value) {
    int shift = 0;
    while (1u << shift < value)
        shift++;
    uint32_t reciprocal = (uint32_t)((((uint64_t)1 << (31 + shift)) + value - 1) / value);
    return (divisor){value, reciprocal, shift, 1u << shift == value};
}

/* Exact for numbers under 2^31. Compilers turn the loop into widening vector multiplications. */
TLB_INLINE vec quotient(vec numbers, divisor by) {
    if (!by.is_power_of_two) {
        uint32_t lanes[VEC_LANES];
        numbers <<= 1;
        memcpy(lanes, &numbers, sizeof lanes);
        for (int i = 0; i < VEC_LANES; i++)
            lanes[i] = (uint32_t)((uint64_t)lanes[i] * by.reciprocal >> 32);
        memcpy(&numbers, lanes, sizeof lanes);
    }
    return numbers >> by.shift;
}

TLB_INLINE vec leftover(vec numbers, divisor by) {
    return by.is_power_of_two ? numbers & (by.value - 1) : numbers - quotient(numbers, by) * by.value;
}

#endif
