/* Numbers of about 104 bits, held as the sum of two doubles. The elementary functions carry them until one last
 * rounding. Nothing here is safe above 2^995, where splitting a double overflows. */
#ifndef TLB_WIDE_H
#define TLB_WIDE_H

#include "base_internal.h"

#include <math.h> /* for its constants and classifying macros alone */
#include <string.h>

typedef struct wide {
    double high, low;
} wide;

static inline uint64_t bits_of(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double double_of(uint64_t bits) {
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static inline double magnitude(double x) {
    return double_of(bits_of(x) << 1 >> 1);
}

static inline double with_sign_of(double sign, double x) {
    return signbit(sign) ? -x : x;
}

/* For -1022..1023. */
static inline double two_to(int exponent) {
    return double_of((uint64_t)(exponent + 1023) << 52);
}

/* For twice that range, in two steps. */
static inline double times_two_to(double x, int exponent) {
    return x * two_to(exponent / 2) * two_to(exponent - exponent / 2);
}

/* A finite, positive x as a fraction in [1, 2) times 2^*exponent. */
static inline double fraction_of(double x, int *exponent) {
    bool subnormal = x < 0x1p-1022;
    uint64_t bits = bits_of(subnormal ? x * 0x1p54 : x);
    *exponent = (int)(bits >> 52) - 1023 - (subnormal ? 54 : 0);
    return double_of(bits << 12 >> 12 | bits_of(1.0));
}

/* For magnitudes under 2^51. */
static inline double nearest_whole(double x) {
    return x + 0x1.8p52 - 0x1.8p52;
}

static inline double polynomial(double x, const double *coefficients, size_t count) {
    double sum = coefficients[--count];
    while (count)
        sum = sum * x + coefficients[--count];
    return sum;
}

static inline wide widen(double x) {
    return (wide){x, 0};
}

/* Exact if `small` is no larger than `large`. */
static inline wide ordered_sum(double large, double small) {
    double sum = large + small;
    return (wide){sum, small - (sum - large)};
}

static inline wide exact_sum(double a, double b) {
    double sum = a + b, from_b = sum - a;
    return (wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

/* Halves of 26 bits, whose products are exact. */
static inline wide halves(double x) {
    double spread = x * (0x1p27 + 1), high = spread - (spread - x);
    return (wide){high, x - high};
}

static inline wide exact_product(double a, double b) {
    wide x = halves(a), y = halves(b);
    double product = a * b;
    return (wide){product, x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

static inline wide wide_negate(wide x) {
    return (wide){-x.high, -x.low};
}

static inline wide wide_add(wide a, wide b) {
    wide sum = exact_sum(a.high, b.high);
    return ordered_sum(sum.high, sum.low + (a.low + b.low));
}

static inline wide wide_subtract(wide a, wide b) {
    return wide_add(a, wide_negate(b));
}

static inline wide wide_multiply(wide a, wide b) {
    wide product = exact_product(a.high, b.high);
    return ordered_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static inline wide wide_divide(wide a, wide b) {
    double guess = a.high / b.high;
    wide back = exact_product(guess, b.high);
    return ordered_sum(guess, (a.high - back.high - back.low + a.low - guess * b.low) / b.high);
}

#endif
