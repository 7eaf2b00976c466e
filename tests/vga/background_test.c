/* The world, the window and the channel that writes to it. */
#include "rig.h"

#include <string.h>

static tlb_status fill(rig *r, int x, int y, int width, int height, int entry) {
    return tlb_vga_fill(r->vga, (tlb_rect){x, y, width, height}, entry, &test_error);
}

static void show(rig *r, int camera_x, int camera_y) {
    tlb_console_camera(r->console, camera_x, camera_y);
    rig_frames(r, 1);
}

static void the_camera_shows_the_world_and_the_hole_around_it(void **state) {
    rig *r = *state;
    rig_install(r);
    const int cameras[][2] = {{0, 0}, {-13, -5}, {701, 203}, {1203, 611}, {2048, 0}, {INT32_MIN, INT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        tlb_console_camera(r->console, 5, 5);
        show(r, cameras[i][0], cameras[i][1]);
        for (int at = 0; at < 640 * 480; at += 7) {
            int64_t x = (int64_t)cameras[i][0] + at % 640, y = (int64_t)cameras[i][1] + at / 640;
            bool inside = x >= 0 && y >= 0 && x < WORLD_COLUMNS * 8 && y < WORLD_ROWS * 8;
            assert_int_equal(rig_pixel(r, at % 640, at / 640), inside ? rig_world_tile(x / 8, y / 8) : 0);
        }
    }
}

static void entries_flip_and_tile_0_is_the_hole_whatever_it_shows(void **state) {
    rig *r = *state;
    rig_install(r);
    const uint16_t entries[] = {CORNER_TILE, CORNER_TILE | 0x400, CORNER_TILE | 0x800, CORNER_TILE | 0xC00, 0, 703,
                                704 + 63};
    assert_ok(tlb_vga_tiles(r->vga, 0, 0, entries, COUNT_OF(entries), &test_error));
    rig_frames(r, 1);
    for (int flips = 0; flips < 4; flips++)
        assert_int_equal(rig_pixel(r, 8 * flips + (flips & 1 ? 7 : 0), flips & 2 ? 7 : 0), CORNER_INDEX);
    assert_int_equal(rig_pixel(r, 32, 0), 0);
    assert_int_equal(rig_pixel(r, 40, 0), 0);
    assert_int_equal(rig_pixel(r, 48, 0), WHITE);
}

static void reserved_bits_are_refused_and_nothing_is_queued(void **state) {
    rig *r = *state;
    assert_refused(tlb_vga_tile(r->vga, 0, 0, 0x1000, &test_error), "0x1000 sets reserved bits");
    assert_refused(tlb_vga_tiles(r->vga, 0, 0, (uint16_t[]){1, 0x8001}, 2, &test_error), "0x8001");
    assert_refused(fill(r, 0, 0, 1, 1, 0x2000), "reserved");
    rig_frames(r, 1);
    assert_int_equal(rig_use(r, "tile_bytes"), 0);
}

static void runs_cost_four_bytes_and_two_for_each_tile(void **state) {
    rig *r = *state;
    const int cases[][3] = {{1, 1, 6}, {128, 1, 260}, {129, 1, 266}, {3, 2, 20}, {0, 5, 0}, {-1, -1, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(fill(r, 100, 0, cases[i][0], cases[i][1], 1));
        rig_frames(r, 1);
        assert_int_equal(rig_use(r, "tile_bytes"), cases[i][2]);
    }
    char line[80];
    memset(line, 'A', sizeof line);
    assert_ok(tlb_vga_text(r->vga, 0, 0, line, 80, 1, &test_error));
    rig_frames(r, 1);
    assert_int_equal(rig_use(r, "tile_bytes"), 164);
    assert_ok(tlb_vga_text(r->vga, 0, 0, "A\xC3\xA9", 3, 2, &test_error));
    rig_frames(r, 1);
    assert_int_equal(rig_use(r, "tile_bytes"), 2 * (4 + 2 * 4));
}

static void a_frame_carries_whole_runs_in_order_up_to_624_bytes(void **state) {
    rig *r = *state;
    for (int i = 0; i < 105; i++)
        assert_ok(tlb_vga_tile(r->vga, i, 0, 1, &test_error));
    rig_frames(r, 1);
    assert_int_equal(rig_use(r, "tile_bytes"), 624);
    assert_ok(fill(r, 0, 0, 128, 3, 1));
    assert_ok(tlb_vga_tile(r->vga, 0, 0, 1, &test_error));
    rig_frames(r, 1);
    assert_int_equal(rig_use(r, "tile_bytes"), 6 + 2 * 260);
    rig_frames(r, 1);
    assert_int_equal(rig_use(r, "tile_bytes"), 260 + 6);
}

static void a_full_screen_takes_20_frames(void **state) {
    rig *r = *state;
    assert_ok(fill(r, 0, 0, 80, 60, TLB_TILE_FONT8 + 63));
    for (int frame = 1; frame <= 20; frame++) {
        rig_frames(r, 1);
        for (int row = 0; row < 60; row++)
            assert_int_equal(rig_pixel(r, 639, 8 * row), row < 3 * frame ? WHITE : 0);
    }
}

static void a_call_that_overflows_the_fifo_queues_nothing(void **state) {
    rig *r = *state;
    assert_ok(fill(r, 0, 0, 126, 95, 1));
    r->line = 12;
    assert_int_equal(fill(r, 0, 0, 63, 2, 1), TLB_ERR_LIMIT);
    assert_string_equal(r->overrun.budget, "tile_fifo_bytes");
    assert_int_equal(r->overrun.figure, 24580);
    assert_int_equal(r->overrun.cause, 12);
    assert_int_equal(fill(r, 0, INT32_MAX, INT32_MAX, INT32_MAX, 1), TLB_ERR_LIMIT);
    assert_ok(fill(r, 0, 0, 126, 1, 1));
    rig_frames(r, 1);
    assert_int_equal(rig_use(r, "tile_fifo_bytes"), 24576);
    /* This one goes round the ring's end. */
    assert_ok(fill(r, 0, 0, 100, 1, TLB_TILE_FONT8 + 63));
    rig_frames(r, 48);
    assert_int_equal(rig_pixel(r, 0, 0), WHITE);
}

static void an_overprint_lasts_until_the_camera_moves(void **state) {
    rig *r = *state;
    rig_install(r);
    assert_ok(tlb_vga_tile(r->vga, 130, 70, 250, &test_error));
    show(r, 1040, 560);
    assert_int_equal(rig_pixel(r, 0, 0), 250);
    show(r, 1040, 560);
    assert_int_equal(rig_pixel(r, 0, 0), 250);
    show(r, 1041, 560);
    assert_int_equal(rig_pixel(r, 0, 0), rig_world_tile(130, 70));
}

static void local_mode_keeps_the_window_and_wraps_it(void **state) {
    rig *r = *state;
    rig_install(r);
    show(r, 80, 16);
    tlb_vga_bg_local(r->vga, true);
    assert_ok(fill(r, -1, -1, 2, 1, 250));
    show(r, -8, 5 * 512 - 8);
    assert_int_equal(rig_pixel(r, 0, 0), 250);
    assert_int_equal(rig_pixel(r, 8, 0), 250);
    /* The window held columns 10..137 and rows 2..65. */
    assert_int_equal(rig_pixel(r, 8, 8), rig_world_tile(128, 64));
    assert_int_equal(rig_pixel(r, 88, 24), rig_world_tile(10, 2));
    assert_ok(tlb_console_background(r->console, "game-one", &test_error));
    show(r, 0, 0);
    assert_int_equal(rig_pixel(r, 0, 0), rig_world_tile(128, 64));
    tlb_vga_bg_local(r->vga, false);
    rig_frames(r, 1);
    assert_int_equal(rig_pixel(r, 0, 0), rig_world_tile(0, 0));
}

static void another_background_brings_its_tileset_and_its_map(void **state) {
    rig *r = *state;
    rig_install(r);
    assert_ok(tlb_console_background(r->console, "game-two", &test_error));
    rig_frames(r, 1);
    assert_int_equal(rig_pixel(r, 0, 0), 9);
    assert_int_equal(rig_pixel(r, 8, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(the_camera_shows_the_world_and_the_hole_around_it),
        rig_test(entries_flip_and_tile_0_is_the_hole_whatever_it_shows),
        rig_test(reserved_bits_are_refused_and_nothing_is_queued),
        rig_test(runs_cost_four_bytes_and_two_for_each_tile),
        rig_test(a_frame_carries_whole_runs_in_order_up_to_624_bytes),
        rig_test(a_full_screen_takes_20_frames),
        rig_test(a_call_that_overflows_the_fifo_queues_nothing),
        rig_test(an_overprint_lasts_until_the_camera_moves),
        rig_test(local_mode_keeps_the_window_and_wraps_it),
        rig_test(another_background_brings_its_tileset_and_its_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
