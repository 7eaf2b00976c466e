#ifndef TLB_TEXELS_H
#define TLB_TEXELS_H

#include "real.h"

/* Where one number of a `coord` lies on a side of `size` texels. It snaps, so that 0.333 of 96 texels is 32. */
static inline double tlb_texel_edge(double part, int32_t size) {
    double texels = part * size, whole = (double)tlb_round_nearest(texels);
    return tlb_magnitude(texels - whole) < 0.05 ? whole : texels;
}

#endif
