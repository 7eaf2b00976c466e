/* Outlines, lines and circles of one colour, painted as tlb_list_fill paints a rectangle. No pixel is painted twice,
 * so a shape can be translucent. One with a coordinate or a radius past 2^29 draws nothing. */
#ifndef TILEBEAM_SHAPES_H
#define TILEBEAM_SHAPES_H

#include "tilebeam/list.h"

TLB_BEGIN_DECLS

/* The outermost pixels of `area`. */
void tlb_list_rect_outline(tlb_list *list, tlb_rect area, tlb_color color, tlb_blend blend);
/* Both ends included: the nearest pixel at each step of the longer axis. The order of the ends does not matter. */
void tlb_list_line(tlb_list *list, int32_t x0, int32_t y0, int32_t x1, int32_t y1, tlb_color color, tlb_blend blend);
/* The pixels within radius + 1/2 of pixel (x, y) ... */
void tlb_list_circle(tlb_list *list, int32_t x, int32_t y, int32_t radius, tlb_color color, tlb_blend blend);
/* ... without those of the circle of radius `hole`. A hole of radius - 1 leaves an outline. */
void tlb_list_ring(tlb_list *list, int32_t x, int32_t y, int32_t radius, int32_t hole, tlb_color color,
                   tlb_blend blend);
/* How far a circle reaches to either side, `rows` above or under its centre. -1 if it misses that row. */
int32_t tlb_circle_reach(int32_t radius, int64_t rows);

TLB_END_DECLS
#endif
