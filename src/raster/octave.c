#include "octave.h"

TLB_DECLARE_KERNELS(tlb_draw_fn, tlb_draw_halved);
TLB_DECLARE_KERNELS(tlb_draw_fn, tlb_draw_doubled);
const tlb_command_kind tlb_halve_kind = {"halve", TLB_KERNELS(tlb_draw_halved)};
const tlb_command_kind tlb_double_kind = {"double", TLB_KERNELS(tlb_draw_doubled)};

static void list_octave(tlb_list *list, const tlb_command_kind *kind, int32_t width, int32_t height,
                        tlb_octave octave) {
    tlb_octave *params = tlb_list_add(list, kind, (tlb_rect){0, 0, width, height}, sizeof *params);
    if (params)
        *params = octave;
}

void tlb_list_halved(tlb_list *list, const tlb_image *picture, uint8_t threshold, uint8_t strength) {
    list_octave(list, &tlb_halve_kind, (picture->width + 1) / 2, (picture->height + 1) / 2,
                (tlb_octave){*picture, threshold, strength});
}

void tlb_list_doubled(tlb_list *list, const tlb_image *picture) {
    list_octave(list, &tlb_double_kind, picture->width * 2, picture->height * 2, (tlb_octave){.picture = *picture});
}
