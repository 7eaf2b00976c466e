/* Angles are brought within an eighth of a turn, and tangents within 1/16, where the power series are short. */
#include "tilebeam/math.h"
#include "wide.h"

static const wide HALF_PI = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};

/* Pi / 2 again, in parts of 33 bits, so that their multiples up to 2^20 are exact. */
static const double HALF_PI_PARTS[] = {0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e000000p-69,
                                       0x1.b839a252049c1p-104};

/* The binary digits of 2 / pi, after three words of leading zeros. */
static const uint32_t TWO_OVER_PI[] = {
    0,          0,          0,          0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599, 0x3C439041,
    0xFE5163AB, 0xDEBBC561, 0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E, 0xE88235F5,
    0x2EBB4484, 0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B, 0xBDF9283B, 0x1FF897FF, 0xDE05980F,
    0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D, 0x7527BAC7, 0xEBE5F17B, 0x3D0739F7,
    0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046, 0xFC7B6BAB, 0xF0CFBC20, 0x9AF4361D};

/* The arc tangents of 0/8 to 8/8. */
static const wide ARC_OF_EIGHTHS[] = {{0, 0},
                                      {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
                                      {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                      {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
                                      {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                      {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
                                      {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                      {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
                                      {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}};

typedef struct angle {
    unsigned quarters;
    wide rest;
} angle;

/* The 32 digits of 2 / pi that follow the first `skipped`. */
static uint64_t digits_after(int skipped) {
    int at = skipped + 96;
    return (uint32_t)(((uint64_t)TWO_OVER_PI[at / 32] << 32 | TWO_OVER_PI[at / 32 + 1]) >> (32 - at % 32));
}

/* Multiplies by 2 / pi in whole numbers, skipping the digits that would give only whole turns. */
static angle reduce_vast(double x) {
    enum { WORDS = 7 }; /* one before the point */
    int exponent;
    uint64_t mantissa = (uint64_t)(fraction_of(x, &exponent) * 0x1p52);
    uint32_t product[WORDS] = {0};
    for (int half = 0; half < 2; half++) {
        uint64_t factor = (uint32_t)(mantissa >> 32 * half), carry = 0;
        for (int word = WORDS - 1; word >= half; word--) {
            carry += factor * digits_after(exponent - 52 + 32 * (word - 1)) + product[word - half];
            product[word - half] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    bool past_half = product[1] >> 31;
    wide part = widen(0);
    for (int word = WORDS - 1; word > 0; word--)
        part = wide_add(part, widen((past_half ? ~product[word] : product[word]) * two_to(-32 * word)));
    return (angle){product[0] + past_half, wide_multiply(past_half ? wide_negate(part) : part, HALF_PI)};
}

static angle reduce(double x) {
    if (x > 0x1p20)
        return reduce_vast(x);
    double quarters = nearest_whole(x * (1 / HALF_PI.high));
    wide rest = exact_sum(x - quarters * HALF_PI_PARTS[0], -quarters * HALF_PI_PARTS[1]);
    rest = wide_add(rest, (wide){-quarters * HALF_PI_PARTS[2], -quarters * HALF_PI_PARTS[3]});
    return (angle){(unsigned)quarters, rest};
}

static wide small_sin(wide x) {
    static const double from_cube[] = {-1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
                                       -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
    double square = x.high * x.high;
    double tail = x.high * square * polynomial(square, from_cube, TLB_COUNT_OF(from_cube));
    return ordered_sum(x.high, tail + x.low * (1 - square / 2));
}

static wide small_cos(wide x) {
    static const double from_fourth[] = {1.0 / 24,        -1.0 / 720,         1.0 / 40320,         -1.0 / 3628800,
                                         1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000};
    wide square = exact_product(x.high, x.high), head = ordered_sum(1, -square.high / 2);
    double tail = square.high * square.high * polynomial(square.high, from_fourth, TLB_COUNT_OF(from_fourth));
    return ordered_sum(head.high, head.low + (tail - square.low / 2 - x.high * x.low));
}

static wide sin_of(angle x, unsigned more_quarters) {
    unsigned quarters = x.quarters + more_quarters;
    wide size = quarters & 1 ? small_cos(x.rest) : small_sin(x.rest);
    return quarters & 2 ? wide_negate(size) : size;
}

double tlb_sin(double radians) {
    return isfinite(radians) ? with_sign_of(radians, sin_of(reduce(magnitude(radians)), 0).high) : NAN;
}

double tlb_cos(double radians) {
    return isfinite(radians) ? sin_of(reduce(magnitude(radians)), 1).high : NAN;
}

double tlb_tan(double radians) {
    if (!isfinite(radians))
        return NAN;
    angle x = reduce(magnitude(radians));
    return with_sign_of(radians, wide_divide(sin_of(x, 0), sin_of(x, 1)).high);
}

/* For 0..1. */
static wide arc_of_slope(wide slope) {
    static const double from_cube[] = {-1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13, -1.0 / 15};
    double eighths = nearest_whole(slope.high * 8);
    wide known = widen(eighths / 8);
    wide rest = wide_divide(wide_subtract(slope, known), wide_add(widen(1), wide_multiply(slope, known)));
    double square = rest.high * rest.high;
    rest.low += rest.high * square * polynomial(square, from_cube, TLB_COUNT_OF(from_cube));
    return wide_add(ARC_OF_EIGHTHS[(int)eighths], rest);
}

/* The angle of a point above the axis. Its distances are of moderate size, and not both 0. */
static double arc_of_point(wide up, wide across, bool leftward) {
    wide arc = up.high > across.high ? wide_subtract(HALF_PI, arc_of_slope(wide_divide(across, up)))
                                     : arc_of_slope(wide_divide(up, across));
    return leftward ? wide_subtract(wide_add(HALF_PI, HALF_PI), arc).high : arc.high;
}

double tlb_atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return NAN;
    double up = magnitude(y), across = magnitude(x);
    if (up == 0) {
        across = 1;
    } else if (isinf(up) || isinf(across)) {
        up = isinf(up) ? 1 : 0;
        across = isinf(across) ? 1 : 0;
    }
    if (x > 0 && up / across < 0x1p-60)
        return with_sign_of(y, up / across);
    int exponent;
    fraction_of(up > across ? up : across, &exponent);
    wide scaled_up = widen(times_two_to(up, -exponent)), scaled_across = widen(times_two_to(across, -exponent));
    return with_sign_of(y, arc_of_point(scaled_up, scaled_across, signbit(x)));
}

/* The other side of a right triangle whose longest is 1. */
static wide other_side(double side) {
    wide square = wide_multiply(exact_sum(1, -side), exact_sum(1, side));
    double root = tlb_sqrt(square.high);
    return root > 0 ? ordered_sum(root, wide_subtract(square, exact_product(root, root)).high / (2 * root)) : widen(0);
}

double tlb_asin(double x) {
    return magnitude(x) <= 1 ? with_sign_of(x, arc_of_point(widen(magnitude(x)), other_side(x), false)) : NAN;
}

double tlb_acos(double x) {
    return magnitude(x) <= 1 ? arc_of_point(other_side(x), widen(magnitude(x)), x < 0) : NAN;
}
