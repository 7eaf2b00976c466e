#ifndef TLB_TURN_H
#define TLB_TURN_H

#include "real.h"
#include "tilebeam/math.h"

/* Both at once, and only as exact as a float needs, which is several times as fast as tlb_cos and tlb_sin. Like those,
 * it gives the same bits on every machine. */
static inline void tlb_turn(float radians, float *cosine, float *sine) {
    if (!(radians > -0x1p20f && radians < 0x1p20f)) {
        *cosine = (float)tlb_cos(radians);
        *sine = (float)tlb_sin(radians);
        return;
    }
    /* Moved above 0, where cutting rounds down. The first part of pi / 2 is short, so its multiples are exact. */
    const int32_t quarters = (int32_t)(radians * (2 / TLB_PI) + (0x1p20 + 0.5)) - (1 << 20);
    const double x = radians - quarters * 0x1.921fb544p+0 - quarters * 0x1.0b4611a626331p-34, x2 = x * x, x4 = x2 * x2;
    const float s = (float)(x + x * x2 * (-1.0 / 6 + x2 * (1.0 / 120) + x4 * (-1.0 / 5040 + x2 * (1.0 / 362880))));
    const float c =
        (float)(1 - x2 * 0.5 + x4 * (1.0 / 24 - x2 * (1.0 / 720) + x4 * (1.0 / 40320 - x2 * (1.0 / 3628800))));
    /* A table, since the quarter cannot be predicted. */
    const float round[4] = {s, c, -s, -c};
    *sine = round[(uint32_t)quarters & 3];
    *cosine = round[(uint32_t)(quarters + 1) & 3];
}

#endif
