/* A tile layer. Tiles that fill their cells go to the grid kernel. For the others, the cells near the screen are
 * walked in the editor's painting order. */
#include "map/listing.h"

/* Both ends are included. */
typedef struct range {
    int32_t first, last;
} range;

/* The indices from `low` to `high` that lie among the `count` from `start`. */
static range range_within(int64_t low, int64_t high, int32_t start, int32_t count) {
    return (range){tlb_max(tlb_saturate(low), start), tlb_min(tlb_saturate(high), start + count - 1)};
}

/* The i, among the `count` from `start`, for which low <= i * step <= high. */
static range steps_between(int64_t low, int64_t high, int64_t step, int32_t start, int32_t count) {
    if (!step)
        return range_within(start, low <= 0 && high >= 0 ? INT32_MAX : INT32_MIN, start, count);
    int64_t from = step < 0 ? -high : low, to = step < 0 ? -low : high;
    return range_within(-tlb_floor_div(-from, tlb_map_abs(step)), tlb_floor_div(to, tlb_map_abs(step)), start, count);
}

/* In whole pixels of the layer, it holds the anchor of every cell that can show. */
typedef struct window {
    int64_t left, top, right, bottom;
} window;

static int64_t to_layer(const tlb_map_listing *listing, int64_t pixel, int64_t origin) {
    return tlb_map_over(pixel * TLB_ONE - origin, listing->scale) >> 16;
}

static window window_of(const tlb_map_listing *listing) {
    const tlb_map_layer *layer = listing->layer;
    tlb_rect clip = listing->clip;
    int64_t reach = tlb_max(layer->cells.reach, tlb_max(layer->cell_width, layer->cell_height)) + 1;
    return (window){to_layer(listing, clip.x, listing->origin.x) - reach,
                    to_layer(listing, clip.y, listing->origin.y) - reach,
                    to_layer(listing, clip.x + clip.width, listing->origin.x) + reach,
                    to_layer(listing, clip.y + clip.height, listing->origin.y) + reach};
}

static tlb_map_point own_size(const tlb_map *map, tlb_cell cell) {
    const tlb_image *image = &map->tiles[TLB_CELL_TILE(cell)].image;
    return tlb_map_pixels(image->width, image->height);
}

static void list_cell(const tlb_map_listing *listing, int32_t column, int32_t row) {
    const tlb_map *map = listing->map;
    const tlb_map_layer *layer = listing->layer;
    tlb_cell cell = tlb_map_grid_cell(layer, column, row);
    if (!cell)
        return;
    bool fits = map->tilesets[map->tiles[TLB_CELL_TILE(cell)].tileset].fits_cell;
    tlb_map_point size = fits ? tlb_map_pixels(layer->cell_width, layer->cell_height) : own_size(map, cell);
    tlb_map_list_placed(listing, &(tlb_map_placement){.cell = cell,
                                                      .pivot = tlb_map_cell_anchor(map, layer, column, row),
                                                      .corner = {0, -size.y},
                                                      .size = size,
                                                      .opacity = TLB_ONE});
}

/* Orthogonal and oblique maps. */
static void walk_rows(const tlb_map_listing *listing, window seen) {
    const tlb_map *map = listing->map;
    const tlb_map_layer *layer = listing->layer;
    tlb_rect used = layer->cells.used;
    int64_t first_drop = (int64_t)used.x * map->skew_y, last_drop = (int64_t)(used.x + used.width) * map->skew_y;
    int64_t least = map->skew_y < 0 ? last_drop : first_drop, most = first_drop + last_drop - least;
    range bottoms = steps_between(seen.top - most, seen.bottom - least, layer->cell_height, used.y + 1, used.height);
    for (int32_t i = bottoms.first; i <= bottoms.last; i++) {
        int64_t bottom = map->upward ? bottoms.last - (i - bottoms.first) : i;
        int64_t x = bottom * map->skew_x, y = bottom * layer->cell_height;
        range columns = steps_between(seen.left - x, seen.right - x, layer->cell_width, used.x, used.width);
        if (columns.first > columns.last)
            continue;
        columns =
            steps_between(seen.top - y, seen.bottom - y, map->skew_y, columns.first, columns.last - columns.first + 1);
        for (int32_t k = columns.first; k <= columns.last; k++)
            list_cell(listing, map->leftward ? columns.last - (k - columns.first) : k, (int32_t)bottom - 1);
    }
}

/* Each line of the picture holds the cells with one sum of column and row. */
static void walk_diagonals(const tlb_map_listing *listing, window seen) {
    const tlb_map_layer *layer = listing->layer;
    tlb_rect used = layer->cells.used;
    tlb_map_point first = tlb_map_cell_anchor(listing->map, layer, 0, 0);
    int64_t left = 2 * (seen.left - first.x / TLB_ONE), right = 2 * (seen.right - first.x / TLB_ONE);
    range sums = steps_between(2 * (seen.top - layer->cell_height), 2 * (seen.bottom - layer->cell_height),
                               layer->cell_height, used.x + used.y, used.width + used.height);
    for (int32_t sum = sums.first; sum <= sums.last; sum++) {
        int64_t shift = (int64_t)sum * layer->cell_width;
        range columns = steps_between(left + shift, right + shift, 2 * (int64_t)layer->cell_width, used.x, used.width);
        columns = range_within(columns.first, columns.last, sum - used.y - used.height + 1, used.height);
        for (int32_t column = columns.first; column <= columns.last; column++)
            list_cell(listing, column, sum - column);
    }
}

static void walk_staggered(const tlb_map_listing *listing, window seen) {
    const tlb_map *map = listing->map;
    tlb_rect used = listing->layer->cells.used;
    tlb_map_stagger stagger = tlb_map_stagger_of(map);
    range columns = steps_between(seen.left - stagger.shift_x, seen.right, stagger.step_x, used.x, used.width);
    range rows = steps_between(seen.top - stagger.height - stagger.shift_y, seen.bottom - stagger.height,
                               stagger.step_y, used.y, used.height);
    for (int32_t row = rows.first; row <= rows.last; row++) {
        for (int32_t column = columns.first; column <= columns.last; column++)
            if (!map->stagger_x || !tlb_map_is_shifted(map, column))
                list_cell(listing, column, row);
        for (int32_t column = columns.first; map->stagger_x && column <= columns.last; column++)
            if (tlb_map_is_shifted(map, column))
                list_cell(listing, column, row);
    }
}

static tlb_grid grid_of(const tlb_map_listing *listing, const tlb_cell *cells, int32_t columns, int32_t rows) {
    tlb_grid grid = listing->grid;
    grid.cells = cells;
    grid.columns = columns;
    grid.rows = rows;
    grid.cell_width = listing->layer->cell_width;
    grid.cell_height = listing->layer->cell_height;
    return grid;
}

static void list_chunks(const tlb_map_listing *listing) {
    const tlb_map_layer *layer = listing->layer;
    int32_t width = layer->cell_width * TLB_CHUNK_SIDE, height = layer->cell_height * TLB_CHUNK_SIDE;
    int64_t scroll_x = listing->grid.scroll_x, scroll_y = listing->grid.scroll_y;
    tlb_rect clip = listing->clip;
    for (int64_t y = tlb_floor_div(scroll_y + clip.y, height); y * height < scroll_y + clip.y + clip.height; y++) {
        for (int64_t x = tlb_floor_div(scroll_x + clip.x, width); x * width < scroll_x + clip.x + clip.width; x++) {
            const tlb_cell *cells = tlb_map_chunk_cells(&layer->cells, (int32_t)x, (int32_t)y);
            if (!cells)
                continue;
            tlb_grid grid = grid_of(listing, cells, TLB_CHUNK_SIDE, TLB_CHUNK_SIDE);
            grid.scroll_x = (int32_t)(scroll_x - x * width);
            grid.scroll_y = (int32_t)(scroll_y - y * height);
            tlb_list_grid(listing->list, &grid,
                          tlb_rect_intersect(clip, (tlb_rect){-grid.scroll_x, -grid.scroll_y, width, height}));
        }
    }
}

static void list_stamps(const tlb_map_listing *listing) {
    const tlb_map_cells *cells = &listing->layer->cells;
    window seen = window_of(listing);
    for (const tlb_map_stamp *stamp = cells->stamps; stamp < cells->stamps + cells->stamp_count; stamp++) {
        if (stamp->x > seen.right || stamp->y > seen.bottom || !stamp->cell)
            continue;
        tlb_map_point size = own_size(listing->map, stamp->cell);
        if (stamp->x + size.x / TLB_ONE >= seen.left && stamp->y + size.y / TLB_ONE >= seen.top)
            tlb_map_list_placed(listing, &(tlb_map_placement){.cell = stamp->cell,
                                                              .pivot = tlb_map_pixels(stamp->x, stamp->y),
                                                              .size = size,
                                                              .opacity = stamp->opacity});
    }
}

static bool is_regular(const tlb_map_listing *listing) {
    return !listing->layer->cells.irregular && listing->scale == TLB_ONE;
}

bool tlb_map_as_grid(const tlb_map_listing *listing, tlb_grid *out) {
    const tlb_map_layer *layer = listing->layer;
    if (layer->kind == TLB_MAP_TILES && is_regular(listing) && layer->cells.rows && !layer->cells.stamp_count) {
        *out = grid_of(listing, layer->cells.rows, layer->columns, layer->rows);
        return true;
    }
    if (layer->kind != TLB_MAP_IMAGE || !layer->image || layer->image >= listing->view->tile_count)
        return false;
    const tlb_image *image = &listing->map->tiles[layer->image].image;
    tlb_map_point size = own_size(listing->map, layer->image);
    if (!layer->repeat_x && !layer->repeat_y &&
        (listing->scale != TLB_ONE || layer->image_size.x != size.x || layer->image_size.y != size.y))
        return false;
    *out = grid_of(listing, &layer->image, 1, 1);
    out->cell_width = image->width;
    out->cell_height = image->height;
    out->wrap_x |= layer->repeat_x;
    out->wrap_y |= layer->repeat_y;
    return true;
}

void tlb_map_list_cells(const tlb_map_listing *listing) {
    const tlb_map_layer *layer = listing->layer;
    if (layer->cells.stamp_count)
        list_stamps(listing);
    if (tlb_rect_is_empty(layer->cells.used))
        return;
    if (is_regular(listing) && layer->cells.rows) {
        tlb_grid grid = grid_of(listing, layer->cells.rows, layer->columns, layer->rows);
        tlb_list_grid(listing->list, &grid, listing->clip);
    } else if (is_regular(listing)) {
        list_chunks(listing);
    } else if (listing->map->orientation == TLB_ISOMETRIC) {
        walk_diagonals(listing, window_of(listing));
    } else if (tlb_map_is_staggered(listing->map)) {
        walk_staggered(listing, window_of(listing));
    } else {
        walk_rows(listing, window_of(listing));
    }
}

void tlb_map_list_image(const tlb_map_listing *listing) {
    const tlb_map_layer *layer = listing->layer;
    tlb_grid grid;
    if (tlb_map_as_grid(listing, &grid))
        tlb_list_grid(listing->list, &grid, listing->clip);
    else
        tlb_map_list_placed(listing,
                            &(tlb_map_placement){.cell = layer->image, .size = layer->image_size, .opacity = TLB_ONE});
}
