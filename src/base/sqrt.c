/* Newton's method comes within a unit or two, and whole numbers settle the last bit. */
#include "tilebeam/math.h"
#include "wide.h"

double tlb_sqrt(double x) {
    if (!(x > 0) || isinf(x))
        return x < 0 ? NAN : x;
    int exponent;
    double fraction = fraction_of(x, &exponent);
    if (exponent & 1) {
        fraction *= 2;
        exponent--;
    }
    double guess = (fraction + 2.125) * (1.0 / 3);
    for (int step = 0; step < 4; step++)
        guess = 0.5 * (guess + fraction / guess);
    /* The square has 106 bits, but it is so near the target that the low 64 give the whole difference. */
    int64_t root = (int64_t)(guess * 0x1p52);
    int64_t rest = (int64_t)(((uint64_t)(fraction * 0x1p52) << 52) - (uint64_t)root * (uint64_t)root);
    for (; rest > root; root++)
        rest -= 2 * root + 1;
    for (; rest <= -root; root--)
        rest += 2 * root - 1;
    return (double)root * two_to(exponent / 2 - 52);
}
