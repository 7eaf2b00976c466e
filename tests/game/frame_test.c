/* The frame, conf.lua, and the calls that every console has. */
#include "play.h"

#include "game_internal.h"

#include <string.h>

static void the_body_and_init_belong_to_frame_one(void **state) {
    (void)state;
    test_played played = assert_plays(
            .frames = 9,
            .main = "setmetatable(_G, {__index = function(_, name) error(name) end})\n"
                    "print('body', game.frame()) function init() print('init') end\n"
                    "function update() print('update', game.frame()) if game.frame() == 2 then game.quit() end end\n"
                    "function draw() print('draw') end");
    assert_string_equal(played.out, "body\t1\ninit\nupdate\t1\ndraw\nupdate\t2\ndraw\n");
}

static void conf_chooses_the_console(void **state) {
    (void)state;
    const char *main = "print(game.console(), gfx.screen())",
               *conf = "return {console = 'Open', width = 64, height = 48, title = 'T', id = 'a.b'}";
    assert_string_equal(assert_plays(.main = main).out, "vga\t640\t480\n");
    assert_string_equal(assert_plays(.main = main, .conf = conf).out, "open\t64\t48\n");
    assert_string_equal(assert_plays(.main = main, .conf = conf, .console = "prometeu").out, "prometeu\t320\t180\n");
}

static void a_wrong_conf_is_refused_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"return {\n console = 'open', -- widht = 3\n widht = 3}",
         "conf.lua:3: the open console has no setting 'widht'"},
        {"return {width = 3}", "conf.lua:1: the vga console has no setting 'width'"},
        {"return {console = 'open',\nwidth = 1.5}", "conf.lua:2: width is 1.5, but must be a whole number from 1 to"},
        {"return {console = 'open', format = 'cmyk'}", "format is \"cmyk\", but must be one of xrgb8888, rgb565"},
        {"return {console = 'nes'}", "there is no console 'nes'"},
        {"return {crt = 'yes'}", "must be true or false"},
        {"return {title = 3}", "title is 3, but must be a string"},
        {"return {id = '../x'}", "id is \"../x\""},
        {"console = 'open'", "must return a table"},
        {"return {\n", "conf.lua:2: unexpected symbol"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_game_fails(cases[i][1], .main = "", .conf = cases[i][0]);
    const char *restated = "return {console = 'prometeu', width = 320, height = 180, format = 'rgb565'}";
    assert_plays(.main = "", .conf = restated);
    assert_plays(.main = "", .conf = restated, .console = "vga");
}

static void a_call_on_the_wrong_console_names_it(void **state) {
    (void)state;
    assert_game_fails("main.lua:1: gfx.sky is not on the open console, only on vga", .console = "open",
                      .main = "gfx.sky()");
    assert_game_fails("gfx.layer is not on the vga console, only on open and prometeu", .main = "gfx.layer()");
}

static void no_two_entries_tie_for_a_name(void **state) {
    (void)state;
    for (const tlb_api_module *const *a = tlb_api_modules; *a; a++) {
        for (const tlb_api_entry *x = (*a)->entries; x < (*a)->entries + (*a)->entry_count; x++) {
            require((x->type && x->help) || strstr(x->name, ":__"), "%s is not described", x->name);
            for (const tlb_api_module *const *b = a; *b; b++) {
                for (const tlb_api_entry *y = b == a ? x + 1 : (*b)->entries; y < (*b)->entries + (*b)->entry_count;
                     y++) {
                    unsigned one = tlb_entry_consoles(*a, x), other = tlb_entry_consoles(*b, y);
                    require(strcmp(x->name, y->name) != 0 || !(one & other) ||
                                __builtin_popcount(one) != __builtin_popcount(other),
                            "%s is defined twice", x->name);
                }
            }
        }
    }
}

/* Bitmap 63 is the small font's full block. */
static void sprites_round_away_from_zero_and_never_raise(void **state) {
    (void)state;
    test_played played = assert_plays(
            .main = "gfx.sprite(63, 100.5, 100.49) gfx.sprite(63, -0.5, 0)\n"
                    "gfx.sprite() gfx.sprite('hero', 0, 0) gfx.sprite(1 << 40, 0, 0)\n"
                    "gfx.sprite(63) gfx.sprite(63, 0/0, 0) gfx.sprite(63, 0, math.huge) gfx.sprite(63, {}, 0, {})\n"
                    "print(gfx.stats().unknown, gfx.stats().offscreen)");
    assert_string_equal(played.out, "3\t4\n");
    static const int points[][3] = {{100, 100, 0}, {101, 100, 1}, {108, 107, 1}, {101, 108, 0}, {6, 0, 1}, {7, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(points); i++)
        assert_int_equal(tlb_image_color(&played.picture, points[i][0], points[i][1]),
                         points[i][2] ? 0xFFFFFFFF : 0xFF000000);
}

static void the_bulk_call_draws_what_single_calls_do(void **state) {
    (void)state;
    const char *lists = "local ids, xs, ys, flags = {}, {}, {}, {} for i = 1, 50 do ids[i], xs[i], ys[i], flags[i] = "
                        "i, i * 9.5, i * 5, i % 4 end ";
    tlb_image bulk =
        assert_plays(.main = test_format("%s gfx.sprites(ids, xs, ys, flags, 40) gfx.sprites(70, ys, xs)", lists))
            .picture;
    tlb_image single = assert_plays(.main = test_format("%s for i = 1, 40 do gfx.sprite(i, xs[i], ys[i], flags[i]) end "
                                                        "for i = 1, 50 do gfx.sprite(70, ys[i], xs[i]) end",
                                                        lists))
                           .picture;
    assert_memory_equal(bulk.pixels, single.pixels, (size_t)bulk.stride * bulk.height);
    assert_game_fails("the count is 3, but must be a whole number from 0 to 1",
                      .main = "gfx.sprites(1, {1}, {1}, 0, 3)");
}

static void a_refused_bundle_is_returned_and_shown(void **state) {
    (void)state;
    const char *folder = test_folder();
    test_write_text(folder, "game.pal", "short");
    test_played played = assert_plays(.folder = folder, .main = "print(gfx.bundle())");
    assert_contains(played.out, "false\tgame.pal");
    assert_contains(played.err, "main.lua:1: the bundle was refused: game.pal");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_body_and_init_belong_to_frame_one),
        cmocka_unit_test(conf_chooses_the_console),
        cmocka_unit_test(a_wrong_conf_is_refused_with_its_line),
        cmocka_unit_test(a_call_on_the_wrong_console_names_it),
        cmocka_unit_test(no_two_entries_tie_for_a_name),
        cmocka_unit_test(sprites_round_away_from_zero_and_never_raise),
        cmocka_unit_test(the_bulk_call_draws_what_single_calls_do),
        cmocka_unit_test(a_refused_bundle_is_returned_and_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
