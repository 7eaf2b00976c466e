/* The cells of a strip. Stores are what limits it, so narrow tiles are joined into one store, and cells are chosen in
 * words of bits, which need none. */
#include "strip.h"

/* The bitmap of a cell that the tight loops can take, else NULL. Flags that they cannot make the tile too large. */
TLB_INLINE const tlb_bitmap *tight_bitmap(tlb_tileset tileset, tlb_cell cell, uint32_t shape) {
    uint32_t tile = cell & TLB_CELL(TLB_MAX_TILE, UNCACHED_FLAGS);
    const tlb_bitmap *bitmap = tile < tileset.count ? tileset.tiles[tile] : NULL;
    return bitmap && bitmap->hard_shape == shape ? bitmap : NULL;
}

TLB_INLINE uint64_t run_tiles(const strip *on, const tlb_cell *cells, uint64_t chosen, uint8_t *to, size_t lane,
                              size_t width, ptrdiff_t height, hard_op op) {
    const tlb_tileset tileset = on->grid->tileset;
    const ptrdiff_t to_stride = on->canvas->stride;
    uint64_t left = 0;
    for (; chosen; chosen &= chosen - 1) {
        size_t i = (size_t)lowest_bit(chosen);
        const tlb_bitmap *bitmap = tight_bitmap(tileset, cells[i], on->shape);
        if (!bitmap) {
            left |= chosen & -chosen;
            continue;
        }
        flipped_row row = on->rows[TLB_CELL_FLAGS(cells[i]) & 3];
        hard how = {vec_splat(lane == 4 ? 0 : bitmap->cache_key, lane), lane, .op = op};
        hard_block(to + i * width * lane, to_stride, bitmap->cache + row.offset, row.stride, width * lane, height,
                   &how);
    }
    return left;
}

TLB_INLINE int32_t copy_tiles(const strip *on, const tlb_cell *cells, int32_t count, uint8_t *to, size_t row_bytes,
                              ptrdiff_t height) {
    enum { MOST = 4 };
    const ptrdiff_t joined = row_bytes >= VEC_BYTES          ? 1
                             : row_bytes * MOST <= VEC_BYTES ? MOST
                                                             : (ptrdiff_t)(VEC_BYTES / row_bytes);
    const tlb_tileset tileset = on->grid->tileset;
    const ptrdiff_t to_stride = on->canvas->stride, last = count - joined;
    /* The last group steps back over tiles that are already drawn. */
    for (ptrdiff_t first = 0; last >= 0; first = first + joined < last ? first + joined : last) {
        const uint8_t *from[MOST];
        ptrdiff_t stride[MOST];
#pragma GCC unroll 4
        for (ptrdiff_t i = 0; i < joined; i++) {
            tlb_cell cell = cells[first + i];
            const tlb_bitmap *bitmap = tight_bitmap(tileset, cell, on->shape);
            if (!bitmap || bitmap->coverage != TLB_OPAQUE)
                return (int32_t)first;
            from[i] = bitmap->cache + on->rows[TLB_CELL_FLAGS(cell) & 3].offset;
            stride[i] = on->rows[TLB_CELL_FLAGS(cell) & 3].stride;
        }
        uint8_t *at = to + (size_t)first * row_bytes;
        if (joined == 1)
            hard_block(at, to_stride, from[0], stride[0], row_bytes, height, &(hard){.op = HARD_COPY});
#if VEC_BYTES > 4
#pragma GCC unroll 8
        for (ptrdiff_t y = 0; joined > 1 && y < height; y++) {
            vec row = vec_load(from[0] + y * stride[0], row_bytes);
#pragma GCC unroll 4
            for (ptrdiff_t i = 1; i < joined; i++)
                row = vec_with_part(row, from[i] + y * stride[i], row_bytes, (size_t)i);
            vec_store(at + y * to_stride, row, (size_t)joined * row_bytes);
        }
#endif
        if (first == last)
            return count;
    }
    return 0;
}

/* Most strips are a whole square tile high, and those get loops of a constant length. */
#define TLB_DEFINE_RUN(name, lane, width, op)                                                                          \
    static uint64_t name(const strip *on, const tlb_cell *cells, uint64_t chosen, uint8_t *to) {                       \
        return on->area.height == (width) ? run_tiles(on, cells, chosen, to, lane, width, width, op)                   \
                                          : run_tiles(on, cells, chosen, to, lane, width, on->area.height, op);        \
    }
#define TLB_DEFINE_RUNS(lane, width)                                                                                   \
    TLB_DEFINE_RUN(keyed_##lane##_##width, lane, width, HARD_KEYED)                                                    \
    TLB_DEFINE_RUN(half_##lane##_##width, 2, width, HARD_HALF)                                                         \
    static int32_t copy_##lane##_##width(const strip *on, const tlb_cell *cells, int32_t count, uint8_t *to) {         \
        return on->area.height == (width)                                                                              \
                   ? copy_tiles(on, cells, count, to, (size_t)(lane) * (width), width)                                 \
                   : copy_tiles(on, cells, count, to, (size_t)(lane) * (width), on->area.height);                      \
    }
TLB_TUNED_SHAPES(TLB_DEFINE_RUNS)

strip TLB_KERNEL(tlb_strip_of)(const tlb_canvas *canvas, const tlb_grid *grid) {
    const int32_t bytes = tlb_format_bytes(canvas->format);
    const tlb_blend blend = bytes == 1 ? TLB_BLEND_NONE : (tlb_blend)grid->paint.blend;
    strip on = {canvas, grid, tlb_hard_shape(grid->cell_width, grid->cell_height, bytes), bytes, .area = canvas->clip};
    set_top(&on, 0);
    if (VEC_BYTES == 4 || grid->paint.tinted || grid->paint.fade)
        return on;
    on.loop = hard_loop_for(canvas->format, blend);
#define TLB_CHOOSE_RUNS(lane, width)                                                                                   \
    if (bytes == (lane) && grid->cell_width == (width)) {                                                              \
        on.run = blend == TLB_BLEND_NONE                  ? keyed_##lane##_##width                                     \
                 : (lane) == 2 && blend == TLB_BLEND_HALF ? half_##lane##_##width                                      \
                                                          : NULL;                                                      \
        on.copy = blend == TLB_BLEND_NONE ? copy_##lane##_##width : NULL;                                              \
    }
    TLB_TUNED_SHAPES(TLB_CHOOSE_RUNS)
    return on;
}

/* A cell of any kind, with its left edge at `x`, perhaps cut by the strip's ends. */
static void draw_cell(const strip *on, tlb_cell cell, int32_t x) {
    const tlb_grid *grid = on->grid;
    const tlb_canvas *canvas = on->canvas;
    const tlb_bitmap *bitmap = bitmap_of(grid->tileset, cell);
    const tlb_flags flags = TLB_CELL_FLAGS(cell);
    const int32_t left = tlb_max(x, on->area.x),
                  width = tlb_min(x + grid->cell_width, on->area.x + on->area.width) - left;
    if (on->loop && !on->palette && is_hard(bitmap, cell, on->shape)) {
        ptrdiff_t stride, bytes = on->pixel_bytes;
        const uint8_t *from = cached_row(bitmap, flags, grid->cell_width * bytes, grid->cell_height, on->top, &stride);
        on->loop(tlb_canvas_at(canvas, left, on->area.y), canvas->stride, from + (left - x) * bytes, stride,
                 (size_t)(width * bytes), on->area.height, bitmap->cache_key * key_repeats(canvas->format),
                 (tlb_blend)grid->paint.blend);
    } else if (bitmap) {
        TLB_KERNEL(tlb_draw_bitmap)
        (canvas, (tlb_rect){left, on->area.y, width, on->area.height}, bitmap, x, on->area.y - on->top, flags,
         tlb_list_palette(canvas->list, flags, on->palette), &grid->paint);
    }
}

/* One bit for each of up to 64 cells, set where `cell & mask` is 0. */
TLB_INLINE uint64_t clear_bits(const tlb_cell *cells, int32_t count, tlb_cell mask) {
    uint64_t bits = 0;
    int32_t i = 0;
    for (; i + VEC_LANES <= count || (VEC_ANY_PART && i < count); i += VEC_LANES) {
        vec some = vec_load(cells + i, VEC_ANY_PART ? 4 * (size_t)tlb_min(count - i, VEC_LANES) : VEC_BYTES);
        bits |= vec_equal_bits(some & mask, vec_splat(0, 4), 4) << i;
    }
    for (; i < count; i++)
        bits |= (uint64_t) !(cells[i] & mask) << i;
    return bits;
}

/* Up to 64 cells, of which only the first and the last can be cut. */
static void draw_cells(const strip *on, const tlb_cell *cells, int32_t count, int32_t x) {
    const tlb_grid *grid = on->grid;
    const uint64_t last = (uint64_t)1 << (count - 1);
    uint64_t chosen = ~clear_bits(cells, count, TLB_MAX_TILE) & (2 * last - 1);
    if (grid->choice != TLB_ALL_CELLS)
        chosen &= clear_bits(cells, count, TLB_CELL(0, TLB_FRONT)) ^ (grid->choice == TLB_FRONT_CELLS ? UINT64_MAX : 0);
    if (on->run && !on->palette) {
        uint64_t cut = (x < on->area.x) | (x + count * grid->cell_width > on->area.x + on->area.width ? last : 0);
        int first = (int)(cut & 1);
        if (chosen & ~cut)
            chosen = (chosen & cut) | on->run(on, cells + first, (chosen & ~cut) >> first,
                                              tlb_canvas_at(on->canvas, x + first * grid->cell_width, on->area.y))
                                          << first;
    }
    for (; chosen; chosen &= chosen - 1)
        draw_cell(on, cells[lowest_bit(chosen)], x + lowest_bit(chosen) * grid->cell_width);
}

/* Draws cells for as long as they hide the backdrop, and returns how many that was. */
static int32_t draw_opaque(const strip *on, const tlb_cell *cells, int32_t count, int32_t x) {
    const tlb_grid *grid = on->grid;
    if (on->palette || !on->loop || grid->paint.blend != TLB_BLEND_NONE || grid->choice != TLB_ALL_CELLS)
        return 0;
    const int32_t whole = count - (x + count * grid->cell_width > on->area.x + on->area.width);
    int32_t done = 0;
    for (; done < count; done++) {
        int32_t at = x + done * grid->cell_width;
        if (on->copy && at >= on->area.x && done < whole)
            done += on->copy(on, cells + done, whole - done, tlb_canvas_at(on->canvas, at, on->area.y));
        const tlb_bitmap *bitmap = done < count ? bitmap_of(grid->tileset, cells[done]) : NULL;
        if (!bitmap || !is_hard(bitmap, cells[done], on->shape) || bitmap->coverage != TLB_OPAQUE)
            break;
        draw_cell(on, cells[done], x + done * grid->cell_width);
    }
    return done;
}

/* From `x` to the strip's right end. */
static void set_backdrop(const strip *on, int32_t x) {
    x = tlb_max(x, on->area.x);
    tlb_rect rest = {x, on->area.y, on->area.x + on->area.width - x, on->area.height};
    if (rest.width > 0)
        TLB_KERNEL(tlb_set_area)(on->canvas, rest, on->grid->backdrop);
}

void TLB_KERNEL(tlb_draw_strip)(const strip *on, const tlb_cell *row, int64_t world_x) {
    const tlb_grid *grid = on->grid;
    const int32_t width = grid->cell_width, right = on->area.x + on->area.width;
    const int64_t extent = (int64_t)grid->columns * width;
    if (grid->wrap_x && (world_x < 0 || world_x >= extent))
        world_x = tlb_floor_mod(world_x, extent);
    if (!row || world_x >= extent || world_x <= -on->area.width) {
        if (grid->has_backdrop)
            set_backdrop(on, on->area.x);
        return;
    }
    int32_t column = world_x < 0 ? 0 : (int32_t)cells_in(world_x, width);
    int32_t x = on->area.x - (int32_t)(world_x - (int64_t)column * width);
    bool needs_backdrop = grid->has_backdrop && world_x >= 0;
    if (grid->has_backdrop && !needs_backdrop)
        set_backdrop(on, on->area.x);
    do {
        int32_t count = tlb_min((int32_t)cells_in(right - x + width - 1, width), grid->columns - column);
        int32_t done = needs_backdrop ? draw_opaque(on, row + column, count, x) : 0;
        if (needs_backdrop && done < count) {
            set_backdrop(on, x + done * width);
            needs_backdrop = false;
        }
        for (; done < count; done += 64)
            draw_cells(on, row + column + done, tlb_min(count - done, 64), x + done * width);
        x += count * width;
        column = 0;
    } while (grid->wrap_x && x < right);
    if (needs_backdrop)
        set_backdrop(on, x);
}
