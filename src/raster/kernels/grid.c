/* A tile grid, cut into panels wherever it wraps or its lines scroll differently. */
#include "panel.h"
#include "wave.h"

static void set_backdrop(const tlb_canvas *canvas, const tlb_grid *grid, tlb_rect area) {
    if (grid->has_backdrop)
        set_area(canvas, area, grid->backdrop);
}

/* The part of one axis that starts at a pixel of the grid, and lies all inside the grid or all outside. */
typedef struct stretch {
    int32_t length;
    int32_t cell, offset; /* the first cell, or -1 outside, and how far into it the stretch starts */
} stretch;

static stretch stretch_at(int64_t pixel, int32_t most, int32_t cells, int32_t cell_size, bool wraps) {
    const int64_t extent = (int64_t)cells * cell_size;
    if (wraps && (pixel < 0 || pixel >= extent))
        pixel = tlb_floor_mod(pixel, extent);
    if (pixel < 0 || pixel >= extent)
        return (stretch){pixel < 0 ? (int32_t)tlb_clamp(-pixel, 0, most) : most, -1, 0};
    const int64_t cell = cells_in(pixel, cell_size);
    return (stretch){(int32_t)tlb_clamp(extent - pixel, 0, most), (int32_t)cell, (int32_t)(pixel - cell * cell_size)};
}

/* Lines that show rows of the grid at one scroll. `on` has their place and their first row. */
static void draw_across(panel on, int64_t scroll_x) {
    const tlb_grid *grid = on.grid;
    const tlb_cell *row = on.cells;
    for (int32_t right = on.area.x + on.area.width; on.area.x < right; on.area.x += on.area.width) {
        stretch across =
            stretch_at(scroll_x + on.area.x, right - on.area.x, grid->columns, grid->cell_width, grid->wrap_x);
        on.area.width = across.length;
        if (across.cell < 0) {
            set_backdrop(on.canvas, grid, on.area);
            continue;
        }
        on.left = across.offset;
        on.columns = (int32_t)cells_in(on.left + on.area.width + grid->cell_width - 1, grid->cell_width);
        on.cells = row + across.cell;
        TLB_KERNEL(tlb_draw_panel)(&on);
    }
}

/* How many lines from `y` on, up to `most`, change the grid in the same way. */
static int32_t level_lines(const tlb_grid *grid, int32_t y, int32_t most) {
    const tlb_line *lines = grid->lines + y;
    int32_t count = 1;
    while (count < tlb_min(most, grid->line_count - y) && lines[count].scroll_x == lines->scroll_x &&
           lines[count].scroll_y == lines->scroll_y && lines[count].palette == lines->palette)
        count++;
    return count;
}

void TLB_KERNEL(tlb_draw_grid)(const tlb_canvas *canvas, const void *params, size_t size) {
    (void)size;
    const tlb_grid *grid = params;
    panel on = {canvas, grid, .area = canvas->clip};
    bool may_wave = VEC_BYTES > 4;
    for (int32_t end = on.area.y + on.area.height; on.area.y < end; on.area.y += on.area.height) {
        const bool has_line = grid->lines && on.area.y < grid->line_count;
        const tlb_line line = has_line ? grid->lines[on.area.y] : (tlb_line){0};
        const int32_t most = has_line ? level_lines(grid, on.area.y, end - on.area.y) : end - on.area.y;
        stretch down = stretch_at((int64_t)grid->scroll_y + line.scroll_y + on.area.y, most, grid->rows,
                                  grid->cell_height, grid->wrap_y);
        on.area.height = down.length;
        if (down.cell < 0) {
            set_backdrop(canvas, grid, on.area);
            continue;
        }
        on.cells = grid->cells + (ptrdiff_t)down.cell * grid->columns;
        on.top = down.offset;
        on.palette = line.palette ? line.palette : grid->palette;
        int32_t waved = VEC_BYTES > 4 && may_wave && has_line ? TLB_KERNEL(tlb_draw_wave)(&on, end) : 0;
        may_wave &= waved >= 0;
        if (waved > 0)
            on.area.height = waved;
        else
            draw_across(on, (int64_t)grid->scroll_x + line.scroll_x);
    }
}
