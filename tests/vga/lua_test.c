/* The vga console as a Lua game sees it. */
#include "play.h"

static void calls_return_what_the_manual_says(void **state) {
    (void)state;
    assert_plays(.main =
                     "assert(gfx.TILE_FLIP_H == 0x400 and gfx.TILE_FLIP_V == 0x800)\n"
                     "assert(gfx.TILE_FONT8 == 704 and gfx.TILE_FONT16 == 768)\n"
                     "assert(gfx.resident(70) == false and gfx.load(70) == true and gfx.resident(70) == true)\n"
                     "assert(table.concat({gfx.pool()}, ' ') == '256 327680 1')\n"
                     "assert(gfx.unload(70) == true and gfx.unload(70) == false)\n"
                     "assert(gfx.load(999) == false and gfx.load(nil) == false and gfx.resident(1 << 32) == false)\n"
                     "assert(gfx.tile(0, 0, 1) and gfx.tiles(0, 0, {}) and gfx.text(0, 0, 12))\n"
                     "assert(gfx.fill(0, 0, 128, 64, 0) == true and gfx.fill(0, 0, 128, 64, 0) == false)\n"
                     "assert(gfx.fill(0, 0, 1 << 40, 1, 0) == false)\n"
                     "gfx.color(5, 256 + 255, 0x87, 15)\n"
                     "assert(table.concat({gfx.color_get(5)}, ' ') == '255 134 8')\n");
}

static void coordinates_round_with_halves_away_from_zero(void **state) {
    (void)state;
    tlb_image picture = assert_plays(.main = "gfx.sprite(63, 100.5, -0.5) gfx.sprite(63, 200.49, 20.5)").picture;
    for (int at = 0; at < 300 * 40; at++) {
        int x = at % 300, y = at / 300;
        bool inked = (x >= 101 && x < 109 && y < 7) || (x >= 200 && x < 208 && y >= 21 && y < 29);
        assert_int_equal(tlb_image_color(&picture, x, y), inked ? 0xFFFFFFFF : 0xFF000000);
    }
}

static void sky_effects_and_local_tiles_reach_the_picture(void **state) {
    (void)state;
    tlb_image picture =
        assert_plays(.main =
                         "gfx.color(10, 255, 0, 0) gfx.color(11, 0, 0, 255) gfx.sky(1, 1) gfx.sky() gfx.sky(10, 2)\n"
                         "gfx.effect(191, gfx.SHADOW) gfx.sprite(63, 100, 300)\n"
                         "gfx.bg_local(true) gfx.camera(-8, -8) gfx.tiles(-1, 63, {gfx.TILE_FONT8 + 63, 0})")
            .picture;
    assert_int_equal(tlb_image_color(&picture, 7, 7), TLB_RGB(255, 255, 255));
    assert_int_equal(tlb_image_color(&picture, 8, 239), TLB_RGB(255, 0, 0));
    assert_int_equal(tlb_image_color(&picture, 8, 240), TLB_RGB(0, 0, 255));
    assert_int_equal(tlb_image_color(&picture, 100, 300), TLB_RGB(0, 0, 123));
}

static void a_wrong_call_is_an_error_at_its_line(void **state) {
    (void)state;
    const char *cases[][2] = {{"gfx.tile(0, 0, 0x1000)", "reserved"},   {"gfx.tiles(0, 0, {1, 1 << 16})", "reserved"},
                              {"gfx.fill(0, 0, 1, 1, -1)", "reserved"}, {"gfx.tiles(0, 0, {1, 'x'})", "entry 2"},
                              {"gfx.text(0, 0, 'A', 3)", "size"},       {"gfx.sky(250, 10)", "1..255"},
                              {"gfx.effect(0, gfx.BEHIND)", "1..255"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_played result = test_play(.main = test_format("\n%s", cases[i][0]));
        assert_int_equal(result.status, 1);
        assert_contains(result.err, "main.lua:2:");
        assert_contains(result.err, cases[i][1]);
    }
}

static void a_refused_bundle_gives_false_and_the_figure(void **state) {
    (void)state;
    const char *game = test_folder();
    const uint8_t black[768] = {0};
    for (int i = 0; i < 13; i++)
        test_write(game, test_format("p%d.pal", i), black, sizeof black);
    assert_plays(.folder = game, .main = "local ok, why = gfx.bundle()\n"
                                         "assert(ok == false and why:find('13 palettes'), why)\n"
                                         "assert(gfx.color_get(191) == 255)");
}

static void a_lost_sprite_is_reported_at_its_line(void **state) {
    (void)state;
    test_played played = assert_plays(.main = "for _ = 1, 300 do\n\ngfx.sprite(33, 0, 0)\nend");
    assert_contains(played.overruns, "main.lua:3: frame 1: sprites 300: character 'A' and 43 more");
}

static void the_examples_keep_within_every_budget(void **state) {
    (void)state;
    assert_string_equal(assert_plays(.folder = test_source_path("examples/demo"), .frames = 1600).overruns, "");
    assert_string_equal(assert_plays(.folder = test_source_path("examples/vga"), .frames = 400).overruns, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_return_what_the_manual_says),
        cmocka_unit_test(coordinates_round_with_halves_away_from_zero),
        cmocka_unit_test(sky_effects_and_local_tiles_reach_the_picture),
        cmocka_unit_test(a_wrong_call_is_an_error_at_its_line),
        cmocka_unit_test(a_refused_bundle_gives_false_and_the_figure),
        cmocka_unit_test(a_lost_sprite_is_reported_at_its_line),
        cmocka_unit_test(the_examples_keep_within_every_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
