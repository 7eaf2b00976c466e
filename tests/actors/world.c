#include "world.h"

#include <string.h>

tlb_phy *phy;
static test_heap heap;

int world_setup(void **state) {
    (void)state;
    heap = (test_heap){0};
    return tlb_phy_create(test_allocator(&heap), &phy, NULL);
}

int world_teardown(void **state) {
    (void)state;
    tlb_phy_destroy(phy);
    return heap.live_bytes != 0;
}

tlb_terrain *world_tiles(const char *const *rows) {
    static tlb_cell cells[64 * 64];
    static tlb_grid grid;
    grid = (tlb_grid){cells, .columns = (int32_t)strlen(rows[0]), .cell_width = 8, .cell_height = 8};
    for (; rows[grid.rows]; grid.rows++) {
        for (int x = 0; x < grid.columns; x++) {
            char c = rows[grid.rows][x];
            cells[grid.rows * grid.columns + x] = c == 'N' ? TLB_CELL('/', TLB_FLIP_H) : c == ' ' ? 0 : (tlb_cell)c;
        }
    }
    static const struct {
        char tile;
        tlb_collision shape;
    } shapes[] = {{'-', {TLB_COLLISION_ONE_WAY, 0, 0, 8, 8}},
                  {'/', {TLB_COLLISION_SLOPE, 0, 0, 8, 8, 8, 0}},
                  {'a', {TLB_COLLISION_SLOPE, 0, 0, 8, 8, 8, 4}},
                  {'b', {TLB_COLLISION_SLOPE, 0, 0, 8, 8, 4, 0}},
                  {'v', {TLB_COLLISION_CEILING, 0, 0, 8, 8, 0, 8}}};
    tlb_terrain *terrain;
    assert_ok(tlb_phy_add_grid(phy, &grid, &terrain, &test_error));
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        assert_ok(tlb_terrain_set(terrain, shapes[i].tile, shapes[i].shape, &test_error));
    return terrain;
}

tlb_actor_handle world_add(tlb_actor actor) {
    tlb_actor_handle handle;
    assert_ok(tlb_phy_add(phy, &actor, &handle, &test_error));
    return handle;
}

tlb_actor *world_actor(tlb_actor_handle handle) {
    tlb_actor *actor = tlb_phy_actor(phy, handle);
    require(actor, "the actor is gone");
    return actor;
}

void world_steps(int count) {
    while (count--)
        tlb_phy_step(phy);
}
