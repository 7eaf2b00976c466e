/* Two octagons for a bitmap: one around all that it shows, and one inside which it is opaque. A rotated sprite samples
 * only the first, and hides what lies under the second. */
#ifndef TLB_HULL_H
#define TLB_HULL_H

#include "tilebeam/bank.h"

/* An octagon is a range for each of u, v, u + v and u - v. */
enum { TLB_HULL_SIDES = 4 };

/* In half texels, and of texels' centres: that of texel (0, 0) is (1, 1). Empty where low > high. */
typedef struct tlb_octagon {
    int32_t low[TLB_HULL_SIDES], high[TLB_HULL_SIDES];
} tlb_octagon;

typedef struct tlb_hull {
    tlb_octagon shown, opaque;
} tlb_hull;

/* A premultiplied cache has its hull this far before it. */
#define TLB_HULL_ROOM 64

/* Of packed, premultiplied pixels. */
tlb_hull tlb_hull_of(const uint32_t *argb, int32_t width, int32_t height);
/* The cache's, or else one that takes the bitmap as a plain rectangle. */
tlb_hull tlb_bitmap_hull(const tlb_bitmap *bitmap);

#endif
