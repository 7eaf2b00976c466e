/* Every example, played by a monkey, holds no more memory at the end than early on. TILEBEAM_TEST_FRAMES sets the
 * length and prints the figures, and TILEBEAM_TEST_EXAMPLE picks one. */
#include "support.h"

#include "game_files.h"
#include "game_internal.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

/* A game's own state varies by this much. Over 200,000 frames it shows a leak of 6 bytes a frame. */
enum { SLACK_BYTES = 512 << 10, SAMPLES = 16 };

static size_t live_bytes(tlb_game *game) {
    lua_gc(game->lua, LUA_GCCOLLECT);
    lua_gc(game->lua, LUA_GCCOLLECT);
    return game->memory.used;
}

static void play_long(const char *path, int64_t frames, bool prints) {
    tlb_game_files files;
    tlb_game *game;
    tlb_game_error err;
    char text[TLB_GAME_ERROR_TEXT_SIZE];
    assert_ok(tlb_game_files_open(path, &files, &test_error));
    require(tlb_game_create(&(tlb_game_desc){.files = tlb_game_files_of(&files)}, &game, &err) == TLB_OK, "%s: %s",
            path, tlb_game_error_text(&err, text, sizeof text));
    test_random random = {1};
    size_t most[2] = {0};
    for (int64_t frame = 0; frame < frames; frame++) {
        tlb_event event = {tlb_pad_control_of(0, (tlb_pad_control)test_between(&random, TLB_PAD_LEFT, TLB_PAD_START))};
        event.value = test_chance(&random, 50);
        require(tlb_game_frame(game, &event, frame % 4 == 3, &err) == TLB_OK, "%s, frame %lld: %s", path,
                (long long)frame + 1, tlb_game_error_text(&err, text, sizeof text));
        size_t *half = &most[frame >= frames / 2], live = frame % (frames / SAMPLES + 1) ? 0 : live_bytes(game);
        *half = live > *half ? live : *half;
    }
    if (prints)
        printf("%s: %zu KiB in the first half, %zu KiB in the second\n", path, most[0] >> 10, most[1] >> 10);
    fflush(stdout);
    tlb_game_destroy(game);
    tlb_game_files_close(&files);
    require(most[1] <= most[0] + SLACK_BYTES, "%s grew from %zu to %zu bytes", path, most[0], most[1]);
}

static void the_examples_memory_is_flat(void **state) {
    (void)state;
    const char *frames = getenv("TILEBEAM_TEST_FRAMES"), *example = getenv("TILEBEAM_TEST_EXAMPLE");
    glob_t games;
    assert_int_equal(
        glob(test_source_path(test_format("examples/%s/main.lua", example ? example : "*")), 0, NULL, &games), 0);
    for (size_t i = 0; i < games.gl_pathc; i++)
        play_long(games.gl_pathv[i], frames ? strtoll(frames, NULL, 10) : 240, frames);
    globfree(&games);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_examples_memory_is_flat)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
