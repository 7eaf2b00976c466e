/* How far a map reaches. */
#include "map/map_internal.h"

/* Tiled keeps an infinite layer in blocks of this side, and its picture covers whole blocks. */
enum { BLOCK_SIDE = 16 };

static int32_t block_start(int32_t index) {
    return (int32_t)tlb_floor_div(index, BLOCK_SIDE) * BLOCK_SIDE;
}

static tlb_rect covered_cells(const tlb_map *map) {
    if (!map->infinite)
        return (tlb_rect){0, 0, map->columns, map->rows};
    tlb_rect used = {0};
    for (size_t i = 0; i < map->layer_count; i++)
        used = tlb_rect_union(used, map->layers[i].cells.used);
    if (tlb_rect_is_empty(used))
        return (tlb_rect){0, 0, 1, 1};
    int32_t x = block_start(used.x), y = block_start(used.y);
    return (tlb_rect){x, y, block_start(used.x + used.width - 1) + BLOCK_SIDE - x,
                      block_start(used.y + used.height - 1) + BLOCK_SIDE - y};
}

tlb_rect tlb_map_extent(const tlb_map *map) {
    /* An LDtk level need not be a whole number of cells. */
    return map->level_count ? map->bounds : tlb_map_area_rect(map, covered_cells(map));
}
