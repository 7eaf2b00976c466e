/* What the stage needs of floating point, with no libm. */
#ifndef TLB_REAL_H
#define TLB_REAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TLB_PI 3.14159265358979323846

/* NaN gives `low`. */
static inline double tlb_hold(double value, double low, double high) {
    return value > low ? value < high ? value : high : low;
}

static inline double tlb_magnitude(double value) {
    return value < 0 ? -value : value;
}

static inline double tlb_lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double tlb_greater(double a, double b) {
    return a > b ? a : b;
}

/* These three saturate at 2^60, and take NaN for the lowest number. */
static inline int64_t tlb_round_down(double value) {
    value = tlb_hold(value, -0x1p60, 0x1p60);
    int64_t cut = (int64_t)value;
    return cut - ((double)cut > value);
}

static inline int64_t tlb_round_up(double value) {
    return -tlb_round_down(-value);
}

static inline int64_t tlb_round_nearest(double value) {
    return tlb_round_down(value + 0.5);
}

static inline bool tlb_all_finite(const float *values, size_t count) {
    float zero = 0;
    for (size_t i = 0; i < count; i++)
        zero += values[i] * 0;
    return zero == 0;
}

#endif
