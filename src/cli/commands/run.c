#include "command.h"
#include "game.h"
#include "game_files.h"
#include "picture_hash.h"
#include "renderer.h"
#include "tilebeam/assets/png.h"

#include <inttypes.h>
#include <stdio.h>

static void print(void *user, const char *text, size_t length) {
    (void)user;
    fwrite(text, 1, length, stdout);
}

static void warn(void *user, const tlb_error *warning) {
    (void)user;
    tlb_cli_finish(warning->status, warning);
}

static tlb_status play(const tlb_cli_args *args, tlb_game *game, int64_t frames, tlb_game_error *err) {
    const tlb_surface *picture = tlb_console_picture(tlb_game_console_of(game));
    while (tlb_game_frames(game) < frames && !tlb_game_has_quit(game)) {
        TLB_TRY(tlb_game_frame(game, NULL, 0, err));
        if (tlb_cli_value(args, "hashes"))
            printf("%" PRId64 " %016" PRIx64 "\n", tlb_game_frames(game), tlb_picture_hash(picture));
    }
    const char *screenshot = tlb_cli_value(args, "screenshot");
    tlb_image image = tlb_surface_image(picture);
    return screenshot ? tlb_png_save(tlb_heap_allocator(), screenshot, &image, &err->error) : TLB_OK;
}

static int run(const tlb_cli_args *args) {
    tlb_game_desc desc = {.console = tlb_cli_value(args, "console"), .print = print, .warn = warn};
    int64_t frames = 600;
    if (!tlb_cli_integer(args, "frames", 1, INT64_MAX, &frames) ||
        !tlb_cli_integer(args, "seed", INT64_MIN, INT64_MAX, &desc.seed))
        return TLB_EXIT_USAGE;
    tlb_game_error err = {0};
    tlb_game_files files;
    tlb_cli_renderer renderer = {0};
    tlb_game *game = NULL;
    tlb_status status = tlb_game_files_open(tlb_cli_operand(args, 0), &files, &err.error);
    if (status != TLB_OK)
        return tlb_cli_finish(status, &err.error);
    status = tlb_cli_renderer_create(&renderer, &err.error);
    desc.files = tlb_game_files_of(&files);
    desc.renderer = renderer.renderer;
    if (status == TLB_OK)
        status = tlb_game_create(&desc, &game, &err);
    if (status == TLB_OK)
        status = play(args, game, frames, &err);
    tlb_game_destroy(game);
    tlb_cli_renderer_destroy(&renderer);
    tlb_game_files_close(&files);
    char text[TLB_GAME_ERROR_TEXT_SIZE];
    fflush(stdout);
    if (status != TLB_OK)
        fprintf(stderr, "%s\n", tlb_game_error_text(&err, text, sizeof text));
    return status == TLB_OK ? TLB_EXIT_DONE : TLB_EXIT_BAD_INPUT;
}

static const tlb_cli_option options[] = {
    {"console", 0, "NAME", "play on this console, whatever conf.lua says"},
    {"headless", 0, NULL, "play with no window, as fast as possible"},
    {"frames", 0, "N", "stop after N frames"},
    {"screenshot", 0, "OUT.png", "write the last picture"},
    {"hashes", 0, NULL, "print each frame's number and hash"},
    {"seed", 0, "N", "the seed of math.random (0)"},
};

const tlb_cli_command tlb_command_run = {
    "run", "GAME", 1, 1, "Play a game's folder or zip", options, TLB_COUNT_OF(options), run};
