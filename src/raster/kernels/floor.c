/* The quick way for a sampled grid, where steps are short, as over most of a Mode 7 floor. The cells in view are first
 * worked out into a table. A vector of pixels then lies within a few neighbouring entries, which are loaded as they lie
 * and picked from in a register, so that only the texels need a load each. */
#include "floor.h"

#include "hard.h"
#include "sample.h"

#if VEC_BYTES >= 32
enum {
    WINDOW_COLUMNS = 4,
    WINDOW_ROWS = VEC_LANES / WINDOW_COLUMNS,
    /* An entry is the tile's offset in 16 bytes, above bits that flip a place in the tile, the lowest meaning "empty".
     */
    PLACE_BITS = 12,
    PLACE_MASK = (1 << PLACE_BITS) - 4,
    EMPTY = 1,
    MOST_OFFSET = 1 << (32 - PLACE_BITS + 4),
    PIXELS_PER_ENTRY = 8,
    PIECE = 512
};

/* Lines of the picture, and the cells that they cross. */
typedef struct view {
    int32_t top, bottom;
    int64_t left_cell, top_cell, right_cell, bottom_cell;
} view;

typedef struct floor_table {
    uint32_t *entries;
    int64_t columns, rows;
    const uint8_t *texels;
    int shift; /* of a cell's side */
    bool opaque, hard;
} floor_table;

static bool is_short(tlb_fixed step, int window, int shift) {
    int64_t reach = (int64_t)(step < 0 ? -(int64_t)step : step) * (VEC_LANES - 1);
    return reach <= (int64_t)(window - 1) << (16 + shift);
}

static void take_in(int64_t *low, int64_t *high, int64_t start, int64_t step, tlb_rect clip, int shift) {
    int64_t a = (start + clip.x * step) >> (16 + shift),
            b = (start + (clip.x + clip.width + VEC_LANES) * step) >> (16 + shift);
    *low = a < *low || b < *low ? (a < b ? a : b) : *low;
    *high = a > *high || b > *high ? (a > b ? a : b) : *high;
}

static view longest_view(const tlb_sampled_grid *sampled, tlb_rect clip, int shift) {
    const view nothing = {0, 0, INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    view best = nothing, run = nothing;
    run.top = clip.y;
    for (int32_t y = clip.y; y < clip.y + clip.height; y++) {
        const sampled_line line = sampled_line_at(sampled, y);
        if (!line.shows || line.palette || !is_short(line.matrix->u_per_x, WINDOW_COLUMNS, shift) ||
            !is_short(line.matrix->v_per_x, WINDOW_ROWS, shift)) {
            run = nothing;
            run.top = y + 1;
            continue;
        }
        /* A smooth pixel reads half a texel to either side. */
        const int64_t reach = sampled->smooth ? TLB_ONE / 2 : 0;
        for (int64_t aside = -reach; aside <= reach; aside += TLB_ONE) {
            take_in(&run.left_cell, &run.right_cell, line.u + aside, line.matrix->u_per_x, clip, shift);
            take_in(&run.top_cell, &run.bottom_cell, line.v + aside, line.matrix->v_per_x, clip, shift);
        }
        run.bottom = y + 1;
        best = run.bottom - run.top > best.bottom - best.top ? run : best;
    }
    return best;
}

/* False if the cell needs the general way. */
TLB_INLINE bool set_entry(floor_table *table, const tlb_grid *grid, tlb_cell cell, uint32_t *entry) {
    const tlb_flags flags = TLB_CELL_FLAGS(cell);
    const tlb_bitmap *bitmap =
        TLB_CELL_TILE(cell) < grid->tileset.count ? grid->tileset.tiles[TLB_CELL_TILE(cell)] : NULL;
    if (!bitmap || bitmap->coverage == TLB_EMPTY ||
        (grid->choice && grid->choice == (flags & TLB_FRONT ? TLB_BACK_CELLS : TLB_FRONT_CELLS))) {
        table->opaque = false;
        *entry = EMPTY;
        return true;
    }
    const uint32_t side = 1u << table->shift, last = side - 1, transposed = flags / TLB_FLIP_D & 1;
    const uintptr_t offset = (uintptr_t)bitmap->cache + transposed * 2 * side * side * 4 - (uintptr_t)table->texels;
    table->opaque &= bitmap->coverage == TLB_OPAQUE;
    table->hard &= bitmap->coverage != TLB_SOFT;
    *entry = (uint32_t)offset << (PLACE_BITS - 4) | (flags & 1) * (last * 4) | (flags >> 1 & 1) * (last * side * 4);
    return bitmap->cache_format == TLB_ARGB8888 && bitmap->image.width == (int32_t)side &&
           bitmap->image.height == (int32_t)side && offset < MOST_OFFSET && !TLB_RECOLOR_OF(flags) &&
           2 * transposed < bitmap->cache_copies;
}

static int64_t cell_on(int64_t cell, int32_t cells, bool wraps) {
    return wraps ? tlb_floor_mod(cell, cells) : cell;
}

static bool fill_table(floor_table *shared, const tlb_grid *shared_grid, view seen) {
    floor_table table = *shared;
    const tlb_grid grid = *shared_grid;
    const int64_t first = cell_on(seen.left_cell, grid.columns, grid.wrap_x);
    uint32_t *entry = table.entries;
    for (int64_t y = 0; y < table.rows; y++) {
        const int64_t row = cell_on(seen.top_cell + y, grid.rows, grid.wrap_y);
        const uint64_t columns = row >= 0 && row < grid.rows ? (uint64_t)grid.columns : 0;
        for (int64_t x = 0, column = first; x < table.columns; x++, column++) {
            column = grid.wrap_x && column == grid.columns ? 0 : column;
            if (!set_entry(&table, &grid, (uint64_t)column < columns ? grid.cells[row * grid.columns + column] : 0,
                           entry++))
                return false;
        }
    }
    *shared = table;
    return true;
}

/* Offsets count from the first cached tile, which in one bank is also the lowest. NULL if it is not one for this way.
 */
static const uint8_t *first_texels(const tlb_grid *grid) {
    for (uint32_t tile = 1; tile < grid->tileset.count; tile++) {
        const tlb_bitmap *bitmap = grid->tileset.tiles[tile];
        if (bitmap && bitmap->coverage != TLB_EMPTY)
            return bitmap->cache_format == TLB_ARGB8888 && bitmap->image.width == grid->cell_width &&
                           bitmap->image.height == grid->cell_height
                       ? bitmap->cache
                       : NULL;
    }
    return NULL;
}

/* u and v count from the table's corner. Each offset has its entry's EMPTY bit. */
TLB_INLINE void locate(const floor_table *table, int64_t u, int64_t v, const tlb_matrix *matrix, int32_t vecs,
                       vec *offsets, int shift, bool opaque) {
    const int64_t u_step = matrix->u_per_x, v_step = matrix->v_per_x, columns = table->columns;
    const int64_t u_back = u_step < 0 ? u_step * (VEC_LANES - 1) : 0,
                  v_back = v_step < 0 ? v_step * (VEC_LANES - 1) : 0;
    const vec u_lanes = vec_counting() * (uint32_t)u_step - (uint32_t)u_back,
              v_lanes = vec_counting() * (uint32_t)v_step - (uint32_t)v_back;
    const uint32_t within = (1u << (16 + shift)) - 1, row_bits = ((1u << shift) - 1) << (shift + 2);
    const uint32_t *entries = table->entries;
    u += u_back;
    v += v_back;
    for (int32_t i = 0; i < vecs; i++, u += u_step * VEC_LANES, v += v_step * VEC_LANES) {
        const uint32_t *corner = entries + (v >> (16 + shift)) * columns + (u >> (16 + shift));
        vec window = vec_load(corner, 16);
#pragma GCC unroll 4
        for (ptrdiff_t row = 1; row < WINDOW_ROWS; row++)
            window = vec_with_part(window, corner + row * columns, 16, (size_t)row);
        const vec x = u_lanes + ((uint32_t)u & within), y = v_lanes + ((uint32_t)v & within);
        const vec entry = vec_pick(window, (y >> (14 + shift) & 12) | x >> (16 + shift));
        const vec place = (y >> (14 - shift) & row_bits) | (x >> 14 & ((4u << shift) - 4));
        offsets[i] = (entry >> PLACE_BITS << 4) + ((entry ^ place) & (opaque ? PLACE_MASK : PLACE_MASK | EMPTY));
    }
}

TLB_INLINE vec texels_at(const floor_table *table, const vec *offsets) {
    return vec_gather_at(table->texels, (const uint32_t *)offsets, 4) & ((*offsets & EMPTY) - 1);
}

/* (u, v) is that of the upper left of the four texels. */
TLB_INLINE void sample_smoothly(const floor_table *table, int64_t u, int64_t v, const tlb_matrix *matrix, int32_t vecs,
                                vec *out, int shift) {
    vec corners[4][PIECE / VEC_LANES];
    for (int64_t i = 0; i < 4; i++)
        locate(table, u + i % 2 * TLB_ONE, v + i / 2 * TLB_ONE, matrix, vecs, corners[i], shift, false);
    const uint32_t u_step = (uint32_t)matrix->u_per_x, v_step = (uint32_t)matrix->v_per_x;
    vec us = vec_counting() * u_step + (uint32_t)u, vs = vec_counting() * v_step + (uint32_t)v;
    for (int32_t i = 0; i < vecs; i++, us += u_step * VEC_LANES, vs += v_step * VEC_LANES)
        out[i] = mix_four(texels_at(table, &corners[0][i]), texels_at(table, &corners[1][i]),
                          texels_at(table, &corners[2][i]), texels_at(table, &corners[3][i]), weight_pairs(us),
                          weight_pairs(vs));
}

TLB_INLINE void draw_piece(const tlb_canvas *canvas, const tlb_sampled_grid *sampled, const floor_table *table,
                           tlb_rect area, int64_t u, int64_t v, const tlb_matrix *matrix, int shift) {
    const tlb_grid *grid = &sampled->grid;
    vec piece[PIECE / VEC_LANES];
    const int32_t vecs = (area.width + VEC_LANES - 1) / VEC_LANES;
    const tlb_paint *paint = &grid->paint;
    const uint8_t *texels = table->texels;
    const bool plain = canvas->format != TLB_RGB565 && !paint->tinted && !paint->fade && paint->blend == TLB_BLEND_NONE;
    uint8_t *to = tlb_canvas_at(canvas, area.x, area.y);
    if (table->opaque && plain && !sampled->smooth) {
        locate(table, u, v, matrix, vecs, piece, shift, true);
        const uint32_t *offsets = (const uint32_t *)piece;
        ptrdiff_t x = 0;
        for (; x + VEC_LANES <= area.width; x += VEC_LANES)
            vec_store(to + x * 4, vec_gather_at(texels, offsets + x, 4), VEC_BYTES);
        for (; x < area.width; x++)
            memcpy(to + x * 4, texels + offsets[x], 4);
        return;
    }
    if (sampled->smooth) {
        sample_smoothly(table, u - TLB_ONE / 2, v - TLB_ONE / 2, matrix, vecs, piece, shift);
    } else {
        locate(table, u, v, matrix, vecs, piece, shift, false);
        for (int32_t i = 0; i < vecs; i++)
            piece[i] = texels_at(table, &piece[i]);
    }
    if (grid->has_backdrop)
        set_area(canvas, area, grid->backdrop);
    if (table->hard && plain && !sampled->smooth)
        hard_loop_for(TLB_ARGB8888, TLB_BLEND_NONE)(to, 0, (const uint8_t *)piece, 0, (size_t)area.width * 4, 1, 0,
                                                    TLB_BLEND_NONE);
    else
        paint_area(canvas, area, piece, 0, paint);
}

tlb_rect TLB_KERNEL(tlb_draw_floor)(const tlb_canvas *canvas, const tlb_sampled_grid *sampled) {
    const tlb_grid *grid = &sampled->grid;
    const tlb_rect clip = canvas->clip;
    const int32_t side = grid->cell_width;
    if ((side != 8 && side != 16 && side != 32) || grid->cell_height != side || sampled->displacement.offsets ||
        sampled->mosaic_width > 1 || sampled->mosaic_height > 1 || canvas->format == TLB_INDEX8 || !canvas->scratch)
        return (tlb_rect){0};
    floor_table table = {(uint32_t *)(void *)canvas->scratch, .texels = first_texels(grid), lowest_bit((uint32_t)side),
                         true, true};
    const view seen = table.texels ? longest_view(sampled, clip, table.shift) : (view){0};
    if (seen.bottom <= seen.top)
        return (tlb_rect){0};
    table.columns = seen.right_cell - seen.left_cell + 1;
    table.rows = seen.bottom_cell - seen.top_cell + 1;
    /* A window may reach past the table, but none of that is picked. */
    if (table.columns > TLB_MAX_SIZE || table.rows > TLB_MAX_SIZE ||
        table.columns * table.rows * PIXELS_PER_ENTRY > (int64_t)clip.width * (seen.bottom - seen.top) ||
        (size_t)(table.columns * (table.rows + WINDOW_ROWS) + WINDOW_COLUMNS) * 4 > canvas->scratch_size ||
        !fill_table(&table, grid, seen))
        return (tlb_rect){0};

    for (int32_t y = seen.top; y < seen.bottom; y++) {
        const sampled_line line = sampled_line_at(sampled, y);
        for (int32_t x = clip.x; x < clip.x + clip.width; x += PIECE) {
            const tlb_rect area = {x, y, tlb_min(clip.x + clip.width - x, PIECE), 1};
            const int64_t u = line.u + (int64_t)x * line.matrix->u_per_x - seen.left_cell * side * TLB_ONE;
            const int64_t v = line.v + (int64_t)x * line.matrix->v_per_x - seen.top_cell * side * TLB_ONE;
            if (side == 8)
                draw_piece(canvas, sampled, &table, area, u, v, line.matrix, 3);
            else if (side == 16)
                draw_piece(canvas, sampled, &table, area, u, v, line.matrix, 4);
            else
                draw_piece(canvas, sampled, &table, area, u, v, line.matrix, 5);
        }
    }
    return (tlb_rect){clip.x, seen.top, clip.width, seen.bottom - seen.top};
}
#else
/* Narrower vectors have no instruction to pick with. */
tlb_rect TLB_KERNEL(tlb_draw_floor)(const tlb_canvas *canvas, const tlb_sampled_grid *sampled) {
    (void)canvas, (void)sampled;
    return (tlb_rect){0};
}
#endif
