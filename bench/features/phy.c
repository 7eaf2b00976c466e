/* A step of moving actors among tiles, with every actor asking whom it hit. The world grows with the crowd, so that
 * each actor has as many neighbours. */
#include "feature.h"

#include "tilebeam/actors.h"

#include <math.h>
#include <stdlib.h>

enum { CELL = 16, CELLS_PER_ACTOR = 16, WALL = 1, SLOPE = 2, LEDGE = 3 };

typedef struct crowd {
    tlb_phy *phy;
    bool asks;
    uint64_t hits;
} crowd;

static void step(void *context) {
    crowd *c = context;
    tlb_phy_step(c->phy);
    const tlb_phy_hit *hits;
    for (tlb_actor_handle at = 0; c->asks && (at = tlb_phy_next(c->phy, at));)
        c->hits += tlb_phy_hits(c->phy, at, TLB_PHY_ANY_GROUP, &hits);
}

static void add_actors(tlb_phy *phy, const tlb_grid *grid, int32_t count, uint64_t *random) {
    while (tlb_phy_count(phy) < (uint32_t)count) {
        int32_t column = bench_between(random, 0, grid->columns - 1), row = bench_between(random, 0, grid->rows - 1);
        tlb_actor actor = {.x = (int64_t)column * CELL * TLB_ONE,
                           .y = (int64_t)row * CELL * TLB_ONE,
                           .vx = bench_between(random, -3 * TLB_ONE, 3 * TLB_ONE),
                           .vy = bench_between(random, -3 * TLB_ONE, 3 * TLB_ONE),
                           .bounce = TLB_ONE,
                           .box = {0, 0, 12, 12}};
        tlb_actor_handle handle;
        if (!grid->cells[row * grid->columns + column])
            bench_check(tlb_phy_add(phy, &actor, &handle, &bench_error));
    }
}

static double time_crowd(const bench_run *run, int32_t count, bool asks) {
    uint64_t random = run->seed;
    int32_t side = (int32_t)sqrt(count * CELLS_PER_ACTOR);
    tlb_cell *cells = calloc((size_t)side * (size_t)side, sizeof *cells);
    if (!cells)
        abort();
    for (int32_t at = 0; at < side * side; at++) {
        bool border = at < side || at >= side * (side - 1) || at % side == 0 || at % side == side - 1;
        int32_t roll = bench_between(&random, 1, 30);
        cells[at] = border ? WALL : roll <= LEDGE ? (tlb_cell)roll : 0;
    }
    tlb_grid grid = {.cells = cells, .columns = side, .rows = side, .cell_width = CELL, .cell_height = CELL};
    crowd c = {.asks = asks};
    tlb_terrain *terrain;
    tlb_collision slope, ledge;
    tlb_collision_named("slope_up", CELL, CELL, &slope);
    tlb_collision_named("one_way", CELL, CELL, &ledge);
    bench_check(tlb_phy_create(tlb_heap_allocator(), &c.phy, &bench_error));
    bench_check(tlb_phy_add_grid(c.phy, &grid, &terrain, &bench_error));
    bench_check(tlb_terrain_set(terrain, SLOPE, slope, &bench_error));
    bench_check(tlb_terrain_set(terrain, LEDGE, ledge, &bench_error));
    add_actors(c.phy, &grid, count, &random);
    /* They start on the corners of cells, which is not where they spend their time. */
    for (int i = 0; i < 30; i++)
        tlb_phy_step(c.phy);
    double us = bench_time(step, &c);
    tlb_phy_destroy(c.phy);
    free(cells);
    return us;
}

void bench_feature_phy(const bench_run *run) {
    for (int asks = 0; asks < 2; asks++) {
        const char *name = asks ? "phy step and hits" : "phy step";
        double few = time_crowd(run, 500, asks);
        bench_row(run, name, "500 actors", few, NULL, 0);
        bench_row(run, name, "5,000 actors", time_crowd(run, 5000, asks), "500 actors", few);
    }
}
