#include "tilebeam/triangles.h"

#include <string.h>

_Static_assert(sizeof(tlb_vertex) == 40, "the vertex is 40 bytes");

tlb_half tlb_half_from_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint32_t sign = bits >> 16 & 0x8000;
    bits &= 0x7FFFFFFF;
    if (bits >= 0x477FE000)
        return (tlb_half)(bits > 0x7F800000 ? 0 : sign | 0x7BFF);
    if (bits >= 0x38800000)
        return (tlb_half)(sign | (bits - 0x38000000 + 0xFFF + (bits >> 13 & 1)) >> 13);
    /* Floats near a half are 2^-24 apart, as the smallest halves are, so the sum does the rounding. */
    float sum = (sign ? -value : value) + 0.5f;
    memcpy(&bits, &sum, sizeof bits);
    return (tlb_half)(sign | (bits - 0x3F000000));
}

float tlb_half_to_float(tlb_half half) {
    uint32_t bits = ((uint32_t)(half & 0x7FFF) << 13) + 0x38000000;
    float value;
    memcpy(&value, &bits, sizeof value);
    if (!(half & 0x7C00))
        value = (float)(half & 0x3FF) * 0x1p-24f;
    return half & 0x8000 ? -value : value;
}
