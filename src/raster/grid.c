#include "kinds.h"

TLB_DECLARE_KERNELS(tlb_draw_fn, tlb_draw_grid);
const tlb_command_kind tlb_grid_kind = {"grid", TLB_KERNELS(tlb_draw_grid)};

static bool is_size(int32_t pixels) {
    return pixels >= 1 && pixels <= TLB_MAX_SIZE;
}

void tlb_list_grid(tlb_list *list, const tlb_grid *grid, tlb_rect clip) {
    if (!grid->cells || grid->columns < 1 || grid->rows < 1 || !is_size(grid->cell_width) ||
        !is_size(grid->cell_height) || grid->tileset.count < 2) {
        if (grid->has_backdrop)
            tlb_list_set(list, clip, grid->backdrop);
        return;
    }
    tlb_grid *params = tlb_list_add(list, &tlb_grid_kind, clip, sizeof *params);
    if (!params)
        return;
    *params = *grid;
    params->tileset.count = (uint32_t)tlb_clamp(grid->tileset.count, 0, TLB_MAX_TILE + 1);
}
