/* Angles, placements, perspective and collisions, against floating point and against what is drawn. */
#include "scene_model.h"
#include "tilebeam/crt.h"
#include "tilebeam/shapes.h"

#include <math.h>
#include <string.h>

static double real(int64_t fixed) {
    return (double)fixed / TLB_ONE;
}

static void sine_is_the_nearest_fixed_number(void **state) {
    (void)state;
    for (tlb_fixed turns = -TLB_ONE; turns <= TLB_ONE; turns++) {
        double angle = real(turns) * 2 * M_PI;
        require(fabs(tlb_fixed_sin(turns) - sin(angle) * TLB_ONE) < 0.501, "sin(%d) is %d", turns,
                tlb_fixed_sin(turns));
        require(fabs(tlb_fixed_cos(turns) - cos(angle) * TLB_ONE) < 0.501, "cos(%d) is %d", turns,
                tlb_fixed_cos(turns));
    }
    assert_int_equal(tlb_fixed_cos(INT32_MAX), TLB_ONE);
    assert_int_equal(tlb_fixed_sin(INT32_MIN), 0);
}

static void assert_maps(const tlb_matrix *m, double x, double y, double u, double v, double error) {
    double got_u = real(m->u) + x * real(m->u_per_x) + y * real(m->u_per_y);
    double got_v = real(m->v) + x * real(m->v_per_x) + y * real(m->v_per_y);
    require(hypot(got_u - u, got_v - v) < error, "%g,%g shows %g,%g, not %g,%g", x, y, got_u, got_v, u, v);
}

static void a_placement_scales_then_turns_clockwise_about_its_pivot(void **state) {
    (void)state;
    tlb_placement place = {100 * TLB_ONE, 50 * TLB_ONE, 8 * TLB_ONE, 4 * TLB_ONE,
                           2 * TLB_ONE,   3 * TLB_ONE,  TLB_ONE / 4};
    tlb_matrix m = tlb_placement_matrix(&place);
    assert_maps(&m, 100, 50, 8, 4, 1e-4);
    assert_maps(&m, 100, 52, 9, 4, 1e-4); /* the art's right is the screen's down */
    assert_maps(&m, 97, 50, 8, 5, 1e-4);
    place.scale_x = 0;
    m = tlb_placement_matrix(&place);
    assert_false(tlb_matrix_shows(&m));
}

static void mode7_is_a_pinhole_camera(void **state) {
    (void)state;
    tlb_mode7 camera = {5000 * (int64_t)TLB_ONE, -70000 * (int64_t)TLB_ONE, 40 * TLB_ONE, 9000, 20, 150, 2000};
    tlb_matrix lines[100];
    tlb_mode7_matrices(&camera, 200, lines, 100);
    double angle = real(camera.angle) * 2 * M_PI;
    for (int y = 0; y < 100; y++) {
        double ahead = 40.0 * 150 / (y + 0.5 - 20);
        assert_int_equal(tlb_matrix_shows(&lines[y]), ahead > 0 && ahead < 2000);
        for (int x = 0; x < 200 && tlb_matrix_shows(&lines[y]); x += 33) {
            double right = (x - 100) * ahead / 150;
            double u = 5000 + ahead * sin(angle) + right * cos(angle),
                   v = -70000 - ahead * cos(angle) + right * sin(angle);
            assert_maps(&lines[y], x, y + 0.5, u, v, 0.05);
            tlb_placement place;
            assert_true(tlb_mode7_project(&camera, 200, (int64_t)(u * TLB_ONE), (int64_t)(v * TLB_ONE), &place));
            require(hypot(real(place.x) - x, real(place.y) - y - 0.5) < 0.05 &&
                        fabs(real(place.scale_x) - 150 / ahead) < 1e-3,
                    "%d,%d comes back as %g,%g", x, y, real(place.x), real(place.y));
        }
    }
    assert_false(tlb_mode7_project(&camera, 200, camera.x, camera.y + 50 * TLB_ONE, &(tlb_placement){0}));
}

enum { SIDE = 64, SPRITES = 24 };

typedef struct found {
    tlb_sprite_collision pairs[SPRITES][SPRITES];
    int times[SPRITES][SPRITES];
} found;

static void note(void *user, const tlb_sprite_collision *collision) {
    ((found *)user)->pairs[collision->a][collision->b] = *collision;
    ((found *)user)->times[collision->a][collision->b]++;
}

static void sprites_touch_where_their_drawn_pixels_meet(void **state) {
    (void)state;
    static uint32_t drawn[SPRITES][SIDE * SIDE];
    static found got;
    int touches = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        test_random random = {seed};
        tlb_pool pool = {.parent = tlb_heap_allocator()};
        tlb_bitmap bitmap = {
            .image = model_random_image(&random, tlb_pool_allocator(&pool), 9, 5, TLB_RGBA8888, NULL, true)};
        tlb_body bodies[SPRITES];
        memset(drawn, 0, sizeof drawn);
        memset(&got, 0, sizeof got);
        for (uint32_t i = 0; i < SPRITES; i++) {
            int32_t at = test_between(&random, 0, SIDE * SIDE);
            tlb_sprite sprite = tlb_sprite_at(&bitmap, at % SIDE - 4, at / SIDE - 4);
            sprite.flags = test_next(&random) & 7;
            if (i % 3) {
                sprite.place.pivot_x = test_between(&random, -9 * TLB_ONE, 9 * TLB_ONE);
                sprite.place.scale_x = test_between(&random, -3 * TLB_ONE, i == 1 ? 900 * TLB_ONE : 3 * TLB_ONE);
                sprite.place.angle = (tlb_fixed)test_next(&random);
            }
            tlb_list list = {.allocator = tlb_pool_allocator(&pool)};
            tlb_list_sprite(&list, &sprite);
            assert_ok(
                tlb_render(NULL, &(tlb_pass){&list, {drawn[i], SIDE, SIDE, SIDE * 4, TLB_ARGB8888}}, 1, &test_error));
            bodies[i] = tlb_sprite_body(&sprite, i, (tlb_rect){0, 0, SIDE, SIDE});
        }
        tlb_find_collisions(bodies, SPRITES, note, &got);
        for (int pair = 0; pair < SPRITES * SPRITES; pair++) {
            int a = pair / SPRITES, b = pair % SPRITES, at = a < b ? 0 : SIDE * SIDE;
            while (at < SIDE * SIDE && !(drawn[a][at] >> 31 && drawn[b][at] >> 31))
                at++;
            require(got.times[a][b] == (at < SIDE * SIDE), "seed %d: %d and %d", (int)seed, a, b);
            require(!got.times[a][b] || got.pairs[a][b].y * SIDE + got.pairs[a][b].x == at, "seed %d: the place",
                    (int)seed);
            touches += got.times[a][b];
        }
        tlb_pool_release(&pool);
    }
    assert_true(touches > 100);
}

static void far_and_flat_things_draw_nothing(void **state) {
    (void)state;
    static const uint32_t white[4] = {~0u, ~0u, ~0u, ~0u};
    static const int64_t far[] = {INT64_MIN, INT64_MAX, (int64_t)INT32_MIN * TLB_ONE, (int64_t)INT32_MAX * TLB_ONE};
    static const tlb_fixed scales[] = {INT32_MIN, -1, 0, 15, 16, TLB_ONE, INT32_MAX};
    tlb_bitmap bitmap = {.image = {white, NULL, 2, 2, 8, TLB_XRGB8888}};
    tlb_list list = {.allocator = tlb_heap_allocator()};
    for (size_t i = 0; i < COUNT_OF(far) * COUNT_OF(scales) * 3; i++) {
        tlb_sprite sprite = tlb_sprite_at(&bitmap, 1, 1);
        *(int64_t *[]){&sprite.place.x, &sprite.place.y, &sprite.place.pivot_x}[i % 3] = far[i / 3 % COUNT_OF(far)];
        sprite.place.scale_x = sprite.place.scale_y = scales[i / 3 / COUNT_OF(far)];
        sprite.place.angle = i % 2 ? INT32_MAX / 3 : 0;
        sprite.flags = i & 7;
        tlb_list_sprite(&list, &sprite);
        tlb_body body = tlb_sprite_body(&sprite, 0, (tlb_rect){0, 0, 8, 8});
        assert_false(tlb_bodies_touch(&body, &body, &(int32_t){0}, &(int32_t){0}));
        tlb_mode7 camera = {sprite.place.x, sprite.place.y, sprite.place.scale_x,
                            INT32_MIN,      scales[i % 7],  scales[i % 5]};
        tlb_mode7_matrices(&camera, TLB_MAX_SIZE, (tlb_matrix[3]){0}, 3);
        tlb_mode7_project(&camera, TLB_MAX_SIZE, sprite.place.pivot_x, 0, &sprite.place);
    }
    for (int i = 0; i < 2; i++) {
        int32_t end = i ? INT32_MAX : INT32_MIN;
        tlb_list_line(&list, end, 1, 1, ~end, ~0u, TLB_BLEND_NONE);
        tlb_list_circle(&list, end, end, INT32_MAX, ~0u, TLB_BLEND_NONE);
        tlb_list_ring(&list, 1, 1, end, INT32_MIN, ~0u, TLB_BLEND_NONE);
        tlb_list_rect_outline(&list, (tlb_rect){end, end, INT32_MAX, INT32_MAX}, ~0u, TLB_BLEND_NONE);
        tlb_list_crt(&list, &bitmap.image, (tlb_rect){end, end, INT32_MAX, INT32_MAX});
    }
    uint32_t pixels[64] = {0}, none[64] = {0};
    assert_ok(tlb_render(NULL, &(tlb_pass){&list, {pixels, 8, 8, 32, TLB_ARGB8888}}, 1, &test_error));
    assert_memory_equal(pixels, none, sizeof none);
    tlb_list_release(&list);
}

static void draw_crt(tlb_renderer *renderer, const tlb_image *picture, const tlb_surface *target, tlb_rect part) {
    tlb_list list = {.allocator = tlb_heap_allocator()};
    tlb_list_crt(&list, picture, (tlb_rect){0, 0, target->width, target->height});
    assert_ok(tlb_render(renderer, &(tlb_pass){&list, tlb_surface_crop(target, part), part.x, part.y}, 1, &test_error));
    tlb_list_release(&list);
}

static void the_crt_has_gaps_and_stripes_at_every_width(void **state) {
    (void)state;
    tlb_pool pool = {.parent = tlb_heap_allocator()};
    tlb_surface want, got;
    assert_ok(tlb_surface_create(tlb_pool_allocator(&pool), 1100, 12, TLB_XRGB8888, &want, &test_error));
    assert_ok(tlb_surface_create(tlb_pool_allocator(&pool), 1100, 12, TLB_XRGB8888, &got, &test_error));
    static const uint32_t grey[6] = {0x808080, 0x808080, 0x808080, 0x808080, 0x808080, 0x808080};
    draw_crt(NULL, &(tlb_image){grey, NULL, 1, 6, 4, TLB_XRGB8888}, &want, tlb_rect_everywhere());
    /* 128, and 128 * 208 / 255 = 104, times 106/128 in a gap and 176/128 on a line. */
    assert_int_equal(model_read(want.pixels, want.stride, want.format, 0, 0), TLB_RGB(106, 86, 86));
    assert_int_equal(model_read(want.pixels, want.stride, want.format, 1, 1), TLB_RGB(143, 176, 143));
    assert_int_equal(model_read(want.pixels, want.stride, want.format, 1097, 11), TLB_RGB(143, 143, 176));

    test_random random = {3};
    tlb_image picture = model_random_image(&random, tlb_pool_allocator(&pool), 333, 4, TLB_RGB565, NULL, false);
    draw_crt(test_renderers()[0], &picture, &want, tlb_rect_everywhere());
    for (tlb_renderer *const *renderer = test_renderers(); *renderer; renderer++) {
        memset(got.pixels, 0, (size_t)got.stride * got.height);
        for (int i = 0; i < 4; i++)
            draw_crt(*renderer, &picture, &got, (tlb_rect){i % 2 * 1061, i / 2 * 7, 1061, 7});
        assert_same_pixels(&got, &want, tlb_isa_name(tlb_renderer_isa(*renderer)));
    }
    tlb_pool_release(&pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_is_the_nearest_fixed_number),
        cmocka_unit_test(a_placement_scales_then_turns_clockwise_about_its_pivot),
        cmocka_unit_test(mode7_is_a_pinhole_camera),
        cmocka_unit_test(sprites_touch_where_their_drawn_pixels_meet),
        cmocka_unit_test(far_and_flat_things_draw_nothing),
        cmocka_unit_test(the_crt_has_gaps_and_stripes_at_every_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
