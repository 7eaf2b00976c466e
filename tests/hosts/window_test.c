/* A real window under Xvfb. window.sh sends the keys. */
#include "support.h"

#include <arpa/inet.h>
#include <string.h>

static const char game[] = "local version = \"one\"\n"
                           "local taps, x = 0, 0\n"
                           "gfx.backdrop(0, 0, 255)\n"
                           "function update()\n"
                           "  if input.pressed('a') then taps = taps + 1 print('tapped a') end\n"
                           "  if input.down('right') then x = x + 1 if x == 3 then print('walked') end end\n"
                           "  if input.pressed('mouse:left') then print(('clicked %d %d'):format(input.mouse())) end\n"
                           "  print(('version %s has %d tap in frame %d'):format(version, taps, game.frame()))\n"
                           "end\n"
                           "function draw() gfx.sprite(63, 8, 40) gfx.print(30, 30, x) end\n";

/* An XWD file: big-endian words, then colours of 12 bytes, then 32-bit pixels. */
static uint32_t pixel_of(const char *folder, const char *name, size_t x, size_t y) {
    const char *file = test_read(test_format("%s/%s", folder, name), NULL);
    uint32_t header[20], pixel;
    memcpy(header, file, sizeof header);
    memcpy(&pixel, file + ntohl(header[0]) + 12 * ntohl(header[19]) + y * ntohl(header[12]) + 4 * x, sizeof pixel);
    return pixel & 0xFFFFFF;
}

static void a_game_is_played_edited_and_replayed(void **state) {
    (void)state;
    const char *folder = test_folder();
    test_write_text(folder, "game/main.lua", game);
    test_write_text(folder, "game/conf.lua",
                    "return {console = 'open', width = 64, height = 48, title = 'Window test'}");
    test_result result = test_run(
        (const char *[]){"xvfb-run", "-a", "-s", test_format("-screen 0 400x300x24 -noreset -fbdir %s", folder),
                         test_source_path("tests/hosts/window.sh"), test_build_path("tilebeam"), folder, NULL});
    require(!result.status, "%s%s%s", result.out, result.err, test_read(test_format("%s/log", folder), NULL));

    static const uint32_t points[][3] = {{21, 100, 0},        {22, 100, 0x0000FF}, {277, 195, 0x0000FF},
                                         {278, 195, 0},       {53, 164, 0x0000FF}, {54, 163, 0x0000FF},
                                         {54, 164, 0xFFFFFF}, {85, 195, 0xFFFFFF}, {86, 195, 0x0000FF}};
    for (size_t i = 0; i < COUNT_OF(points); i++)
        assert_int_equal(pixel_of(folder, "playing.xwd", points[i][0], points[i][1]), points[i][2]);
    /* The notice, over the last good version. */
    assert_int_equal(pixel_of(folder, "broken.xwd", 1, 1), 0x781020);
    assert_int_equal(pixel_of(folder, "broken.xwd", 54, 164), 0xFFFFFF);
    /* The explanation keeps away from the pixel, which has a black frame. The budgets lie at the bottom. */
    assert_int_equal(pixel_of(folder, "explained.xwd", 1, 1), 0x101838);
    assert_int_equal(pixel_of(folder, "explained.xwd", 61, 172), 0);
    assert_int_equal(pixel_of(folder, "explained.xwd", 62, 172), 0xFFFFFF);
    assert_int_equal(pixel_of(folder, "budgets.xwd", 1, 1), 0);
    assert_int_equal(pixel_of(folder, "budgets.xwd", 1, 198), 0x101838);

    const char *again = test_format("%s/again.png", folder);
    test_tilebeam("run", test_format("%s/game", folder), "--headless", "--input",
                  test_format("%s/played.replay", folder), "--screenshot", again);
    size_t size;
    const char *last = test_read(test_format("%s/last.png", folder), &size);
    assert_memory_equal(last, test_read(again, NULL), size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_is_played_edited_and_replayed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
