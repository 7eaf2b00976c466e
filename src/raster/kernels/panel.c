/* The cells of a panel, a row at a time. Stores are what limits it, so narrow tiles are joined into one store, and
 * cells are chosen in words of bits, which need none.
 *
 * A tile that the panel's edge cuts is moved inward whole, and read from as much further along its rows. What that
 * reads past them is masked or drawn over, and lies within the cache's padding. */
#include "panel.h"

/* One row of a panel's cells. */
typedef struct cell_row {
    const tlb_cell *cells;
    int32_t y, height, top;
} cell_row;

TLB_INLINE bool next_row(const panel *on, cell_row *row) {
    *row = row->cells ? (cell_row){row->cells, row->y + row->height, 0, 0} : (cell_row){NULL, on->area.y, 0, on->top};
    row->height = tlb_min(on->grid->cell_height - row->top, on->area.y + on->area.height - row->y);
    row->cells = row->cells ? row->cells + on->grid->columns : on->cells;
    return row->height > 0;
}

/* One bit for each cell, set where `cell & mask` is 0. */
TLB_INLINE uint64_t clear_bits(const tlb_cell *cells, int32_t count, tlb_cell mask) {
    uint64_t bits = 0;
    if (!VEC_ANY_PART && count < VEC_LANES) {
        for (int32_t i = 0; i < count; i++)
            bits |= (uint64_t) !(cells[i] & mask) << i;
        return bits;
    }
    for (int32_t i = 0; i < count; i += VEC_LANES) {
        int32_t at = VEC_ANY_PART ? i : tlb_min(i, count - VEC_LANES);
        vec some = vec_load(cells + at, VEC_ANY_PART ? 4 * (size_t)tlb_min(count - i, VEC_LANES) : VEC_BYTES);
        bits |= vec_equal_bits(some & mask, vec_splat(0, 4), 4) << at;
    }
    return bits;
}

/* Sets the backdrop from cell `first` on, and returns those of them that are to be drawn. */
TLB_INLINE uint64_t start_cells(const panel *on, const cell_row *row, int32_t first) {
    const tlb_grid *grid = on->grid;
    if (grid->has_backdrop) {
        int32_t done = tlb_max(first * grid->cell_width - on->left, 0);
        TLB_KERNEL(tlb_set_area)
        (on->canvas, (tlb_rect){on->area.x + done, row->y, on->area.width - done, row->height}, grid->backdrop);
    }
    uint64_t chosen =
        ~clear_bits(row->cells, on->columns, TLB_MAX_TILE) & UINT64_MAX >> (64 - on->columns) & UINT64_MAX << first;
    if (grid->choice != TLB_ALL_CELLS)
        chosen &= clear_bits(row->cells, on->columns, TLB_CELL(0, TLB_FRONT)) ^
                  (grid->choice == TLB_FRONT_CELLS ? UINT64_MAX : 0);
    return chosen;
}

static void draw_any(const panel *on, cell_row row, uint64_t chosen) {
    const tlb_grid *grid = on->grid;
    const tlb_canvas *canvas = on->canvas;
    const int32_t bytes = tlb_format_bytes(canvas->format), width = grid->cell_width;
    hard_loop *loop = tile_loop(canvas, grid, on->palette);
    for (; chosen; chosen &= chosen - 1) {
        const tlb_cell cell = row.cells[lowest_bit(chosen)];
        const tlb_flags flags = TLB_CELL_FLAGS(cell);
        const int32_t x = on->area.x - on->left + lowest_bit(chosen) * width, left = tlb_max(x, on->area.x);
        const tlb_rect clip = {left, row.y, tlb_min(x + width, on->area.x + on->area.width) - left, row.height};
        const tlb_bitmap *bitmap =
            loop ? tight_bitmap(grid->tileset, cell, tlb_hard_shape(width, grid->cell_height, bytes)) : NULL;
        if (bitmap) {
            ptrdiff_t stride;
            const uint8_t *from = cached_row(bitmap, flags, width * bytes, grid->cell_height, row.top, &stride);
            loop(tlb_canvas_at(canvas, left, row.y), canvas->stride, from + (left - x) * bytes, stride,
                 (size_t)(clip.width * bytes), row.height, bitmap->cache_key * key_repeats(canvas->format),
                 (tlb_blend)grid->paint.blend);
        } else if (TLB_CELL_TILE(cell) < grid->tileset.count && (bitmap = grid->tileset.tiles[TLB_CELL_TILE(cell)])) {
            TLB_KERNEL(tlb_draw_bitmap)
            (canvas, clip, bitmap, x, row.y - row.top, flags, tlb_list_palette(canvas->list, flags, on->palette),
             &grid->paint);
        }
    }
}

/* How many cells, from the first, will hide the backdrop. */
static int32_t count_opaque(const panel *on, const cell_row *row) {
    const tlb_grid *grid = on->grid;
    const tlb_paint *paint = &grid->paint;
    if (!grid->has_backdrop || grid->choice != TLB_ALL_CELLS || paint->blend != TLB_BLEND_NONE || paint->tinted)
        return 0;
    int32_t count = 0;
    for (; count < on->columns; count++) {
        uint32_t tile = row->cells[count] & TLB_CELL(TLB_MAX_TILE, TLB_FLIP_D);
        const tlb_bitmap *bitmap = tile < grid->tileset.count ? grid->tileset.tiles[tile] : NULL;
        if (!bitmap || bitmap->coverage != TLB_OPAQUE || !has_hard_copy(bitmap, tlb_format_bytes(on->canvas->format)) ||
            bitmap->image.width < grid->cell_width || bitmap->image.height < grid->cell_height)
            break;
    }
    return count;
}

static void draw_untuned(const panel *on) {
    for (cell_row row = {0}; next_row(on, &row);) {
        int32_t opaque = VEC_BYTES > 4 ? count_opaque(on, &row) : 0;
        uint64_t chosen = opaque ? UINT64_MAX >> (64 - opaque) : 0;
        draw_any(on, row, chosen | (opaque < on->columns ? start_cells(on, &row, opaque) : 0));
    }
}

#if VEC_BYTES > 4
/* What the tight loops need of a row. */
typedef struct tight_row {
    tlb_tileset tileset;
    uint32_t shape;
    const tlb_cell *cells;
    uint8_t *to; /* at the area's left edge */
    ptrdiff_t to_stride;
    ptrdiff_t left, last; /* in bytes: the panel's, and the last place where a whole tile fits */
    const flipped_row *flips;
} tight_row;

/* 128 set bytes among clear ones, for masks that start and end anywhere. */
#define SET_16 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255
static const uint8_t window[5 * 128] = {[2 * 128] = SET_16, SET_16, SET_16, SET_16, SET_16, SET_16, SET_16, SET_16};

TLB_INLINE uint64_t draw_keyed(tight_row row, uint64_t chosen, size_t lane, ptrdiff_t row_bytes, ptrdiff_t height,
                               hard_op op) {
    const ptrdiff_t piece = row_bytes < VEC_BYTES ? row_bytes : VEC_BYTES;
    uint64_t left_over = 0;
    for (; chosen; chosen &= chosen - 1) {
        const ptrdiff_t column = lowest_bit(chosen), x = column * row_bytes - row.left,
                        inward = tlb_clamp(x, 0, row.last) - x;
        const tlb_bitmap *bitmap = tight_bitmap(row.tileset, row.cells[column], row.shape);
        if (!bitmap) {
            left_over |= chosen & -chosen;
            continue;
        }
        const flipped_row flipped = row.flips[TLB_CELL_FLAGS(row.cells[column]) & 3];
        const hard how = {vec_splat(lane == 4 ? 0 : bitmap->cache_key, lane), lane, .op = op};
        for (ptrdiff_t at = 0; at < row_bytes; at += piece) {
            const uint8_t *inside = window + 2 * 128 + inward + at,
                          *from = bitmap->cache + flipped.offset + inward + at;
            const vec own = vec_load(inside, (size_t)piece) & vec_load(inside + 128 - row_bytes, (size_t)piece);
            uint8_t *to = row.to + x + inward + at;
#pragma GCC unroll 8
            for (ptrdiff_t y = 0; y < height; y++) {
                vec source = vec_load(from + y * flipped.stride, (size_t)piece);
                vec_store_unless(to + y * row.to_stride,
                                 hard_colors(to + y * row.to_stride, source, (size_t)piece, &how),
                                 (source ^ how.key) & own, vec_splat(0, 4), lane, (size_t)piece);
            }
        }
    }
    return left_over;
}

/* Copies `joined` cells with one store for each line. False, with nothing drawn, unless all are opaque. */
TLB_INLINE bool copy_group(tight_row row, ptrdiff_t column, ptrdiff_t joined, ptrdiff_t inward, ptrdiff_t row_bytes,
                           ptrdiff_t height) {
    const uint8_t *from[4];
    ptrdiff_t stride[4];
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < joined; i++) {
        const tlb_cell cell = row.cells[column + i];
        const tlb_bitmap *bitmap = tight_bitmap(row.tileset, cell, row.shape);
        if (!bitmap || bitmap->coverage != TLB_OPAQUE)
            return false;
        from[i] = bitmap->cache + row.flips[TLB_CELL_FLAGS(cell) & 3].offset + inward;
        stride[i] = row.flips[TLB_CELL_FLAGS(cell) & 3].stride;
    }
    uint8_t *to = row.to + (column * row_bytes - row.left + inward);
    if (joined == 1)
        hard_block(to, row.to_stride, from[0], stride[0], (size_t)row_bytes, height, &(hard){.op = HARD_COPY});
#pragma GCC unroll 8
    for (ptrdiff_t y = 0; joined > 1 && y < height; y++) {
        vec line = vec_load(from[0] + y * stride[0], (size_t)row_bytes);
#pragma GCC unroll 4
        for (ptrdiff_t i = 1; i < joined; i++)
            line = vec_with_part(line, from[i] + y * stride[i], (size_t)row_bytes, (size_t)i);
        vec_store(to + y * row.to_stride, line, (size_t)(joined * row_bytes));
    }
    return true;
}

/* Copies cells for as long as they are opaque, and returns how many that was. The two at the ends go first, since the
 * others draw over their excess. */
TLB_INLINE int32_t copy_opaque(tight_row row, int32_t columns, ptrdiff_t row_bytes, ptrdiff_t height) {
    const ptrdiff_t joined = row_bytes >= VEC_BYTES ? 1 : 4 * row_bytes <= VEC_BYTES ? 4 : VEC_BYTES / row_bytes;
    const ptrdiff_t last = columns - 1, last_group = last - joined;
    if (last_group < 1 || !copy_group(row, 0, 1, row.left, row_bytes, height))
        return 0;
    bool has_last = copy_group(row, last, 1, row.last - (last * row_bytes - row.left), row_bytes, height);
    for (ptrdiff_t column = 1;; column += joined) {
        /* The last group steps back over cells that are already drawn. */
        column = column < last_group ? column : last_group;
        if (!copy_group(row, column, joined, 0, row_bytes, height))
            return (int32_t)column;
        if (column == last_group)
            return (int32_t)last + has_last;
    }
}

TLB_INLINE void set_flips(flipped_row *flips, ptrdiff_t row_bytes, ptrdiff_t height, ptrdiff_t top) {
#pragma GCC unroll 4
    for (tlb_flags flip = 0; flip < 4; flip++)
        flips[flip] = flip_row(flip, row_bytes, height, top);
}

/* Most rows are a whole square tile high, and those get loops of a constant length. */
TLB_INLINE void draw_tuned(const panel *on, size_t lane, int32_t width, hard_op op) {
    const tlb_grid *grid = on->grid;
    const ptrdiff_t row_bytes = width * (ptrdiff_t)lane;
    const bool copies = op == HARD_KEYED && grid->has_backdrop && grid->choice == TLB_ALL_CELLS;
    flipped_row flips[4];
    tight_row tight = {grid->tileset,
                       tlb_hard_shape(width, grid->cell_height, (int32_t)lane),
                       .to_stride = on->canvas->stride,
                       on->left * (ptrdiff_t)lane,
                       (on->area.width - width) * (ptrdiff_t)lane,
                       flips};
    uint8_t *const corner = tlb_canvas_at(on->canvas, on->area.x, on->area.y);
    int32_t top = -1;
    for (cell_row row = {0}; next_row(on, &row);) {
        if (row.top != top)
            set_flips(flips, row_bytes, grid->cell_height, top = row.top);
        tight.cells = row.cells;
        tight.to = corner + (row.y - on->area.y) * tight.to_stride;
        int32_t done = !copies               ? 0
                       : row.height == width ? copy_opaque(tight, on->columns, row_bytes, width)
                                             : copy_opaque(tight, on->columns, row_bytes, row.height);
        if (done == on->columns)
            continue;
        uint64_t chosen = start_cells(on, &row, done);
        chosen = row.height == width ? draw_keyed(tight, chosen, lane, row_bytes, width, op)
                                     : draw_keyed(tight, chosen, lane, row_bytes, row.height, op);
        if (chosen)
            draw_any(on, row, chosen);
    }
}

#define TLB_DEFINE_PANEL(lane, width)                                                                                  \
    static void keyed_##lane##_##width(const panel *on) {                                                              \
        draw_tuned(on, lane, width, HARD_KEYED);                                                                       \
    }                                                                                                                  \
    static void half_##lane##_##width(const panel *on) {                                                               \
        draw_tuned(on, 2, width, HARD_HALF);                                                                           \
    }
TLB_TUNED_SHAPES(TLB_DEFINE_PANEL)
#endif

void TLB_KERNEL(tlb_draw_panel)(const panel *on) {
    void (*draw)(const panel *) = draw_untuned;
#if VEC_BYTES > 4
    const int32_t bytes = tlb_format_bytes(on->canvas->format), width = on->grid->cell_width;
    const tlb_blend blend = (tlb_blend)on->grid->paint.blend;
    const bool fits = tile_loop(on->canvas, on->grid, on->palette) && on->area.width >= width;
#define TLB_CHOOSE_PANEL(lane, tuned_width)                                                                            \
    if (fits && bytes == (lane) && width == (tuned_width))                                                             \
        draw = blend == TLB_BLEND_NONE                  ? keyed_##lane##_##tuned_width                                 \
               : (lane) == 2 && blend == TLB_BLEND_HALF ? half_##lane##_##tuned_width                                  \
                                                        : draw;
    TLB_TUNED_SHAPES(TLB_CHOOSE_PANEL)
#endif
    draw(on);
}
