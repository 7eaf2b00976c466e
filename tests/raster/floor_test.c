/* Sampled grids of the kind that takes the quick way, against the naive model. */
#include "model.h"

#include "tilebeam/sampled.h"

#include <math.h>

enum { WIDTH = 150, HEIGHT = 40, TILES = 6, MOST_CELLS = 12 };

static void model_floor(const tlb_surface *target, const tlb_sampled_grid *sampled) {
    const tlb_grid *grid = &sampled->grid;
    const int64_t side = grid->cell_width, width = side * grid->columns, height = side * grid->rows;
    for (int64_t i = 0; i < WIDTH * HEIGHT; i++) {
        const int64_t x = i % WIDTH, y = i / WIDTH;
        const tlb_matrix *m = &sampled->line_matrices[y];
        int64_t u = ((m->u + (((2 * x + 1) * m->u_per_x + (2 * y + 1) * m->u_per_y) >> 1)) >> 16) + grid->scroll_x;
        int64_t v = ((m->v + (((2 * x + 1) * m->v_per_x + (2 * y + 1) * m->v_per_y) >> 1)) >> 16) + grid->scroll_y;
        u = grid->wrap_x ? (u % width + width) % width : u;
        v = grid->wrap_y ? (v % height + height) % height : v;
        model_set(target, (int32_t)x, (int32_t)y, grid->backdrop);
        tlb_cell cell =
            u < 0 || v < 0 || u >= width || v >= height ? 0 : grid->cells[v / side * grid->columns + u / side];
        if (TLB_CELL_TILE(cell))
            model_bitmap_pixel(target, (int32_t)x, (int32_t)y, &grid->tileset.tiles[TLB_CELL_TILE(cell)]->image,
                               u % side, v % side, TLB_CELL_FLAGS(cell), NULL, grid->paint);
    }
}

static void draw_random_floor(uint64_t seed, bool smooth) {
    test_random random = {seed};
    tlb_pool pool = {.parent = tlb_heap_allocator()};
    tlb_allocator allocator = tlb_pool_allocator(&pool);
    const int32_t side = 8 << seed % 3;
    const bool opaque = test_chance(&random, 50);
    tlb_image images[TILES];
    for (int i = 0; i < TILES; i++)
        images[i] = model_random_image(&random, allocator, side, side, opaque ? TLB_XRGB8888 : TLB_RGBA8888, NULL,
                                       seed % 4 < 2);
    tlb_bank *bank;
    tlb_bank_desc desc = {.images = images, TILES, TLB_ARGB8888, .diagonal = seed % 2, .allocator = allocator};
    assert_ok(tlb_bank_create(&desc, &bank, &test_error));

    tlb_cell cells[MOST_CELLS * MOST_CELLS];
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        tlb_flags flips = (tlb_flags)test_between(&random, 0, desc.diagonal ? 7 : 3);
        cells[i] = TLB_CELL(test_between(&random, opaque, TILES), flips);
    }
    tlb_matrix lines[HEIGHT];
    const double angle = test_between(&random, 0, 6283) / 1000.0, far = test_between(&random, 20, 2500) / 100.0;
    for (int y = 0; y < HEIGHT; y++) {
        const double step = TLB_ONE * far / (1 + y / 2.0);
        const tlb_fixed c = (tlb_fixed)(step * cos(angle)), s = (tlb_fixed)(step * sin(angle));
        lines[y] = (tlb_matrix){-(int64_t)c * WIDTH / 2, -(int64_t)s * WIDTH / 2, c, -s, s, c};
    }
    tlb_sampled_grid sampled = {
        {cells, .cell_width = side, side, tlb_bank_tileset(bank), .has_backdrop = true, 0xFF123456},
        .line_matrices = lines,
        HEIGHT,
        .smooth = smooth};
    sampled.grid.columns = test_between(&random, 1, MOST_CELLS);
    sampled.grid.rows = test_between(&random, 1, MOST_CELLS);
    sampled.grid.wrap_x = test_chance(&random, 70);
    sampled.grid.wrap_y = test_chance(&random, 70);
    sampled.grid.scroll_x = test_chance(&random, 10) ? INT32_MIN : test_between(&random, -50, 200);
    sampled.grid.scroll_y = test_between(&random, -50, 200);
    sampled.grid.paint = test_chance(&random, 70) ? (tlb_paint){0} : model_random_paint(&random);

    tlb_list list = {.allocator = allocator};
    tlb_list_sampled_grid(&list, &sampled, tlb_rect_everywhere());
    tlb_surface want, got;
    const tlb_format format = (tlb_format)test_between(&random, TLB_RGB565, TLB_ARGB8888);
    assert_ok(tlb_surface_create(allocator, WIDTH, HEIGHT, format, &want, &test_error));
    /* With no renderer there is no working memory for the quick way. The scene's tests hold the other to a model. */
    if (smooth)
        assert_ok(tlb_render(NULL, &(tlb_pass){&list, want}, 1, &test_error));
    else
        model_floor(&want, &sampled);
    for (tlb_renderer *const *renderer = test_renderers(); *renderer; renderer++) {
        assert_ok(tlb_surface_create(allocator, WIDTH, HEIGHT, format, &got, &test_error));
        for (int32_t x = 0, width = seed % 5 ? WIDTH : 67; x < WIDTH; x += width)
            assert_ok(tlb_render(*renderer,
                                 &(tlb_pass){&list, tlb_surface_crop(&got, (tlb_rect){x, 0, width, HEIGHT}), x}, 1,
                                 &test_error));
        assert_same_pixels(&got, &want,
                           test_format("seed %d on %s", (int)seed, tlb_isa_name(tlb_renderer_isa(*renderer))));
    }
    tlb_pool_release(&pool);
}

static void floors_match_the_model(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 600; seed++)
        draw_random_floor(seed, false);
}

static void smooth_floors_match_the_general_way(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 300; seed++)
        draw_random_floor(seed, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(floors_match_the_model),
                                       cmocka_unit_test(smooth_floors_match_the_general_way)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
