#ifndef TLB_SHAPE_KINDS_H
#define TLB_SHAPE_KINDS_H

#include "kinds.h"

/* One tlb_stroke. */
extern const tlb_command_kind tlb_stroke_kind;
typedef struct tlb_stroke {
    tlb_fill fill;
    int32_t x, y;         /* the upper end */
    int32_t across, down; /* to the other end */
} tlb_stroke;

/* One tlb_ring. */
extern const tlb_command_kind tlb_ring_kind;
typedef struct tlb_ring {
    tlb_fill fill;
    int32_t x, y, radius, hole;
} tlb_ring;

#endif
