#include "kinds.h"

TLB_DECLARE_KERNELS(tlb_draw_fn, tlb_draw_blits);
TLB_DECLARE_KERNELS(tlb_bitmap_fn, tlb_draw_bitmap);
const tlb_command_kind tlb_blit_kind = {"blit", TLB_KERNELS(tlb_draw_blits)};
tlb_bitmap_fn *const tlb_draw_bitmap[TLB_ISA_COUNT] = TLB_KERNELS(tlb_draw_bitmap);

TLB_APART void tlb_list_blit_anew(tlb_list *list, tlb_blit blit) {
    tlb_blit *item = tlb_list_open(list, &tlb_blit_kind, sizeof blit);
    if (item)
        *item = blit;
}

void tlb_list_blit(tlb_list *list, const tlb_bitmap *bitmap, int32_t x, int32_t y, tlb_flags flags) {
    tlb_list_blit_inline(list, bitmap, x, y, flags);
}
