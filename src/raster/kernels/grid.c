/* A tile grid, cut into strips. */
#include "strip.h"

/* Under this many lines, drawing each by itself is as quick as laying the cells out once. */
enum { WORTH_STAGING = 4 };

static tlb_line line_at(const tlb_grid *grid, int32_t y) {
    return grid->lines && y < grid->line_count ? grid->lines[y] : (tlb_line){0};
}

/* Lines that show one row of cells in one palette, each at its own scroll. */
typedef struct line_run {
    int32_t height, level_height; /* all of them, and the leading ones that scroll as the first does */
    int32_t least_x, most_x;
} line_run;

static line_run run_at(const tlb_grid *grid, int32_t y, int32_t most_lines, int32_t most_spread) {
    const tlb_line first = line_at(grid, y);
    line_run run = {1, 1, first.scroll_x, first.scroll_x};
    if (!grid->lines || y >= grid->line_count)
        return (line_run){most_lines, most_lines, 0, 0};
    for (; run.height < most_lines && y + run.height < grid->line_count; run.height++) {
        const tlb_line *line = &grid->lines[y + run.height];
        int32_t least = tlb_min(run.least_x, line->scroll_x), most = tlb_max(run.most_x, line->scroll_x);
        if (line->scroll_y != first.scroll_y || line->palette != first.palette || (int64_t)most - least > most_spread)
            break;
        run.least_x = least;
        run.most_x = most;
        run.level_height += least == most;
    }
    return run;
}

TLB_INLINE bool stage_cells(const strip *on, const tlb_cell *row, int64_t column, int32_t count, uint8_t *stage,
                            ptrdiff_t stage_stride, uint32_t *key, bool *opaque, size_t row_bytes) {
    const tlb_grid *grid = on->grid;
    const tlb_tileset tileset = grid->tileset;
    const ptrdiff_t tile_height = grid->cell_height, top = on->top, height = on->area.height;
    const int64_t columns = grid->columns;
    const uint32_t shape = on->shape;
    const bool wraps = grid->wrap_x;
    vec holes[(128 + VEC_BYTES - 1) / VEC_BYTES];
    for (size_t i = 0; i < TLB_COUNT_OF(holes); i++)
        holes[i] = vec_splat(*key * key_repeats(on->canvas->format), 4);
    /* An empty cell is a tile of holes, so that there is nothing to branch on. */
    const tlb_bitmap nothing = {(const uint8_t *)holes, .hard_shape = shape, .cache_key = (uint16_t)*key};
    bool all_opaque = true;
    for (int32_t i = 0; i < count; i++, column++) {
        column = wraps && column == columns ? 0 : column;
        tlb_cell cell = (uint64_t)column < (uint64_t)columns ? row[column] : 0;
        const tlb_bitmap *choices[2] = {&nothing,
                                        tileset.tiles[TLB_CELL_TILE(cell) < tileset.count ? TLB_CELL_TILE(cell) : 0]};
        ptrdiff_t shown = (TLB_CELL_TILE(cell) - 1 < tileset.count - 1) & (choices[1] != NULL), stride;
        const tlb_bitmap *bitmap = choices[shown];
        if (!is_hard(bitmap, cell, shape) || bitmap->cache_key != *key)
            return false;
        all_opaque &= bitmap->coverage == TLB_OPAQUE;
        const uint8_t *from =
            cached_row(bitmap, TLB_CELL_FLAGS(cell), (ptrdiff_t)row_bytes & -shown, tile_height, top, &stride);
        hard_block(stage + (size_t)i * row_bytes, stage_stride, from, stride, row_bytes, height,
                   &(hard){.op = HARD_COPY});
    }
    *opaque = all_opaque;
    return true;
}

/* Lays a row of cells out once, in scratch, and draws each line from there. False if its tiles do not allow that. */
static bool draw_staged(const strip *on, const tlb_cell *row, line_run run) {
    const tlb_canvas *canvas = on->canvas;
    const tlb_grid *grid = on->grid;
    const int32_t width = grid->cell_width, bytes = on->pixel_bytes;
    int64_t world_x = (int64_t)grid->scroll_x + run.least_x + on->area.x, column = cells_in(world_x, width);
    int32_t lead = (int32_t)(world_x - column * width);
    int32_t count = (int32_t)cells_in(lead + (run.most_x - run.least_x) + on->area.width + width - 1, width);
    ptrdiff_t stride = (count * width * bytes + 63) & ~63;
    const tlb_bitmap *typical = grid->tileset.tiles[1];
    if (!row || !on->run || on->palette || grid->choice != TLB_ALL_CELLS || !typical ||
        (size_t)(stride * run.height) > canvas->scratch_size)
        return false;
    column = grid->wrap_x ? tlb_floor_mod(column, grid->columns) : column;
    uint32_t key = typical->cache_key;
    bool opaque, staged = false;
#define TLB_STAGE(row_bytes)                                                                                           \
    if (width * bytes == (row_bytes))                                                                                  \
    staged = stage_cells(on, row, column, count, canvas->scratch, stride, &key, &opaque, row_bytes)
    TLB_STAGE(8);
    TLB_STAGE(16);
    TLB_STAGE(32);
    TLB_STAGE(64);
    TLB_STAGE(128);
    if (!staged)
        return false;
    bool copies = opaque && grid->paint.blend == TLB_BLEND_NONE;
    if (grid->has_backdrop && !copies)
        TLB_KERNEL(tlb_set_area)(canvas, on->area, grid->backdrop);
    hard_loop *loop = copies ? TLB_KERNEL(tlb_hard_copy) : on->loop;
    for (int32_t y = 0; y < run.height; y++) {
        const uint8_t *from =
            canvas->scratch + y * stride + (lead + (grid->lines[on->area.y + y].scroll_x - run.least_x)) * bytes;
        loop(tlb_canvas_at(canvas, on->area.x, on->area.y + y), 0, from, 0, (size_t)(on->area.width * bytes), 1,
             key * key_repeats(canvas->format), (tlb_blend)grid->paint.blend);
    }
    return true;
}

void TLB_KERNEL(tlb_draw_grid)(const tlb_canvas *canvas, const void *params, size_t size) {
    (void)size;
    const tlb_grid *grid = params;
    strip on = TLB_KERNEL(tlb_strip_of)(canvas, grid);
    bool may_stage = VEC_BYTES > 4;
    for (int32_t end = on.area.y + on.area.height; on.area.y < end; on.area.y += on.area.height) {
        tlb_line line = line_at(grid, on.area.y);
        int64_t world_y = (int64_t)grid->scroll_y + line.scroll_y + on.area.y,
                row = cells_in(world_y, grid->cell_height);
        if (on.top != world_y - row * grid->cell_height)
            set_top(&on, (int32_t)(world_y - row * grid->cell_height));
        on.palette = line.palette ? line.palette : grid->palette;
        if (grid->wrap_y && (row < 0 || row >= grid->rows))
            row = tlb_floor_mod(row, grid->rows);
        const tlb_cell *cells = row >= 0 && row < grid->rows ? grid->cells + row * grid->columns : NULL;

        line_run run = run_at(grid, on.area.y, tlb_min(end - on.area.y, grid->cell_height - on.top),
                              may_stage ? on.area.width : 0);
        on.area.height = run.height;
        if (may_stage && run.height >= WORTH_STAGING * run.level_height) {
            if (draw_staged(&on, cells, run))
                continue;
            may_stage = !cells;
        }
        on.area.height = run.level_height;
        TLB_KERNEL(tlb_draw_strip)(&on, cells, (int64_t)grid->scroll_x + line.scroll_x + on.area.x);
    }
}
