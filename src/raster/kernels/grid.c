/* A tile grid, one row of cells at a time. */
#include "hard.h"

static void draw_strip(const tlb_canvas *canvas, const tlb_grid *grid, tlb_rect strip, int64_t world_x, int64_t world_y,
                       const tlb_palette *palette) {
    if (grid->has_backdrop)
        TLB_KERNEL(tlb_set_area)(canvas, strip, grid->backdrop);
    int64_t row = tlb_floor_div(world_y, grid->cell_height), column = tlb_floor_div(world_x, grid->cell_width);
    int32_t x = strip.x - (int32_t)(world_x - column * grid->cell_width),
            y = strip.y - (int32_t)(world_y - row * grid->cell_height);
    if (grid->wrap_y)
        row = tlb_floor_mod(row, grid->rows);
    if (row < 0 || row >= grid->rows)
        return;
    for (; x < strip.x + strip.width; x += grid->cell_width, column++) {
        if (grid->wrap_x && (column < 0 || column >= grid->columns))
            column = tlb_floor_mod(column, grid->columns);
        if (column < 0 || column >= grid->columns)
            continue;
        tlb_cell cell = grid->cells[row * grid->columns + column];
        tlb_flags flags = TLB_CELL_FLAGS(cell);
        uint32_t tile = TLB_CELL_TILE(cell);
        if (!tile || tile >= grid->tileset.count || !grid->tileset.tiles[tile] ||
            grid->choice == (flags & TLB_FRONT ? TLB_BACK_CELLS : TLB_FRONT_CELLS))
            continue;
        tlb_rect clip = tlb_rect_intersect(strip, (tlb_rect){x, y, grid->cell_width, grid->cell_height});
        TLB_KERNEL(tlb_draw_bitmap)
        (canvas, clip, grid->tileset.tiles[tile], x, y, flags, tlb_list_palette(canvas->list, flags, palette),
         &grid->paint);
    }
}

void TLB_KERNEL(tlb_draw_grid)(const tlb_canvas *canvas, const void *params, size_t size) {
    (void)size;
    const tlb_grid *grid = params;
    tlb_rect strip = canvas->clip;
    for (int32_t end = strip.y + strip.height; strip.y < end; strip.y += strip.height) {
        bool has_line = grid->lines && strip.y < grid->line_count;
        tlb_line line = has_line ? grid->lines[strip.y] : (tlb_line){0};
        int64_t world_y = (int64_t)grid->scroll_y + line.scroll_y + strip.y;
        strip.height =
            has_line ? 1
                     : tlb_min(end - strip.y, grid->cell_height - (int32_t)tlb_floor_mod(world_y, grid->cell_height));
        draw_strip(canvas, grid, strip, (int64_t)grid->scroll_x + line.scroll_x + strip.x, world_y,
                   line.palette ? line.palette : grid->palette);
    }
}
