/* Every Lua sample of the manual, and every example game, plays. */
#include "play.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

enum { FRAMES = 5 };

/* The word after `lead`, if the sample begins with that. */
static const char *first_line_says(const char *sample, const char *lead) {
    size_t length = strlen(lead);
    return strncmp(sample, lead, length) != 0
               ? NULL
               : test_format("%.*s", (int)strcspn(sample + length, " \n"), sample + length);
}

static test_played play_sample(const char *sample) {
    const char *example = first_line_says(sample, "-- in "), *console = first_line_says(sample, "-- console: ");
    const char *folder = test_format("%s/game", test_folder());
    if (!example)
        return test_play(.main = sample, .console = console ? console : "open", .frames = FRAMES);
    require(!test_run((const char *[]){"cp", "-RL", test_source_path(example), folder, NULL}).status, "there is no %s",
            example);
    return test_play(.main = sample, .folder = folder, .frames = FRAMES);
}

static bool is_clean(const char *place, test_played played) {
    if (played.err[0])
        fprintf(stderr, "%s: %s", place, played.err);
    return !played.err[0];
}

static void samples_play(void **state) {
    (void)state;
    glob_t pages;
    assert_int_equal(glob(test_source_path("docs/*.md"), 0, NULL, &pages), 0);
    glob(test_source_path("README.md"), GLOB_APPEND, NULL, &pages);
    int played = 0, failed = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        const char *at = test_read(pages.gl_pathv[i], NULL);
        for (int number = 1; (at = strstr(at, "```lua\n")); number++, played++) {
            at += strlen("```lua\n");
            const char *end = strstr(at, "```");
            require(end, "%s: a sample has no end", pages.gl_pathv[i]);
            failed += !is_clean(test_format("%s, sample %d", pages.gl_pathv[i], number),
                                play_sample(test_format("%.*s", (int)(end - at), at)));
        }
    }
    globfree(&pages);
    require(played && !failed, "%d of %d samples failed", failed, played);
}

static void examples_play_and_match_their_replays(void **state) {
    (void)state;
    glob_t games;
    assert_int_equal(glob(test_source_path("examples/*/main.lua"), 0, NULL, &games), 0);
    int failed = 0;
    for (size_t i = 0; i < games.gl_pathc; i++) {
        failed += !is_clean(games.gl_pathv[i], test_play(.folder = games.gl_pathv[i], .frames = 30));
        test_result tested = test_tilebeam("test", games.gl_pathv[i], "-o", test_build_path(""));
        require(!tested.status || strstr(tested.err, "no replays"), "%s: %s", games.gl_pathv[i], tested.err);
    }
    globfree(&games);
    assert_int_equal(failed, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_play),
        cmocka_unit_test(examples_play_and_match_their_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
