/* Plays a Lua game inside the test's own process. */
#ifndef TEST_PLAY_H
#define TEST_PLAY_H

#include "support.h"

typedef struct test_game {
    const char *main;    /* written as main.lua, unless NULL */
    const char *conf;    /* written as conf.lua, unless NULL */
    const char *folder;  /* with the game's other files; NULL makes a new one */
    const char *console; /* as --console */
    int frames;          /* 0 means 1 */
    int64_t seed;
    size_t mebibytes;
} test_game;

typedef struct test_played {
    int status;           /* as the command's: 0, or 1 after an error */
    const char *out;      /* what Lua printed */
    const char *err;      /* warnings, then "file:line: message" and the traceback */
    const char *overruns; /* a line each: "main.lua:7: frame 2: sprites 300: what was lost" */
    tlb_image picture;    /* the last one; read it with tlb_image_color */
} test_played;

/* All of it lasts until the program ends. */
test_played test_play_game(test_game game);
/* test_play(.console = "vga", .main = "function draw() gfx.print(0, 0, 'hi') end", .frames = 2) */
#define test_play(...) test_play_game((test_game){__VA_ARGS__})

/* The same, failing the test on an error. */
#define assert_plays(...) test_expect_played(__FILE__, __LINE__, test_play(__VA_ARGS__))
test_played test_expect_played(const char *file, int line, test_played played);
/* The game must end in an error that holds `part`. */
#define assert_game_fails(part, ...) test_expect_failed(__FILE__, __LINE__, test_play(__VA_ARGS__), part)
void test_expect_failed(const char *file, int line, test_played played, const char *part);

#endif
