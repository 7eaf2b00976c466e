/* Exponentials and logarithms, by their power series. */
#include "tilebeam/math.h"
#include "wide.h"

static const wide LOG_OF_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const wide LOG_OF_10 = {0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};
static const wide THIRD = {0x1.5555555555555p-2, 0x1.5555555555555p-56};

static double exp_of(wide x) {
    static const double from_cube[] = {1.0 / 6,        1.0 / 24,        1.0 / 120,        1.0 / 720,
                                       1.0 / 5040,     1.0 / 40320,     1.0 / 362880,     1.0 / 3628800,
                                       1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800, 1.0 / 87178291200};
    if (magnitude(x.high) > 750)
        return x.high > 0 ? INFINITY : 0;
    double doublings = nearest_whole(x.high * (1 / LOG_OF_2.high));
    wide rest = wide_subtract(x, wide_multiply(widen(doublings), LOG_OF_2));
    wide square = wide_multiply(rest, rest);
    double tail = square.high * rest.high * polynomial(rest.high, from_cube, TLB_COUNT_OF(from_cube));
    wide sum = wide_add(wide_add(widen(1), rest), (wide){square.high / 2, square.low / 2 + tail});
    return times_two_to(sum.high, (int)doublings);
}

double tlb_exp(double x) {
    return isnan(x) ? x : exp_of(widen(x));
}

/* With s = (f - 1) / (f + 1), log f = 2 (s + s^3 / 3 + s^5 / 5 + ...). */
static wide log_of(double x) {
    static const double from_fifth[] = {1.0 / 5,  1.0 / 7,  1.0 / 9,  1.0 / 11, 1.0 / 13, 1.0 / 15,
                                        1.0 / 17, 1.0 / 19, 1.0 / 21, 1.0 / 23, 1.0 / 25};
    int exponent;
    double fraction = fraction_of(x, &exponent);
    if (fraction > 1.4142) {
        fraction /= 2;
        exponent++;
    }
    wide s = wide_divide(widen(fraction - 1), exact_sum(fraction, 1)), square = wide_multiply(s, s);
    double tail = square.high * polynomial(square.high, from_fifth, TLB_COUNT_OF(from_fifth));
    wide half = wide_add(s, wide_multiply(wide_multiply(s, square), wide_add(THIRD, widen(tail))));
    return wide_add(wide_multiply(widen(exponent), LOG_OF_2), (wide){2 * half.high, 2 * half.low});
}

static bool has_finite_log(double x) {
    return x > 0 && x < INFINITY;
}

double tlb_log(double x) {
    return has_finite_log(x) ? log_of(x).high : x == 0 ? -INFINITY : x < 0 ? NAN : x;
}

double tlb_log2(double x) {
    return has_finite_log(x) ? wide_divide(log_of(x), LOG_OF_2).high : tlb_log(x);
}

double tlb_log10(double x) {
    return has_finite_log(x) ? wide_divide(log_of(x), LOG_OF_10).high : tlb_log(x);
}

double tlb_log_base(double x, double base) {
    if (!has_finite_log(x) || !has_finite_log(base) || base == 1)
        return tlb_log(x) / tlb_log(base);
    return wide_divide(log_of(x), log_of(base)).high;
}

static double positive_pow(double base, double exponent) {
    if (base == 1)
        return 1;
    if (!has_finite_log(base) || magnitude(exponent) > 0x1p64)
        return (base > 1) == (exponent > 0) ? INFINITY : 0;
    if (exponent == 0.5)
        return tlb_sqrt(base);
    if (exponent == 2)
        return base * base;
    return exp_of(wide_multiply(log_of(base), widen(exponent)));
}

double tlb_pow(double base, double exponent) {
    if (exponent == 0 || base == 1)
        return 1;
    if (isnan(base) || isnan(exponent))
        return NAN;
    bool vast = magnitude(exponent) >= 0x1p53, whole = vast || (double)(int64_t)exponent == exponent;
    if (!whole && has_finite_log(-base))
        return NAN;
    double result = positive_pow(magnitude(base), exponent);
    return !vast && whole && (int64_t)exponent % 2 ? with_sign_of(base, result) : result;
}
