/* Calls from Lua, Lua's own replaced functions, and the command's start. */
#include "feature.h"

#include "base_internal.h"
#include "game.h"
#include "game_files.h"

#include <stdio.h>
#include <string.h>

static const char *write_script(const bench_run *run, const char *name, const char *text, char path[TLB_PATH_SIZE]) {
    snprintf(path, TLB_PATH_SIZE, "%s/%s", run->folder, name);
    tlb_output *output;
    bench_check(tlb_output_open(tlb_heap_allocator(), path, &output, &bench_error));
    tlb_output_write(output, text, strlen(text));
    bench_check(tlb_output_commit(output, &bench_error));
    return path;
}

static void check_game(tlb_status status, const tlb_game_error *err) {
    if (status != TLB_OK)
        bench_error = err->error;
    bench_check(status);
}

static void play_frame(void *game) {
    tlb_game_error err;
    check_game(tlb_game_frame(game, NULL, 0, &err), &err);
}

static double time_frame(const bench_run *run, const char *setup, const char *frame) {
    char text[1024], path[TLB_PATH_SIZE];
    snprintf(text, sizeof text, "%s function draw() %s end", setup, frame);
    write_script(run, "main.lua", text, path);
    write_script(run, "conf.lua", "return {console = 'open', width = 640, height = 360}", path);
    tlb_game_files files;
    bench_check(tlb_game_files_open(run->folder, &files, &bench_error));
    tlb_game *game;
    tlb_game_error err;
    check_game(
        tlb_game_create(
            &(tlb_game_desc){.files = tlb_game_files_of(&files), .renderer = run->renderer, .seed = (int64_t)run->seed},
            &game, &err),
        &err);
    play_frame(game);
    double us = bench_time(play_frame, game);
    tlb_game_destroy(game);
    tlb_game_files_close(&files);
    return us;
}

static void time_sprites(const bench_run *run) {
    const char *places =
        "local xs, ys = {}, {} for i = 1, 10000 do xs[i], ys[i] = math.random() * 632, math.random() * 352 end";
    double plain =
        time_frame(run, places, "for i = 1, #xs do math.max(33, xs[i], ys[i]) end") - time_frame(run, "", "");
    bench_row(run, "gfx.sprite, drawn", "10,000 of 8x8",
              time_frame(run, places, "for i = 1, #xs do gfx.sprite(33, xs[i], ys[i]) end"), "math.max", plain);
    bench_row(run, "gfx.sprites, drawn", "10,000 of 8x8", time_frame(run, places, "gfx.sprites(33, xs, ys)"),
              "math.max", plain);
}

/* Stock Lua runs the same loop 50 times, so that its start hardly counts. */
static void time_against_stock(const bench_run *run, const char *feature, const char *input, const char *setup,
                               const char *loop) {
    char text[1024], path[TLB_PATH_SIZE];
    snprintf(text, sizeof text, "%s for _ = 1, 50 do %s end", setup, loop);
    double stock =
        bench_time_program((const char *[]){"lua5.4", write_script(run, "stock.lua", text, path), NULL}) / 50;
    bench_row(run, feature, input, time_frame(run, setup, loop) - time_frame(run, "", ""), stock > 0 ? "lua5.4" : NULL,
              stock);
}

static void time_start(const bench_run *run) {
    const char *demo = SOURCE_FOLDER "/examples/demo";
    double empty = bench_time_program((const char *[]){"lua5.4", "-e", "", NULL});
    char path[TLB_PATH_SIZE];
    write_script(run, "main.lua", "", path);
    bench_row(
        run, "start to first picture", "an empty game",
        bench_time_program((const char *[]){run->tilebeam, "run", run->folder, "--headless", "--frames", "1", NULL}),
        empty > 0 ? "empty lua5.4" : NULL, empty);
    bench_row(run, "start to first picture", "the demo",
              bench_time_program((const char *[]){run->tilebeam, "run", demo, "--headless", "--frames", "1", NULL}),
              empty > 0 ? "empty lua5.4" : NULL, empty);
}

void bench_feature_lua(const bench_run *run) {
    time_sprites(run);
    const char *objects = "local t = {} for i = 1, 10000 do t[{}] = i end", *walk = "for _ in pairs(t) do end";
    const char *list = "local t = {} for i = 1, 10000 do t[i] = math.random() end";
    time_against_stock(run, "pairs", "a list of 10,000", list, walk);
    time_against_stock(run, "pairs", "10,000 object keys", objects, walk);
    time_against_stock(run, "pairs", "the same, one key new", objects,
                       "t[next(t)] = nil t[{}] = 1 for _ in pairs(t) do end");
    time_against_stock(run, "pairs", "2,500 new tables of 4", "",
                       "for i = 1, 2500 do for _ in pairs{x = i, y = i, w = i, h = i} do end end");
    time_against_stock(run, "table.sort", "10,000 numbers", list,
                       "table.sort(table.move(t, 1, #t, 1, {}), function(a, b) return a < b end)");
    time_against_stock(run, "math.sin and ^", "10,000 of each", list,
                       "for i = 1, #t do local _ = math.sin(t[i] * 9) + t[i] ^ 1.5 end");
    time_start(run);
}
