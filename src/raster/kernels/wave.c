/* Lines that each have their own scroll. Their row of cells is laid out once, in scratch, and each is drawn from there.
 */
#include "wave.h"

/* Laying out costs about as much as this many panels. */
enum { WORTH_PANELS = 3, WORD_CELLS = 64 };

typedef struct wave {
    int32_t height, least_x, most_x;
} wave;

static wave wave_at(const panel *on, int32_t end) {
    const tlb_line *lines = on->grid->lines + on->area.y;
    const int32_t most = tlb_min(tlb_min(end, on->grid->line_count) - on->area.y, on->grid->cell_height - on->top);
    wave run = {1, lines->scroll_x, lines->scroll_x};
    for (; run.height < most; run.height++) {
        const tlb_line *line = &lines[run.height];
        int32_t least_x = tlb_min(run.least_x, line->scroll_x), most_x = tlb_max(run.most_x, line->scroll_x);
        if (line->scroll_y != lines->scroll_y || line->palette != lines->palette ||
            (int64_t)most_x - least_x > on->area.width)
            break;
        run.least_x = least_x;
        run.most_x = most_x;
    }
    return run;
}

typedef struct layout {
    uint8_t *pixels;
    ptrdiff_t stride, height;
    int64_t column;
    int32_t count;
    uint32_t key; /* to fill 32 bits */
    bool opaque;
} layout;

/* False unless every tile is cached with the same key. Rows of holes come first, so that only tiles need choosing. */
TLB_INLINE bool lay_out(const panel *on, layout *stage, ptrdiff_t row_bytes) {
    const tlb_grid *grid = on->grid;
    const tlb_tileset tileset = grid->tileset;
    const uint32_t shape = tlb_hard_shape(grid->cell_width, grid->cell_height, tlb_format_bytes(on->canvas->format));
    const uint32_t repeats = key_repeats(on->canvas->format);
    const layout at = *stage;
    uint64_t filled = 0;
    tlb_cell cells[WORD_CELLS];
    int64_t column = at.column;
    for (int32_t i = 0; i < at.count; i++, column++) {
        column = grid->wrap_x && column == grid->columns ? 0 : column;
        cells[i] = (uint64_t)column < (uint64_t)grid->columns ? on->cells[column] : 0;
        filled |= (uint64_t)(TLB_CELL_TILE(cells[i]) != 0) << i;
    }
    bool opaque = filled == UINT64_MAX >> (64 - at.count);
    for (ptrdiff_t y = 0; !opaque && y < at.height; y++)
        for (ptrdiff_t x = 0; x < at.count * row_bytes; x += VEC_BYTES)
            vec_store(at.pixels + y * at.stride + x, vec_splat(at.key, 4), VEC_BYTES);
    for (; filled; filled &= filled - 1) {
        const tlb_cell cell = cells[lowest_bit(filled)];
        const tlb_bitmap *bitmap = tight_bitmap(tileset, cell, shape);
        if (!bitmap || bitmap->cache_key * repeats != at.key)
            return false;
        opaque &= bitmap->coverage == TLB_OPAQUE;
        ptrdiff_t stride;
        const uint8_t *from = cached_row(bitmap, TLB_CELL_FLAGS(cell), row_bytes, grid->cell_height, on->top, &stride);
        hard_block(at.pixels + lowest_bit(filled) * row_bytes, at.stride, from, stride, (size_t)row_bytes, at.height,
                   &(hard){.op = HARD_COPY});
    }
    stage->opaque &= opaque;
    return true;
}

static bool lay_out_all(const panel *on, layout *whole) {
    const ptrdiff_t row_bytes = on->grid->cell_width * tlb_format_bytes(on->canvas->format);
    layout part = *whole;
    bool done = true;
    for (int32_t first = 0; done && first < whole->count; first += WORD_CELLS) {
        part.pixels = whole->pixels + first * row_bytes;
        part.column = whole->column + first;
        if (on->grid->wrap_x && (part.column < 0 || part.column >= on->grid->columns))
            part.column = tlb_floor_mod(part.column, on->grid->columns);
        part.count = tlb_min(whole->count - first, WORD_CELLS);
        done = row_bytes == 8    ? lay_out(on, &part, 8)
               : row_bytes == 16 ? lay_out(on, &part, 16)
               : row_bytes == 32 ? lay_out(on, &part, 32)
               : row_bytes == 64 ? lay_out(on, &part, 64)
                                 : row_bytes == 128 && lay_out(on, &part, 128);
    }
    whole->opaque = part.opaque;
    return done;
}

int32_t TLB_KERNEL(tlb_draw_wave)(const panel *on, int32_t end) {
    const tlb_canvas *canvas = on->canvas;
    const tlb_grid *grid = on->grid;
    const wave run = wave_at(on, end);
    hard_loop *loop = tile_loop(canvas, grid, on->palette);
    if (!loop || run.height < WORTH_PANELS * on->area.height)
        return 0;
    const int32_t width = grid->cell_width, bytes = tlb_format_bytes(canvas->format);
    const int64_t world_x = (int64_t)grid->scroll_x + run.least_x + on->area.x, column = cells_in(world_x, width);
    const int32_t lead = (int32_t)(world_x - column * width);
    const int32_t count = (int32_t)cells_in(lead + (run.most_x - run.least_x) + on->area.width + width - 1, width);
    const tlb_bitmap *typical = grid->tileset.tiles[1];
    layout stage = {canvas->scratch,
                    (count * width * bytes + 63) & ~63,
                    run.height,
                    column,
                    count,
                    typical ? typical->cache_key * key_repeats(canvas->format) : 0,
                    true};
    if (grid->choice != TLB_ALL_CELLS || (size_t)(stage.stride * run.height) > canvas->scratch_size ||
        !lay_out_all(on, &stage))
        return -1;

    if (stage.opaque && grid->paint.blend == TLB_BLEND_NONE)
        loop = TLB_KERNEL(tlb_hard_copy);
    else if (grid->has_backdrop)
        set_area(canvas, (tlb_rect){on->area.x, on->area.y, on->area.width, run.height}, grid->backdrop);
    uint8_t *to = tlb_canvas_at(canvas, on->area.x, on->area.y);
    for (ptrdiff_t y = 0; y < run.height; y++) {
        const ptrdiff_t x = lead + (grid->lines[on->area.y + y].scroll_x - run.least_x);
        loop(to + y * canvas->stride, 0, stage.pixels + y * stage.stride + x * bytes, 0,
             (size_t)(on->area.width * bytes), 1, stage.key, (tlb_blend)grid->paint.blend);
    }
    return run.height;
}
