/* Lines that each have their own scroll. Each tile of their row is looked up once, and its rows go to where their lines
 * have moved them. */
#include "wave.h"

#if VEC_BYTES > 4
/* A wave costs about as much as this many panels. */
enum { WORTH_PANELS = 2, MOST_LINES = 32, MOST_CELLS = 64 };

/* Places are in bytes, from the area's left edge, as the line that is scrolled least shows them. */
typedef struct wave {
    uint8_t *to;
    ptrdiff_t to_stride, height, top, tile_height;
    ptrdiff_t last;                                   /* the last place where a whole tile fits */
    ptrdiff_t spread;                                 /* the greatest shift */
    ptrdiff_t shifts[MOST_LINES], starts[MOST_LINES]; /* how far left each line moves, and where its place 0 then is */
} wave;

/* Tiles that are to be drawn, from place `x` on. */
typedef struct tile_group {
    const tlb_bitmap *bitmaps[MOST_CELLS];
    tlb_cell cells[MOST_CELLS];
    uint64_t filled;
    ptrdiff_t x;
} tile_group;

TLB_INLINE void draw_tiles(const wave *lines, const tile_group *group, size_t lane, ptrdiff_t row_bytes, hard_op op) {
    uint8_t *const to = lines->to;
    const ptrdiff_t height = lines->height, last = lines->last;
    for (uint64_t filled = group->filled; filled; filled &= filled - 1) {
        const ptrdiff_t i = lowest_bit(filled), x = group->x + i * row_bytes;
        ptrdiff_t stride;
        const uint8_t *from = cached_row(group->bitmaps[i], TLB_CELL_FLAGS(group->cells[i]), row_bytes,
                                         lines->tile_height, lines->top, &stride);
        const hard how = {vec_splat(lane == 4 ? 0 : group->bitmaps[i]->cache_key, lane), lane, .op = op};
        if (x >= lines->spread && x <= last) {
#pragma GCC unroll 4
            for (ptrdiff_t y = 0; y < height; y++)
                hard_block(to + (x + lines->starts[y]), 0, from + y * stride, 0, (size_t)row_bytes, 1, &how);
            continue;
        }
        for (ptrdiff_t y = 0; y < height; y++) {
            const ptrdiff_t moved = (ptrdiff_t)tlb_clamp(x - lines->shifts[y], -row_bytes, last + row_bytes),
                            inside = (ptrdiff_t)tlb_clamp(moved, 0, last);
            hard_block_inward(to + y * lines->to_stride + inside, 0, from + y * stride, 0, row_bytes, 1, inside - moved,
                              &how);
        }
    }
}

typedef void group_loop(const wave *lines, const tile_group *group);
#define TLB_DEFINE_LOOPS(lane, side)                                                                                   \
    static void keyed_##lane##_##side(const wave *lines, const tile_group *group) {                                    \
        draw_tiles(lines, group, lane, (ptrdiff_t)(lane) * (side), HARD_KEYED);                                        \
    }                                                                                                                  \
    static void half_##lane##_##side(const wave *lines, const tile_group *group) {                                     \
        draw_tiles(lines, group, 2, (ptrdiff_t)2 * (side), HARD_HALF);                                                 \
    }
TLB_TUNED_SHAPES(TLB_DEFINE_LOOPS)

static group_loop *loop_for(int32_t pixel_bytes, int32_t width, tlb_blend blend) {
#define TLB_CHOOSE(lane, side)                                                                                         \
    if (pixel_bytes == (lane) && width == (side))                                                                      \
        return blend == TLB_BLEND_NONE                  ? keyed_##lane##_##side                                        \
               : (lane) == 2 && blend == TLB_BLEND_HALF ? half_##lane##_##side                                         \
                                                        : NULL;
    TLB_TUNED_SHAPES(TLB_CHOOSE)
    return NULL;
}

/* Returns the least scroll of the lines. */
static int32_t measure_wave(const panel *on, int32_t end, wave *out) {
    const tlb_line *lines = on->grid->lines + on->area.y;
    const int32_t bytes = tlb_format_bytes(on->canvas->format);
    const int32_t most =
        tlb_min(tlb_min(tlb_min(end, on->grid->line_count) - on->area.y, on->grid->cell_height - on->top), MOST_LINES);
    int32_t height = 1, least_x = lines->scroll_x, most_x = least_x;
    for (; height < most; height++) {
        const tlb_line *line = &lines[height];
        const int32_t low = tlb_min(least_x, line->scroll_x), high = tlb_max(most_x, line->scroll_x);
        if (line->scroll_y != lines->scroll_y || line->palette != lines->palette ||
            (int64_t)high - low > on->area.width)
            break;
        least_x = low;
        most_x = high;
    }
    out->to = tlb_canvas_at(on->canvas, on->area.x, on->area.y);
    out->to_stride = on->canvas->stride;
    out->height = height;
    out->top = on->top;
    out->tile_height = on->grid->cell_height;
    out->last = (on->area.width - on->grid->cell_width) * bytes;
    out->spread = (most_x - least_x) * bytes;
    for (ptrdiff_t y = 0; y < height; y++) {
        out->shifts[y] = (lines[y].scroll_x - least_x) * bytes;
        out->starts[y] = y * on->canvas->stride - out->shifts[y];
    }
    return least_x;
}

/* What a row of cells needs. */
typedef enum row_needs { NEEDS_NOTHING, NEEDS_BACKDROP, NEEDS_PANELS } row_needs;

static row_needs gather(const panel *on, int64_t column, int32_t count, tile_group *group) {
    const tlb_grid *grid = on->grid;
    const tlb_tileset tileset = grid->tileset;
    const uint32_t shape = tlb_hard_shape(grid->cell_width, grid->cell_height, tlb_format_bytes(on->canvas->format));
    const int64_t columns = grid->columns, wrap_at = grid->wrap_x ? columns : INT64_MAX;
    const tlb_cell *row = on->cells;
    if (grid->wrap_x && (column < 0 || column >= columns))
        column = tlb_floor_mod(column, columns);
    uint64_t filled = 0;
    for (int32_t i = 0; i < count; i++, column++) {
        column = column == wrap_at ? 0 : column;
        group->cells[i] = (uint64_t)column < (uint64_t)columns ? row[column] : 0;
        filled |= (uint64_t)(TLB_CELL_TILE(group->cells[i]) != 0) << i;
    }
    group->filled = filled;
    bool opaque = filled == UINT64_MAX >> (64 - count);
    for (; filled; filled &= filled - 1) {
        const tlb_bitmap *bitmap = group->bitmaps[lowest_bit(filled)] =
            tight_bitmap(tileset, group->cells[lowest_bit(filled)], shape);
        if (!bitmap)
            return NEEDS_PANELS;
        opaque &= bitmap->coverage == TLB_OPAQUE;
    }
    return opaque && grid->paint.blend == TLB_BLEND_NONE ? NEEDS_NOTHING : NEEDS_BACKDROP;
}

int32_t TLB_KERNEL(tlb_draw_wave)(const panel *on, int32_t end) {
    const tlb_grid *grid = on->grid;
    const int32_t width = grid->cell_width, bytes = tlb_format_bytes(on->canvas->format);
    group_loop *loop = loop_for(bytes, width, (tlb_blend)grid->paint.blend);
    if (!loop || !tile_loop(on->canvas, grid, NULL) || grid->choice != TLB_ALL_CELLS || on->area.width < width)
        return -1;
    wave lines;
    const int64_t world_x = (int64_t)measure_wave(on, end, &lines) + grid->scroll_x + on->area.x,
                  column = cells_in(world_x, width);
    if (on->palette || lines.height < WORTH_PANELS * on->area.height)
        return 0;
    const int32_t lead = (int32_t)(world_x - column * width);
    const int32_t count = (int32_t)cells_in(lead + lines.spread / bytes + on->area.width + width - 1, width);

    /* All the cells are seen before any is drawn. The last group is then still at hand, so it goes first. */
    tile_group group;
    int32_t first = 0;
    bool needs_backdrop = false;
    for (; first < count; first += MOST_CELLS) {
        const row_needs needs = gather(on, column + first, tlb_min(count - first, MOST_CELLS), &group);
        if (needs == NEEDS_PANELS)
            return -1;
        needs_backdrop |= needs == NEEDS_BACKDROP;
    }
    if (needs_backdrop && grid->has_backdrop)
        set_area(on->canvas, (tlb_rect){on->area.x, on->area.y, on->area.width, (int32_t)lines.height}, grid->backdrop);
    while ((first -= MOST_CELLS) >= 0) {
        if (first + MOST_CELLS < count)
            gather(on, column + first, MOST_CELLS, &group);
        group.x = (first * width - lead) * bytes;
        loop(&lines, &group);
    }
    return (int32_t)lines.height;
}
#endif
