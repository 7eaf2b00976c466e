/* Palettes, fades, effects, the backdrop and the sky. */
#include "rig.h"

static void set_color(rig *r, int index, int rgb565) {
    assert_ok(tlb_console_color(r->console, index, tlb_color_from_rgb565(rgb565), &test_error));
}

static void the_first_palette_is_active_and_another_is_chosen_at_once(void **state) {
    rig *r = *state;
    rig_install(r);
    rig_frames(r, 1);
    assert_int_equal(rig_pixel(r, 0, 0), 3);
    assert_ok(tlb_console_palette(r->console, "game.night", &test_error));
    rig_frames(r, 1);
    assert_int_equal(rig_pixel(r, 0, 0), RGB565(31, 0, 10));
}

static void unknown_names_list_the_known(void **state) {
    rig *r = *state;
    assert_refused(tlb_console_palette(r->console, "game", &test_error), "no bundle with a palette");
    rig_install(r);
    assert_refused(tlb_console_palette(r->console, "day", &test_error), "'day'; the bundle has game, game.night");
    assert_refused(tlb_console_fade(r->console, "day", 5, &test_error), "game, game.night");
    assert_refused(tlb_console_background(r->console, "one", &test_error), "game-one, game-two");
}

static void colours_drop_their_low_bits_and_read_back_widened(void **state) {
    rig *r = *state;
    rig_install(r);
    assert_ok(tlb_console_color(r->console, 3, TLB_RGB(255, 0x87, 0x0F), &test_error));
    tlb_color color;
    assert_ok(tlb_console_color_get(r->console, 3, &color, &test_error));
    assert_int_equal(color, TLB_RGB(255, 0x86, 0x08));
    rig_frames(r, 1);
    assert_int_equal(rig_pixel(r, 0, 0), RGB565(31, 33, 1));
    assert_refused(tlb_console_color(r->console, 0, 0, &test_error), "1..255");
    assert_refused(tlb_console_color_get(r->console, 256, &color, &test_error), "256");
    assert_refused(tlb_vga_effect(r->vga, 0, TLB_EFFECT_SHADOW, &test_error), "1..255");
    assert_refused(tlb_vga_effect(r->vga, 1, TLB_EFFECT_COUNT, &test_error), "0..5");
}

static void an_edit_stays_with_its_palette(void **state) {
    rig *r = *state;
    rig_install(r);
    set_color(r, 3, 0x1234);
    assert_ok(tlb_console_palette(r->console, "game.night", &test_error));
    rig_frames(r, 1);
    assert_int_equal(rig_pixel(r, 0, 0), RGB565(31, 0, 10));
    assert_ok(tlb_console_palette(r->console, "game", &test_error));
    rig_frames(r, 1);
    assert_int_equal(rig_pixel(r, 0, 0), 0x1234);
}

static void a_fade_steps_each_channel_and_cuts_toward_zero(void **state) {
    rig *r = *state;
    rig_install(r);
    set_color(r, 3, RGB565(0, 63, 20));
    assert_ok(tlb_console_fade(r->console, "game.night", 4, &test_error));
    const int want[] = {RGB565(7, 48, 18), RGB565(15, 32, 15), RGB565(23, 16, 13), RGB565(31, 0, 10),
                        RGB565(31, 0, 10)};
    for (size_t k = 0; k < COUNT_OF(want); k++) {
        rig_frames(r, 1);
        assert_int_equal(rig_pixel(r, 0, 0), want[k]);
    }
}

static void a_fade_called_every_frame_is_frozen_on_its_first_step(void **state) {
    rig *r = *state;
    rig_install(r);
    set_color(r, 3, RGB565(0, 63, 20));
    for (int frame = 0; frame < 6; frame++) {
        assert_ok(tlb_console_fade(r->console, "game.night", 4, &test_error));
        rig_frames(r, 1);
        assert_int_equal(rig_pixel(r, 0, 0), RGB565(7, 48, 18));
    }
    assert_ok(tlb_console_palette(r->console, "game", &test_error));
    rig_frames(r, 5);
    assert_int_equal(rig_pixel(r, 0, 0), RGB565(0, 63, 20));
}

static void effects_switch_with_the_last_picture_of_a_fade(void **state) {
    rig *r = *state;
    rig_add(r, 1, 8, 8, 50);
    rig_install(r);
    set_color(r, 3, RGB565(31, 0, 10));
    assert_ok(tlb_vga_effect(r->vga, 50, TLB_EFFECT_SHADOW, &test_error));
    assert_ok(tlb_console_fade(r->console, "game.night", 3, &test_error));
    for (int k = 1; k <= 3; k++) {
        tlb_console_sprite(r->console, 128, 0, 0, 0);
        rig_frames(r, 1);
        assert_int_equal(rig_pixel(r, 0, 0), k < 3 ? RGB565(15, 0, 5) : RGB565(31, 0, 10));
    }
}

static void each_effect_meets_a_tile_and_the_sky(void **state) {
    rig *r = *state;
    const int sprite = RGB565(20, 41, 3), tile = RGB565(15, 30, 7), sky = RGB565(2, 9, 31);
    const int want[][2] = {{tile, sky},
                           {sprite, sprite},
                           {RGB565(17, 35, 5), RGB565(11, 25, 17)},
                           {RGB565(31, 63, 10), RGB565(22, 50, 31)},
                           {RGB565(7, 15, 3), RGB565(1, 4, 15)},
                           {tile, sprite}};
    rig_add(r, 1, 16, 8, 50);
    rig_add(r, 1, 16, 8, 60);
    rig_install(r);
    assert_ok(tlb_console_background(r->console, "game-two", &test_error));
    assert_ok(tlb_vga_sky(r->vga, 200, 1, &test_error));
    set_color(r, 50, sprite);
    set_color(r, 9, tile);
    set_color(r, 200, sky);
    for (int effect = 0; effect < TLB_EFFECT_COUNT; effect++) {
        assert_ok(tlb_vga_effect(r->vga, 50, effect, &test_error));
        /* The sprite beneath plays no part in the mix. */
        tlb_console_sprite(r->console, 129, 0, 0, 0);
        tlb_console_sprite(r->console, 128, 0, 0, 0);
        rig_frames(r, 1);
        assert_int_equal(rig_pixel(r, 0, 0), want[effect][0]);
        assert_int_equal(rig_pixel(r, 8, 0), want[effect][1]);
    }
}

static void the_sky_is_a_screen_ramp_in_every_hole(void **state) {
    rig *r = *state;
    rig_install(r);
    assert_ok(tlb_console_background(r->console, "game-two", &test_error));
    tlb_console_backdrop(r->console, TLB_RGB(255, 0, 0));
    assert_ok(tlb_vga_sky(r->vga, 200, 7, &test_error));
    tlb_console_camera(r->console, 0, -100);
    assert_ok(tlb_vga_tile(r->vga, 1, 0, CORNER_TILE, &test_error));
    rig_frames(r, 1);
    assert_int_equal(rig_pixel(r, 8, 100), CORNER_INDEX);
    for (int y = 0; y < 480; y++)
        assert_int_equal(rig_pixel(r, 9, y), 200 + y * 7 / 480);
    assert_ok(tlb_vga_sky(r->vga, 0, 0, &test_error));
    rig_frames(r, 1);
    assert_int_equal(rig_pixel(r, 9, 100), RGB565(31, 0, 0));
    assert_ok(tlb_vga_sky(r->vga, 250, 6, &test_error));
    assert_refused(tlb_vga_sky(r->vga, 250, 7, &test_error), "7 colours from index 250");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(the_first_palette_is_active_and_another_is_chosen_at_once),
        rig_test(unknown_names_list_the_known),
        rig_test(colours_drop_their_low_bits_and_read_back_widened),
        rig_test(an_edit_stays_with_its_palette),
        rig_test(a_fade_steps_each_channel_and_cuts_toward_zero),
        rig_test(a_fade_called_every_frame_is_frozen_on_its_first_step),
        rig_test(effects_switch_with_the_last_picture_of_a_fade),
        rig_test(each_effect_meets_a_tile_and_the_sky),
        rig_test(the_sky_is_a_screen_ramp_in_every_hole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
