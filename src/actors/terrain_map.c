/* A tile layer of a map as terrain. */
#include "terrain.h"

/* Art that overhangs its cell by more than this does not collide out there. */
enum { MAX_MARGIN = 256 };

static const tlb_map_layer *layer_of(const tlb_terrain *terrain) {
    return &terrain->map->layers[terrain->layer];
}

static void place(tlb_terrain *terrain) {
    const tlb_map_layer *layer = layer_of(terrain);
    tlb_rect first = tlb_map_cell_rect(terrain->map, layer, 0, 0);
    terrain->x = first.x;
    terrain->y = first.y;
    terrain->cell_width = tlb_max(layer->cell_width, 1);
    terrain->cell_height = tlb_max(layer->cell_height, 1);
    terrain->margin = layer->values ? 0 : tlb_min(layer->cells.reach, MAX_MARGIN);
}

static tlb_cell cell_at(const tlb_map_layer *layer, int32_t column, int32_t row) {
    return layer->values ? tlb_map_value_at(layer, column, row) : tlb_map_get(layer, column, row);
}

/* The map's own shapes have been flipped already. */
static tlb_collision shape_at(const tlb_terrain *terrain, int32_t column, int32_t row, tlb_flags *flips) {
    tlb_cell cell = cell_at(layer_of(terrain), column, row);
    const tlb_collision *given = tlb_terrain_shape(terrain, cell);
    *flips = TLB_CELL_FLAGS(cell);
    if (!cell || given)
        return given ? *given : (tlb_collision){0};
    tlb_collision own = tlb_map_collision(terrain->map, layer_of(terrain), column, row);
    if (own.kind == TLB_COLLISION_NONE)
        return terrain->others;
    *flips = 0;
    return own;
}

static bool cell_touches(const tlb_terrain *terrain, int64_t column, int64_t row, tlb_rect area, tlb_phy_probe probe) {
    tlb_flags flips;
    tlb_collision shape = shape_at(terrain, tlb_saturate(column), tlb_saturate(row), &flips);
    return shape.kind != TLB_COLLISION_NONE && tlb_shape_touches(terrain, &shape, flips, area, probe);
}

static bool pixel_is_solid(const tlb_terrain *terrain, int32_t x, int32_t y) {
    int32_t column, row;
    tlb_flags flips;
    tlb_map_cell_at(terrain->map, layer_of(terrain), x, y, &column, &row);
    tlb_collision_kind kind = shape_at(terrain, column, row, &flips).kind;
    return kind != TLB_COLLISION_NONE && kind != TLB_COLLISION_ONE_WAY;
}

static bool touches(const tlb_terrain *terrain, tlb_rect area, tlb_phy_probe probe) {
    if (terrain->map->orientation == TLB_ORTHOGONAL && layer_of(terrain)->scale == TLB_ONE)
        return tlb_terrain_any_cell(terrain, area, probe, cell_touches);
    /* Other cells are asked for pixel by pixel, which suits only the thin strips of a move. */
    if (probe == TLB_PROBE_NEAR || probe == TLB_PROBE_ONE_WAY)
        return probe == TLB_PROBE_NEAR;
    for (int32_t y = 0; y < area.height; y++)
        for (int32_t x = 0; x < area.width; x++)
            if (pixel_is_solid(terrain, area.x + x, area.y + y))
                return true;
    return false;
}

static tlb_cell cell_under(const tlb_terrain *terrain, int32_t x, int32_t y) {
    int32_t column, row;
    tlb_map_cell_at(terrain->map, layer_of(terrain), x, y, &column, &row);
    return cell_at(layer_of(terrain), column, row);
}

tlb_status tlb_phy_add_map(tlb_phy *phy, const tlb_map *map, size_t layer, tlb_terrain **out, tlb_error *err) {
    static const tlb_terrain_source source = {place, touches, cell_under};
    *out = NULL;
    if (layer >= map->layer_count || map->layers[layer].kind != TLB_MAP_TILES)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "layer %lu of the map is not a layer of tiles", (unsigned long)layer);
    return tlb_terrain_add(phy, &(tlb_terrain){.source = &source, .map = map, .layer = layer}, out, err);
}
