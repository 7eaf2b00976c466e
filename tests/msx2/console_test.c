/* Pages, units, sprites and limits. */
#include "rig.h"

typedef struct unit {
    int id, x, y;
    tlb_flags flags;
} unit;

static void expect_picture(const unit *units, int count, int camera_x, int camera_y, int seed) {
    for (int y = 0; y < 212; y++) {
        for (int x = 0; x < 256; x++) {
            int want = rig_ground(x + camera_x, y + camera_y);
            for (const unit *each = units; each < units + count; each++) {
                int u = x + camera_x - each->x, v = y + camera_y - each->y, last = each->id == BULK ? 63 : 15;
                int index =
                    each->id ? rig_art(each->id, each->flags & 1 ? last - u : u, each->flags & 2 ? last - v : v) : 0;
                want = index ? index : want;
            }
            require(rig_index(x, y) == want, "seed %d: %d,%d shows %d, not %d", seed, x, y, rig_index(x, y), want);
        }
    }
}

static void change_unit(tlb_console *console, test_random *random, unit *units, int camera_y) {
    int index = test_between(random, 0, 5), what = test_between(random, 0, 9);
    unit *one = &units[index];
    if (what == 0)
        one->id = 0;
    else if (what < 3 || !one->id)
        *one = (unit){test_chance(random, 10) ? BULK : RING, test_between(random, -20, 70),
                      camera_y + test_between(random, -30, 220), test_between(random, 0, 3)};
    else if (what == 3)
        *one = (unit){BLOCK, units[0].x + 5, units[0].y - 7};
    else
        one->x += test_between(random, -3, 3), one->y += test_between(random, -9, 9);
    if (one->id)
        assert_ok(tlb_msx2_unit(console, index + 1, one->id, one->x, one->y, one->flags, &test_error));
    else
        assert_ok(tlb_msx2_remove_unit(console, index + 1, &test_error));
}

static void every_way_settles_on_the_right_picture(void **state) {
    (void)state;
    for (int seed = 0; seed < 72; seed++) {
        test_random random = {seed + 1};
        tlb_msx2_desc desc = {
            .redraw = seed % 3, .order = seed / 3 % 3, .split = seed / 9 % 2, .restore = seed / 18 % 2};
        tlb_console *console = rig_start(desc);
        unit units[6] = {{0}};
        int camera_x = 0, camera_y = 300;
        for (int frame = 0; frame < 30; frame++) {
            camera_y += test_chance(&random, 5) ? test_between(&random, -250, 250) : test_between(&random, -9, 9);
            camera_x += test_chance(&random, 3);
            tlb_console_camera(console, camera_x, camera_y);
            for (int changes = test_between(&random, 0, 4); changes--;)
                change_unit(console, &random, units, camera_y);
            rig_frame();
        }
        for (int calm = 0, frames = 0; calm < 3; frames++) {
            require(frames < 400, "seed %d never settles", seed);
            rig_figures now = rig_frame();
            calm = now.deferred == 0 && now.vdp_lines == 0 ? calm + 1 : 0;
        }
        expect_picture(units, 6, camera_x, camera_y, seed);
    }
}

static void too_many_units_slow_down_and_none_starves(void **state) {
    (void)state;
    for (int order = TLB_MSX2_PLANNED; order <= TLB_MSX2_SORTED; order++) {
        rig_start((tlb_msx2_desc){.order = order});
        for (int frame = 0; frame < 40; frame++) {
            for (int i = 0; i < 12; i++)
                rig_unit(i + 1, BLOCK, frame + i % 2 * 100, i * 17);
            rig_figures now = rig_frame();
            assert_true(now.deferred >= 4 && (order != TLB_MSX2_PLANNED || now.flickers == 0));
        }
        /* Each is at most 8 pixels behind. */
        for (int i = 0; i < 12 && order == TLB_MSX2_PLANNED; i++)
            assert_int_equal(rig_index(39 + 7 + i % 2 * 100, i * 17 + 8), 2);
    }
}

static void only_a_change_costs_time(void **state) {
    (void)state;
    rig_start((tlb_msx2_desc){.split = true});
    for (int frame = 1; frame <= 4; frame++) {
        rig_unit(2, BLOCK, 10, 10);
        rig_figures now = rig_frame();
        assert_int_equal(now.vdp_lines > 0, frame == 2);
        assert_true(now.deferred == 0);
        assert_int_equal(rig_index(10, 10) == 2, frame > 2);
    }
}

static void sprites_are_32_and_8_to_a_line(void **state) {
    (void)state;
    tlb_console *console = rig_start((tlb_msx2_desc){0});
    for (int i = 0; i < 9; i++)
        assert_true(tlb_console_sprite(console, i == 1 ? RING : BLOCK, i < 2 ? 0 : 20 * i, i < 8 ? 50 : 60, 0));
    rig_figures now = rig_frame();
    assert_true(now.sprites == 9 && now.sprites_per_line == 9);
    assert_contains(now.overrun, "sprites_per_line");
    assert_int_equal(rig_index(1, 50), 5);
    assert_int_equal(rig_index(160, 65), rig_ground(160, 65));
    assert_int_equal(rig_index(160, 66), 2);

    for (int i = 0; i < 34; i++)
        assert_int_equal(tlb_console_sprite(console, BLOCK, i % 4 * 20, i / 4 * 20, 0), i < 32);
    assert_contains(rig_frame().overrun, "sprites: ");
    assert_int_equal(tlb_console_stats(console).dropped, 2);
    assert_int_equal(rig_index(60, 140), 2);
    assert_int_equal(rig_index(0, 160), rig_ground(0, 160));
}

static void the_status_window_stays_while_the_ground_scrolls(void **state) {
    (void)state;
    tlb_console *console = rig_start((tlb_msx2_desc){.redraw = TLB_MSX2_OFFSCREEN});
    assert_ok(tlb_msx2_status(console, 148, 64, &test_error));
    assert_ok(tlb_msx2_status_fill(console, tlb_rect_everywhere(), 1, &test_error));
    assert_ok(tlb_msx2_status_draw(console, BLOCK, 4, 2, 0, &test_error));
    assert_ok(tlb_msx2_status_print(console, 40, 8, " _", 2, 1, &test_error));
    for (int y = 0; y < 4; y++) {
        tlb_console_camera(console, 0, y);
        rig_unit(1, RING, y, 150);
        assert_true(rig_frame().scroll_lines == (y > 0));
        assert_int_equal(rig_index(99, 147), rig_ground(99, 147 + y));
        assert_true(rig_index(3, 150) == 1 && rig_index(4, 150) == 2 && rig_index(3, 211) == 1);
        assert_true(rig_index(47, 158) == 1 && rig_index(50, 158) == 15);
    }
    tlb_console_camera(console, 1, 3);
    assert_contains(rig_frame().overrun, "sideways");
}

static void colors_are_among_512(void **state) {
    (void)state;
    tlb_console *console = rig_start((tlb_msx2_desc){0});
    tlb_console_backdrop(console, TLB_RGB(18, 19, 250));
    rig_frame();
    assert_int_equal(*(const uint32_t *)tlb_console_picture(console)->pixels, TLB_RGB(0, 36, 255));
}

static bool shows_color(const tlb_console *console, int x, int y, tlb_color color) {
    return ((const uint32_t *)tlb_console_picture(console)->pixels)[y * 256 + x] == color;
}

/* Time runs across at 256 pixels to 262 lines, from line 120. */
static void the_timeline_shows_the_beam_and_the_copies(void **state) {
    (void)state;
    tlb_console *console = rig_start((tlb_msx2_desc){.order = TLB_MSX2_CALL});
    assert_ok(tlb_msx2_timeline(console, true, &test_error));
    rig_unit(1, BLOCK, 200, 150);
    rig_frame();
    assert_true(shows_color(console, 5, 155, TLB_RGB(73, 146, 255)));
    assert_true(shows_color(console, 45, 155, TLB_RGB(219, 109, 0)));
    assert_true(shows_color(console, 35 * 256 / 262, 155, TLB_RGB(255, 36, 36)));
    assert_true(shows_color(console, (142 + 60) * 256 / 262, 60, TLB_RGB(255, 255, 109)));
}

static void bad_input_is_named(void **state) {
    (void)state;
    tlb_console *console;
    assert_refused(tlb_msx2_create(&(tlb_msx2_desc){.lines = 200}, &console, &test_error), "lines is 200");
    assert_refused(tlb_msx2_create(&(tlb_msx2_desc){.hz = 55}, &console, &test_error), "hz is 55");
    assert_refused(tlb_msx2_create(&(tlb_msx2_desc){.start_line = 262}, &console, &test_error), "262 is outside");
    console = rig_start((tlb_msx2_desc){0});
    assert_refused(tlb_msx2_unit(console, 0, BLOCK, 0, 0, 0, &test_error), "unit 0 is outside msx2's 1..256");
    assert_refused(tlb_msx2_unit(console, 1, 999, 0, 0, 0, &test_error), "id 999");
    assert_refused(tlb_msx2_unit(console, 1, BLOCK, 0, 0, TLB_RECOLOR(1), &test_error), "one palette");
    assert_refused(tlb_msx2_status(console, 200, 16, &test_error), "at line 200");
    assert_refused(tlb_console_color(console, 16, 0, &test_error), "15");
    assert_refused(tlb_msx2_status_fill(console, (tlb_rect){0}, 16, &test_error), "index 16");

    const tlb_bundle_region loud = {"game/loud", {(uint8_t[]){1, 16}, NULL, 2, 1, 2, TLB_INDEX8}};
    assert_refused(tlb_console_bundle(console, &(tlb_bundle){.regions = &loud, .region_count = 1}, &test_error),
                   "'game/loud' has colour index 16 at 1,0");
    for (int frame = 0; frame < 4; frame++) {
        rig_unit(256, BULK, frame & 1 ? INT32_MIN : INT32_MAX, frame & 2 ? INT32_MIN : INT32_MAX);
        tlb_console_camera(console, 0, frame & 1 ? INT32_MIN : INT32_MAX);
        assert_true(rig_frame().vdp_lines == 0);
    }
    console = rig_start((tlb_msx2_desc){.redraw = TLB_MSX2_FLIP});
    assert_refused(tlb_msx2_status(console, 0, 16, &test_error), "no status window");
}

static tlb_status play_crowded(tlb_console *console) {
    tlb_status status = tlb_console_bundle(console, &rig_bundle, NULL);
    for (int i = 1; i <= 30 && !status; i++)
        status = tlb_msx2_unit(console, i, BLOCK, i % 4, 0, 0, NULL);
    return status ? status : tlb_console_present(console, NULL);
}

static void no_failed_allocation_leaks(void **state) {
    (void)state;
    rig_start((tlb_msx2_desc){0});
    tlb_status status = TLB_ERR_MEMORY;
    for (size_t fail_at = 1; status != TLB_OK; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        tlb_console *console;
        status = tlb_msx2_create(&(tlb_msx2_desc){{test_allocator(&heap)}, .order = TLB_MSX2_CALL}, &console, NULL);
        if (status == TLB_OK) {
            status = play_crowded(console);
            heap.fail_at = 0;
            assert_ok(tlb_console_present(console, &test_error));
        }
        assert_int_equal(status, heap.calls >= fail_at && status ? TLB_ERR_MEMORY : TLB_OK);
        tlb_console_destroy(console);
        assert_int_equal(heap.live_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_way_settles_on_the_right_picture),
                                       cmocka_unit_test(too_many_units_slow_down_and_none_starves),
                                       cmocka_unit_test(only_a_change_costs_time),
                                       cmocka_unit_test(sprites_are_32_and_8_to_a_line),
                                       cmocka_unit_test(the_status_window_stays_while_the_ground_scrolls),
                                       cmocka_unit_test(colors_are_among_512),
                                       cmocka_unit_test(the_timeline_shows_the_beam_and_the_copies),
                                       cmocka_unit_test(bad_input_is_named),
                                       cmocka_unit_test(no_failed_allocation_leaks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
