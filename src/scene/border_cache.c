/* A ring of the cells around the screen, which is drawn in place of the layer's own. The layer's cell (c, r) lies at
 * (c mod columns, r mod rows), so the ring is drawn as a small grid that wraps, at the layer's own scroll. */
#include "scene_internal.h"

typedef struct tlb_border_cache {
    int32_t columns, rows;
    int64_t left, top; /* the first of the layer's cells that it holds */
    bool filled, wrap_x, wrap_y;
    tlb_cell cells[];
} tlb_border_cache;

static void load(const tlb_layer *layer, int64_t left, int64_t top, int64_t columns, int64_t rows) {
    tlb_border_cache *cache = layer->border_cache;
    for (int64_t row = top; row < top + rows; row++) {
        tlb_cell *ring_row = cache->cells + tlb_floor_mod(row, cache->rows) * cache->columns;
        int32_t y = tlb_saturate(cache->wrap_y ? tlb_floor_mod(row, layer->grid.rows) : row);
        for (int64_t column = left; column < left + columns; column++) {
            int32_t x = tlb_saturate(cache->wrap_x ? tlb_floor_mod(column, layer->grid.columns) : column);
            ring_row[tlb_floor_mod(column, cache->columns)] = tlb_layer_get(layer, x, y);
        }
    }
    layer->scene->cells_loaded += columns * rows;
}

/* Loads the columns that have come in, then the rest of the rows that have. */
static void follow(const tlb_layer *layer, const tlb_grid *grid) {
    tlb_border_cache *cache = layer->border_cache;
    int64_t left = tlb_floor_div(grid->scroll_x, grid->cell_width) - 1;
    int64_t top = tlb_floor_div(grid->scroll_y, grid->cell_height) - 1;
    bool reusable = cache->filled && cache->wrap_x == grid->wrap_x && cache->wrap_y == grid->wrap_y;
    int64_t right = reusable ? tlb_clamp(left - cache->left, -cache->columns, cache->columns) : cache->columns;
    int64_t down = tlb_clamp(top - cache->top, -cache->rows, cache->rows);
    int64_t columns = right < 0 ? -right : right, rows = down < 0 ? -down : down;
    cache->left = left;
    cache->top = top;
    cache->filled = true;
    cache->wrap_x = grid->wrap_x;
    cache->wrap_y = grid->wrap_y;
    if (columns)
        load(layer, right < 0 ? left : left + cache->columns - columns, top, columns, cache->rows);
    load(layer, right < 0 ? left + columns : left, down < 0 ? top : top + cache->rows - rows, cache->columns - columns,
         rows);
}

static void list_ring(tlb_layer *layer, const tlb_grid *grid, tlb_rect clip, tlb_list *list) {
    /* Lines can scroll to cells that the ring does not hold. */
    if (grid->lines) {
        tlb_list_grid(list, grid, clip);
        return;
    }
    follow(layer, grid);
    tlb_grid ring = *grid;
    ring.cells = layer->border_cache->cells;
    ring.columns = layer->border_cache->columns;
    ring.rows = layer->border_cache->rows;
    ring.wrap_x = ring.wrap_y = true;
    tlb_list_grid(list, &ring, clip);
}

/* Where `place` first shows from `start` on. A layer that does not wrap shows it once. */
static int64_t first_showing(int32_t place, int64_t start, int32_t size, bool wrap) {
    return wrap ? start + tlb_floor_mod(place - start, size) : place < start ? INT64_MAX : place;
}

static void write_through(tlb_layer *layer, int32_t column, int32_t row) {
    tlb_border_cache *cache = layer->border_cache;
    const tlb_grid *grid = &layer->grid;
    int64_t first_x = first_showing(column, cache->left, grid->columns, cache->wrap_x);
    int64_t first_y = first_showing(row, cache->top, grid->rows, cache->wrap_y);
    for (int64_t y = first_y; y < cache->top + cache->rows; y += cache->wrap_y ? grid->rows : cache->rows)
        for (int64_t x = first_x; x < cache->left + cache->columns; x += cache->wrap_x ? grid->columns : cache->columns)
            cache->cells[tlb_floor_mod(y, cache->rows) * cache->columns + tlb_floor_mod(x, cache->columns)] =
                tlb_layer_get(layer, column, row);
}

tlb_status tlb_layer_add_border_cache(tlb_layer *layer, tlb_error *err) {
    const tlb_scene_desc *screen = &layer->scene->desc;
    int32_t columns = (screen->width + layer->grid.cell_width - 1) / layer->grid.cell_width + 2;
    int32_t rows = (screen->height + layer->grid.cell_height - 1) / layer->grid.cell_height + 2;
    tlb_border_cache *cache =
        tlb_new(tlb_pool_allocator(&layer->pool), 1, sizeof *cache + (size_t)columns * (size_t)rows * sizeof(tlb_cell));
    if (!cache)
        return tlb_fail_memory(err, "a layer's border cache");
    cache->columns = columns;
    cache->rows = rows;
    layer->border_cache = cache;
    layer->steps[TLB_STEP_BORDER_CACHE] = list_ring;
    layer->cell_changed = write_through;
    return TLB_OK;
}
