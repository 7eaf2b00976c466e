/* The tiles of a layer: in rows, in chunks, and in stamps. */
#include "map/map_internal.h"

enum { CHUNK_CELLS = TLB_CHUNK_SIDE * TLB_CHUNK_SIDE };

static tlb_status take_cells(tlb_map *map, int64_t count, uint32_t **out, tlb_error *err) {
    if (count > TLB_MAX_MAP_CELLS - map->cell_total)
        return tlb_fail(err, TLB_ERR_LIMIT, "the map's layers have %lld cells, over the limit of %lld",
                        (long long)(map->cell_total + count), (long long)TLB_MAX_MAP_CELLS);
    *out = tlb_new(tlb_map_allocator(map), (size_t)count, sizeof **out);
    if (!*out)
        return tlb_fail_memory(err, "a layer's cells");
    map->cell_total += count;
    return TLB_OK;
}

static bool is_within_reach(const tlb_map *map, const tlb_map_layer *layer, int64_t column, int64_t row) {
    int64_t step = tlb_max(layer->cell_width, layer->cell_height) +
                   tlb_max(tlb_max(map->skew_x, -map->skew_x), tlb_max(map->skew_y, -map->skew_y));
    return (column < 0 ? -column : column) * step <= TLB_MAX_MAP_PIXELS &&
           (row < 0 ? -row : row) * step <= TLB_MAX_MAP_PIXELS;
}

tlb_status tlb_map_add_cells(tlb_map *map, tlb_map_layer *layer, int32_t columns, int32_t rows, int32_t cell_width,
                             int32_t cell_height, tlb_error *err) {
    if (cell_width < 1 || cell_height < 1 || cell_width > TLB_MAX_SIZE || cell_height > TLB_MAX_SIZE)
        return tlb_fail(err, TLB_ERR_LIMIT, "a cell of %ldx%ld is outside 1..%d pixels a side", (long)cell_width,
                        (long)cell_height, TLB_MAX_SIZE);
    layer->cell_width = cell_width;
    layer->cell_height = cell_height;
    if (columns < 0 || rows < 0 || !is_within_reach(map, layer, columns, rows))
        return tlb_fail(err, TLB_ERR_LIMIT, "a layer of %ldx%ld cells is outside 0..%d pixels a side", (long)columns,
                        (long)rows, TLB_MAX_MAP_PIXELS);
    if (!map->infinite)
        TLB_TRY(take_cells(map, (int64_t)columns * rows, &layer->cells.rows, err));
    layer->columns = columns;
    layer->rows = rows;
    return TLB_OK;
}

/* The chunk's entry, or the free one where it would go. */
static tlb_map_chunk *chunk_entry(const tlb_map_cells *cells, int32_t x, int32_t y) {
    uint32_t hash = ((uint32_t)x * 0x9E3779B1u + (uint32_t)y) * 0x85EBCA6Bu;
    for (size_t i = hash ^ hash >> 15;; i++) {
        tlb_map_chunk *entry = &cells->chunks[i & (cells->chunk_capacity - 1)];
        if (!entry->cells || (entry->x == x && entry->y == y))
            return entry;
    }
}

tlb_cell *tlb_map_chunk_cells(const tlb_map_cells *cells, int32_t x, int32_t y) {
    return cells->chunks ? chunk_entry(cells, x, y)->cells : NULL;
}

static bool grow_chunk_table(tlb_allocator allocator, tlb_map_cells *cells) {
    tlb_map_chunk *old = cells->chunks;
    size_t old_capacity = cells->chunk_capacity, capacity = old ? old_capacity * 2 : 8;
    tlb_map_chunk *table = tlb_new(allocator, capacity, sizeof *table);
    if (!table)
        return false;
    cells->chunks = table;
    cells->chunk_capacity = capacity;
    for (size_t i = 0; old && i < old_capacity; i++)
        if (old[i].cells)
            *chunk_entry(cells, old[i].x, old[i].y) = old[i];
    tlb_delete(allocator, old, old_capacity, sizeof *old);
    return true;
}

static int32_t chunk_of(int32_t index) {
    return (int32_t)tlb_floor_div(index, TLB_CHUNK_SIDE);
}

static tlb_status add_chunk(tlb_map *map, tlb_map_cells *cells, int32_t column, int32_t row, tlb_error *err) {
    if (cells->chunk_count * 2 >= cells->chunk_capacity && !grow_chunk_table(tlb_map_allocator(map), cells))
        return tlb_fail_memory(err, "a layer's chunks");
    tlb_map_chunk chunk = {.x = chunk_of(column), .y = chunk_of(row)};
    TLB_TRY(take_cells(map, CHUNK_CELLS, &chunk.cells, err));
    *chunk_entry(cells, chunk.x, chunk.y) = chunk;
    cells->chunk_count++;
    return TLB_OK;
}

static bool is_inside(const tlb_map_layer *layer, int32_t column, int32_t row) {
    return column >= 0 && row >= 0 && column < layer->columns && row < layer->rows;
}

static ptrdiff_t index_of(const tlb_map_layer *layer, int32_t column, int32_t row) {
    return (ptrdiff_t)row * layer->columns + column;
}

static inline tlb_cell *find_cell(const tlb_map_layer *layer, int32_t column, int32_t row) {
    if (layer->cells.rows)
        return is_inside(layer, column, row) ? &layer->cells.rows[index_of(layer, column, row)] : NULL;
    tlb_cell *chunk = tlb_map_chunk_cells(&layer->cells, chunk_of(column), chunk_of(row));
    return chunk ? &chunk[(uint32_t)row % TLB_CHUNK_SIDE * TLB_CHUNK_SIDE + (uint32_t)column % TLB_CHUNK_SIDE] : NULL;
}

tlb_cell tlb_map_grid_cell(const tlb_map_layer *layer, int32_t column, int32_t row) {
    const tlb_cell *cell = find_cell(layer, column, row);
    return cell ? *cell : 0;
}

static uint32_t top_stamp(const tlb_map_layer *layer, int32_t column, int32_t row) {
    const uint32_t *tops = layer->cells.top_stamps;
    return tops && is_inside(layer, column, row) ? tops[index_of(layer, column, row)] : 0;
}

tlb_cell tlb_map_get(const tlb_map_layer *layer, int32_t column, int32_t row) {
    tlb_cell cell = tlb_map_grid_cell(layer, column, row);
    uint32_t stamp = cell ? 0 : top_stamp(layer, column, row);
    return stamp ? layer->cells.stamps[stamp - 1].cell : cell;
}

size_t tlb_map_stack(const tlb_map_layer *layer, int32_t column, int32_t row, tlb_cell *out, size_t room) {
    tlb_cell cell = tlb_map_grid_cell(layer, column, row);
    size_t count = cell != 0;
    if (cell && room)
        out[0] = cell;
    for (uint32_t at = top_stamp(layer, column, row); at; at = layer->cells.stamps[at - 1].below, count++)
        if (count < room)
            out[count] = layer->cells.stamps[at - 1].cell;
    return count;
}

uint16_t tlb_map_value_at(const tlb_map_layer *layer, int32_t column, int32_t row) {
    return layer->values && is_inside(layer, column, row) ? layer->values[index_of(layer, column, row)] : 0;
}

static bool fills_cell(const tlb_image *image, const tlb_map_layer *layer) {
    return !image->pixels || (image->width == layer->cell_width && image->height == layer->cell_height);
}

/* Keeps what the view needs to know to choose the plain grid, and otherwise to find the visible cells. */
static tlb_status note_tile(const tlb_map *map, tlb_map_layer *layer, tlb_cell cell, tlb_error *err) {
    const tlb_map_tile *tile = &map->tiles[TLB_CELL_TILE(cell)];
    const tlb_map_tileset *tileset = &map->tilesets[tile->tileset];
    tlb_flags flags = TLB_CELL_FLAGS(cell);
    bool regular = map->orientation == TLB_ORTHOGONAL && fills_cell(&tile->image, layer) && !tileset->offset_x &&
                   !tileset->offset_y && (!(flags & TLB_FLIP_D) || layer->cell_width == layer->cell_height);
    for (size_t i = 0; regular && i < tile->frame_count; i++)
        regular = fills_cell(&map->tiles[tile->frames[i].tile].image, layer);
    layer->cells.flags |= flags;
    if (regular)
        return TLB_OK;
    int32_t side = tlb_max(tile->image.width, tile->image.height);
    int64_t offset =
        tlb_max(tlb_max(tileset->offset_x, -tileset->offset_x), tlb_max(tileset->offset_y, -tileset->offset_y));
    if (tileset->fits_cell) {
        side = tlb_max(layer->cell_width, layer->cell_height);
        offset = offset * side / tlb_max(tlb_min(tile->image.width, tile->image.height), 1) + 1;
    }
    /* A turned tile's corners stay within a quarter of its side of its box. */
    int32_t reach = (int32_t)tlb_clamp(side + side / 4 + offset + 1, 0, 1 << 30);
    /* Every cell within reach of the screen is looked at, and an infinite layer has no edge to stop that. */
    if (map->infinite && reach / tlb_min(layer->cell_width, layer->cell_height) > TLB_MAX_MAP_REACH)
        return tlb_fail(err, TLB_ERR_LIMIT, "tile %lu reaches more than %d cells from its own in an infinite map",
                        (unsigned long)TLB_CELL_TILE(cell), TLB_MAX_MAP_REACH);
    layer->cells.irregular = true;
    layer->cells.reach = tlb_max(layer->cells.reach, reach);
    return TLB_OK;
}

static tlb_status check_tile(const tlb_map *map, const tlb_map_layer *layer, tlb_cell cell, tlb_error *err) {
    if (layer->kind != TLB_MAP_TILES)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "layer '%s' is not a tile layer", layer->name);
    if (TLB_CELL_TILE(cell) && TLB_CELL_TILE(cell) >= map->tile_count)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "tile %lu is past the map's last tile, %lu",
                        (unsigned long)TLB_CELL_TILE(cell), (unsigned long)(map->tile_count - (map->tile_count > 0)));
    return TLB_OK;
}

static void note_used(tlb_rect *used, int32_t column, int32_t row) {
    if (column < used->x || row < used->y || column - used->x >= used->width || row - used->y >= used->height)
        *used = tlb_rect_union(*used, (tlb_rect){column, row, 1, 1});
}

tlb_status tlb_map_set(tlb_map *map, tlb_map_layer *layer, int32_t column, int32_t row, tlb_cell cell, tlb_error *err) {
    TLB_TRY(check_tile(map, layer, cell, err));
    if (!map->infinite && !is_inside(layer, column, row))
        return tlb_fail(err, TLB_ERR_ARGUMENT, "cell %ld,%ld is outside layer '%s' (%ldx%ld cells)", (long)column,
                        (long)row, layer->name, (long)layer->columns, (long)layer->rows);
    if (map->infinite && !is_within_reach(map, layer, column, row))
        return tlb_fail(err, TLB_ERR_LIMIT, "cell %ld,%ld is over %d pixels from the origin", (long)column, (long)row,
                        TLB_MAX_MAP_PIXELS);
    cell = TLB_CELL_TILE(cell) ? cell : 0;
    if (cell)
        TLB_TRY(note_tile(map, layer, cell, err));
    tlb_cell *at = find_cell(layer, column, row);
    if (!at && cell) {
        TLB_TRY(add_chunk(map, &layer->cells, column, row, err));
        at = find_cell(layer, column, row);
    }
    if (at)
        *at = cell;
    for (uint32_t stamp; (stamp = top_stamp(layer, column, row));) {
        layer->cells.stamps[stamp - 1].cell = 0;
        layer->cells.top_stamps[index_of(layer, column, row)] = layer->cells.stamps[stamp - 1].below;
    }
    if (cell)
        note_used(&layer->cells.used, column, row);
    return TLB_OK;
}

static int32_t nearest_cell(int32_t pixel, int32_t size, int32_t count) {
    return (int32_t)tlb_clamp(tlb_floor_div((int64_t)pixel + size / 2, size), 0, count - 1);
}

tlb_status tlb_map_add_stamp(tlb_map *map, tlb_map_layer *layer, tlb_map_stamp stamp, tlb_error *err) {
    tlb_map_cells *cells = &layer->cells;
    TLB_TRY(check_tile(map, layer, stamp.cell, err));
    if (map->infinite || map->orientation != TLB_ORTHOGONAL || layer->columns < 1 || layer->rows < 1)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "layer '%s' is not a finite orthogonal grid", layer->name);
    if (!cells->top_stamps)
        TLB_TRY(take_cells(map, (int64_t)layer->columns * layer->rows, &cells->top_stamps, err));
    if (!tlb_reserve(tlb_map_allocator(map), &cells->stamps, &cells->stamp_capacity, cells->stamp_count + 1,
                     sizeof stamp))
        return tlb_fail_memory(err, "a layer's stacked tiles");
    int32_t column = nearest_cell(stamp.x, layer->cell_width, layer->columns),
            row = nearest_cell(stamp.y, layer->cell_height, layer->rows);
    uint32_t *top = &cells->top_stamps[index_of(layer, column, row)];
    note_used(&cells->used, column, row);
    stamp.below = *top;
    cells->stamps[cells->stamp_count++] = stamp;
    *top = (uint32_t)cells->stamp_count;
    cells->flags |= TLB_CELL_FLAGS(stamp.cell);
    return TLB_OK;
}
