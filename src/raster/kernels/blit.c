/* A run of sprites. */
#include "hard.h"

void TLB_KERNEL(tlb_draw_blits)(const tlb_canvas *canvas, const void *params, size_t size) {
    const tlb_blit *blit = params, *end = blit + size / sizeof *blit;
    for (; blit < end; blit++) {
        tlb_paint paint = {.blend = (uint8_t)TLB_BLEND_OF(blit->flags)};
        TLB_KERNEL(tlb_draw_bitmap)
        (canvas, canvas->clip, blit->bitmap, blit->x, blit->y, blit->flags,
         tlb_list_palette(canvas->list, blit->flags, NULL), &paint);
    }
}
