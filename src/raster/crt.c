#include "tilebeam/crt.h"

#include "crt_kind.h"

TLB_DECLARE_KERNELS(tlb_draw_fn, tlb_draw_crt);
const tlb_command_kind tlb_crt_kind = {"crt", TLB_KERNELS(tlb_draw_crt)};

void tlb_list_crt(tlb_list *list, const tlb_image *picture, tlb_rect area) {
    if (!picture->pixels || picture->width < 1 || picture->height < 1 || picture->width > TLB_MAX_SIZE ||
        picture->height > TLB_MAX_SIZE || (picture->format == TLB_INDEX8 && !picture->palette))
        return;
    tlb_crt *params = tlb_list_add(list, &tlb_crt_kind, area, sizeof *params);
    if (params)
        *params = (tlb_crt){*picture, area};
}
