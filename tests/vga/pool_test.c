/* The sprite pool: pages, batches, eviction and the hold. */
#include "rig.h"

static int draw(rig *r, int first, int count) {
    int drawn = 0;
    for (int id = first; id < first + count; id++)
        drawn += tlb_console_sprite(r->console, id, 0, 0, 0);
    return drawn;
}

/* Ten bitmaps of 32 KiB fill the pool, over four frames. An eleventh is left out. */
static void fill_the_pool(rig *r) {
    rig_add(r, 11, 256, 128, 50);
    rig_install(r);
    for (int frame = 1; frame <= 4; frame++) {
        assert_int_equal(draw(r, 128, 10), frame < 4 ? 3 * frame : 10);
        rig_frames(r, 1);
    }
    assert_int_equal(tlb_vga_pool(r->vga).used, 327680);
}

static void bitmaps_take_whole_pages_of_64_bytes(void **state) {
    rig *r = *state;
    rig_add(r, 1, 1, 1, 1);
    rig_add(r, 1, 13, 5, 1);
    rig_install(r);
    assert_true(tlb_vga_load(r->vga, 128));
    assert_true(tlb_vga_load(r->vga, 129));
    assert_true(tlb_vga_load(r->vga, 129));
    assert_false(tlb_vga_load(r->vga, 130));
    tlb_console_print(r->console, 0, 0, "AA", 2, 2);
    tlb_vga_pool_use use = tlb_vga_pool(r->vga);
    assert_int_equal(use.used, 64 + 128 + 256);
    assert_int_equal(use.total, 327680);
    assert_int_equal(use.resident, 3);
}

static void a_frame_carries_16_orders(void **state) {
    rig *r = *state;
    rig_add(r, 40, 8, 8, 50);
    rig_install(r);
    r->line = 7;
    assert_int_equal(draw(r, 128, 40), 16);
    rig_frames(r, 1);
    assert_int_equal(rig_pixel(r, 0, 0), 50);
    assert_int_equal(rig_use(r, "load_orders"), 16);
    assert_string_equal(r->overrun.budget, "load_orders");
    assert_int_equal(r->overrun.figure, 40);
    assert_int_equal(r->overrun.cause, 7);
    assert_int_equal(draw(r, 128, 40), 32);
    rig_frames(r, 1);
    assert_int_equal(draw(r, 128, 40), 40);
    assert_int_equal(tlb_console_stats(r->console).missing, 24 + 8);
}

static void a_frame_carries_96_kib_and_the_rest_waits_for_the_next(void **state) {
    rig *r = *state;
    rig_add(r, 3, 256, 128, 50);
    rig_add(r, 2, 1, 1, 50);
    rig_install(r);
    for (int id = 128; id < 133; id++)
        assert_int_equal(tlb_vga_load(r->vga, id), id < 131);
    assert_false(tlb_vga_resident(r->vga, 131));
    assert_false(tlb_vga_unload(r->vga, 132));
    rig_frames(r, 1);
    assert_int_equal(rig_use(r, "load_bytes"), 98304);
    assert_int_equal(r->overrun_count, 0);
    assert_true(tlb_vga_resident(r->vga, 131));
    assert_false(tlb_vga_resident(r->vga, 132));
}

static void a_large_bitmap_travels_over_several_frames(void **state) {
    rig *r = *state;
    rig_add(r, 1, 640, 320, 50);
    rig_add(r, 1, 640, 513, 50);
    rig_install(r);
    for (int frame = 1; frame <= 3; frame++) {
        assert_int_equal(draw(r, 128, 1), frame == 3);
        assert_false(tlb_vga_load(r->vga, 129));
        rig_frames(r, 1);
        assert_int_equal(rig_use(r, "load_bytes"), frame < 3 ? 98304 : 8192);
    }
    rig_frames(r, 10);
    assert_false(tlb_vga_load(r->vga, 129));
    assert_true(tlb_vga_resident(r->vga, 128));
}

static void a_bitmap_used_in_frame_n_can_be_evicted_from_n_plus_4(void **state) {
    rig *r = *state;
    fill_the_pool(r);
    for (int frame = 5; frame <= 8; frame++) {
        assert_int_equal(draw(r, 138, 1), frame == 8);
        rig_frames(r, 1);
    }
    assert_int_equal(tlb_vga_pool(r->vga).resident, 10);
}

static void the_least_recently_used_goes_first(void **state) {
    rig *r = *state;
    fill_the_pool(r);
    draw(r, 128, 4);
    rig_frames(r, 5);
    assert_true(tlb_vga_load(r->vga, 138));
    for (int id = 128; id <= 138; id++)
        assert_int_equal(tlb_vga_resident(r->vga, id), id != 132);
}

static void past_320_kib_sprites_are_missing_in_every_frame(void **state) {
    rig *r = *state;
    fill_the_pool(r);
    for (int frame = 0; frame < 8; frame++) {
        assert_int_equal(draw(r, 128, 11), 10);
        rig_frames(r, 1);
        assert_string_equal(r->overrun.budget, "pool_bytes");
        assert_int_equal(r->overrun.figure, 11 * 32768);
        assert_contains(r->overrun.what, "game/r0010");
    }
}

static void unloaded_pages_come_back_three_frames_later(void **state) {
    rig *r = *state;
    fill_the_pool(r);
    assert_true(tlb_vga_unload(r->vga, 128));
    assert_false(tlb_vga_resident(r->vga, 128));
    for (int later = 0; later <= 3; later++) {
        draw(r, 129, 9);
        assert_int_equal(tlb_vga_pool(r->vga).used, later < 3 ? 327680 : 327680 - 32768);
        assert_int_equal(tlb_vga_load(r->vga, 138), later == 3);
        rig_frames(r, 1);
    }
}

static void any_use_keeps_within_the_limits_and_the_hold(void **state) {
    rig *r = *state;
    test_random random = {5};
    int drawn_in[60] = {0};
    for (int i = 0; i < 60; i++)
        rig_add(r, 1, test_between(&random, 1, i % 10 ? 200 : 900), test_between(&random, 1, 200), 1);
    rig_install(r);
    for (int frame = 1; frame <= 300; frame++) {
        for (int calls = test_between(&random, 0, 12); calls--;) {
            int i = test_between(&random, 0, 59);
            if (test_chance(&random, 10)) {
                tlb_vga_unload(r->vga, 128 + i);
                drawn_in[i] = 0;
            } else if (draw(r, 128 + i, 1)) {
                drawn_in[i] = frame;
            }
        }
        for (int i = 0; i < 60; i++)
            assert_true(!drawn_in[i] || frame - drawn_in[i] > 3 || tlb_vga_resident(r->vga, 128 + i));
        rig_frames(r, 1);
        assert_in_range(rig_use(r, "pool_bytes"), 0, 327680);
        assert_in_range(rig_use(r, "load_bytes"), 0, 98304);
        assert_in_range(rig_use(r, "load_orders"), 0, 16);
    }
    for (int i = 0; i < 60; i++)
        tlb_vga_unload(r->vga, 128 + i);
    rig_frames(r, 3);
    assert_int_equal(tlb_vga_pool(r->vga).used, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(bitmaps_take_whole_pages_of_64_bytes),
        rig_test(a_frame_carries_16_orders),
        rig_test(a_frame_carries_96_kib_and_the_rest_waits_for_the_next),
        rig_test(a_large_bitmap_travels_over_several_frames),
        rig_test(a_bitmap_used_in_frame_n_can_be_evicted_from_n_plus_4),
        rig_test(the_least_recently_used_goes_first),
        rig_test(past_320_kib_sprites_are_missing_in_every_frame),
        rig_test(unloaded_pages_come_back_three_frames_later),
        rig_test(any_use_keeps_within_the_limits_and_the_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
