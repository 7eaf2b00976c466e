/* The steps are drawn apart from the picture, so ending on the picture's colour shows that none was missed. */
#include "game_files.h"
#include "inspect.h"
#include "support.h"

#include <string.h>

static void check_frame(tlb_game *game, const char *name, test_random *random) {
    const tlb_console *console = tlb_game_console_of(game);
    tlb_console_info info = tlb_console_about(console);
    int x = test_between(random, 0, info.width - 1), y = test_between(random, 0, info.height - 1);
    tlb_probe *probe;
    assert_ok(tlb_game_attach_probe(game, x, y, &probe, &test_error));
    const tlb_probe_result *result = tlb_probe_next_frame(probe);
    tlb_event right = {tlb_control_named("key:right", 1), (int16_t)(tlb_game_frames(game) % 10 == 8)};
    tlb_game_error err;
    require(tlb_game_frame(game, &right, 1, &err) == TLB_OK, "%s: %s", name, err.error.message);

    tlb_image picture = tlb_surface_image(tlb_console_picture(console));
    assert_true(result->count > 0);
    const tlb_probe_step *last = &result->steps[result->count - 1];
    require(last->color == tlb_image_color(&picture, x, y) && strcmp(last->layer, "circuit") != 0,
            "%s, frame %d, at %d,%d: the steps end with %s %s in %08x", name, (int)tlb_game_frames(game), x, y,
            last->layer, last->what, last->color);
    tlb_probe_detach(probe);
}

static void steps_end_on_the_pictures_colour(void **state) {
    (void)state;
    static const char *const names[] = {"bramblehop", "demo",         "effects",  "flipbook", "fpga-diver", "gallery",
                                        "island",     "msx2-shooter", "prometeu", "slopes",   "vga"};
    test_random random = {11};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        tlb_game_files files;
        assert_ok(tlb_game_files_open(test_source_path(test_format("examples/%s", names[i])), &files, &test_error));
        tlb_game *game;
        tlb_game_error err;
        tlb_game_desc desc = {.files = tlb_game_files_of(&files),
                              .renderer = test_renderers()[1] ? test_renderers()[1] : test_renderers()[0]};
        require(tlb_game_create(&desc, &game, &err) == TLB_OK, "%s", err.error.message);
        for (int frame = 0; frame < 60; frame++)
            check_frame(game, names[i], &random);
        tlb_game_destroy(game);
        tlb_game_files_close(&files);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(steps_end_on_the_pictures_colour)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
