#include "resolve.h"

TLB_DECLARE_KERNELS(tlb_draw_fn, tlb_draw_resolve);
const tlb_command_kind tlb_resolve_kind = {"resolve", TLB_KERNELS(tlb_draw_resolve)};

void tlb_list_resolve(tlb_list *list, const tlb_resolve *resolve, tlb_rect clip) {
    list->overflowed |= resolve->background->overflowed || resolve->sprites->overflowed;
    tlb_resolve *params = tlb_list_add(list, &tlb_resolve_kind, clip, sizeof *params);
    if (params)
        *params = *resolve;
}
