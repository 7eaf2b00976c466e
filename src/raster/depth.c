#include "triangle.h"

static void draw_depth(const tlb_canvas *canvas, const void *params, size_t size) {
    (void)size;
    const tlb_rect area = canvas->clip;
    const float depth = *(const float *)params;
    for (int32_t y = area.y; canvas->depth && y < area.y + area.height; y++) {
        float *row = tlb_depth_at(canvas, area.x, y);
        for (int32_t x = 0; x < area.width; x++)
            row[x] = depth;
    }
}

const tlb_command_kind tlb_depth_kind = {"depth", {[TLB_ISA_BEST] = draw_depth}};

void tlb_list_set_depth(tlb_list *list, tlb_rect area, float depth) {
    float *params = tlb_list_add(list, &tlb_depth_kind, area, sizeof *params);
    if (params)
        *params = depth;
}
