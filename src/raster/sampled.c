#include "sampled_kind.h"

TLB_DECLARE_KERNELS(tlb_draw_fn, tlb_draw_sampled_grid);
const tlb_command_kind tlb_sampled_grid_kind = {"sampled grid", TLB_KERNELS(tlb_draw_sampled_grid)};

static bool is_between(int64_t value, int64_t low, int64_t high) {
    return value >= low && value <= high;
}

static bool is_axis(int32_t cells, int32_t cell_size, int32_t mosaic) {
    return is_between(cell_size, 1, TLB_MAX_SIZE) && is_between((int64_t)cells * cell_size, 1, TLB_MAX_SAMPLED_SIZE) &&
           is_between(mosaic, 0, TLB_MAX_MOSAIC);
}

static bool is_drawable(const tlb_sampled_grid *sampled) {
    const tlb_grid *grid = &sampled->grid;
    const tlb_displacement *displacement = &sampled->displacement;
    if (displacement->offsets &&
        !(is_between(displacement->width, 1, TLB_MAX_SIZE) && is_between(displacement->height, 1, TLB_MAX_SIZE)))
        return false;
    /* The kernel's offsets into the cells are 32 bits. */
    return grid->cells && grid->tileset.count > 1 && (int64_t)grid->columns * grid->rows <= 1 << 30 &&
           is_axis(grid->columns, grid->cell_width, sampled->mosaic_width) &&
           is_axis(grid->rows, grid->cell_height, sampled->mosaic_height);
}

void tlb_list_sampled_grid(tlb_list *list, const tlb_sampled_grid *sampled, tlb_rect clip) {
    if (!is_drawable(sampled)) {
        if (sampled->grid.has_backdrop)
            tlb_list_set(list, clip, sampled->grid.backdrop);
        return;
    }
    tlb_sampled_grid *params = tlb_list_add(list, &tlb_sampled_grid_kind, clip, sizeof *params);
    if (!params)
        return;
    *params = *sampled;
    params->mosaic_width = tlb_max(sampled->mosaic_width, 1);
    params->mosaic_height = tlb_max(sampled->mosaic_height, 1);
}
