/* Calls from Lua, each console through Lua, and Lua's own replaced functions. */
#include "games.h"

#include <stdio.h>

static double time_frame(const bench_run *run, const char *setup, const char *frame) {
    return bench_time_game(run, "console = 'open', width = 640, height = 360, id = 'bench'", setup, frame);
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
        bench_time_program((const char *[]){"lua5.4", bench_write_text(run, "stock.lua", text, path), NULL}) / 50;
    bench_row(run, feature, input, time_frame(run, setup, loop) - time_frame(run, "", ""), stock > 0 ? "lua5.4" : NULL,
              stock);
}

/* A whole frame of moving sprites: one, and as many as the console shows. */
static void time_consoles(const bench_run *run) {
    static const struct {
        const char *name;
        int most;
    } consoles[] = {{"open", 10000}, {"prometeu", 512}, {"vga", 256}, {"msx2", 32}, {"fpga", 32}};
    for (size_t i = 0; i < 2 * sizeof consoles / sizeof *consoles; i++) {
        const int count = i % 2 ? consoles[i / 2].most : 1;
        char feature[32], input[32], conf[32], frame[256];
        snprintf(feature, sizeof feature, "%s through Lua", consoles[i / 2].name);
        snprintf(input, sizeof input, "%d sprite%s", count, count > 1 ? "s" : "");
        snprintf(conf, sizeof conf, "console = '%s'", consoles[i / 2].name);
        snprintf(frame, sizeof frame,
                 "n = n + 1 for i = 1, %d do gfx.sprite(97 + i %% 8, (i * 37 + n) %% w, i * 5 %% h) end", count);
        bench_row(run, feature, input, bench_time_game(run, conf, "local n, w, h = 0, gfx.screen()", frame),
                  "a 60th of a second", 1e6 / 60);
    }
}

static void time_saves_and_tones(const bench_run *run) {
    const double idle = time_frame(run, "", "");
    for (int large = 0; large < 2; large++) {
        char text[128];
        snprintf(text, sizeof text, "local t = {} for i = 1, %d do t[i] = {name = 'n' .. i, score = i} end",
                 large ? 10000 : 10);
        bench_row(run, "save.write and save.read", large ? "10,000 records" : "10 records",
                  time_frame(run, text, "t[1].score = t[1].score + 1 save.write(t) save.read()") - idle, NULL, 0);
        snprintf(text, sizeof text, "sound.tone{wave = 'sine', seconds = %s}", large ? "5" : "0.1");
        bench_row(run, "sound.tone", large ? "5 s" : "0.1 s", time_frame(run, "", text) - idle, NULL, 0);
    }
}

void bench_feature_lua(const bench_run *run) {
    time_sprites(run);
    time_consoles(run);
    const char *objects = "local t = {} for i = 1, 10000 do t[{}] = i end", *walk = "for _ in pairs(t) do end";
    const char *list = "local t = {} for i = 1, 10000 do t[i] = math.random() end";
    time_against_stock(run, "pairs", "a list of 10,000", list, walk);
    time_against_stock(run, "pairs", "10,000 object keys", objects, walk);
    time_against_stock(run, "pairs", "the same, one key new", objects,
                       "t[next(t)] = nil t[{}] = 1 for _ in pairs(t) do end");
    time_against_stock(run, "pairs", "2,500 new tables of 4", "",
                       "for i = 1, 2500 do for _ in pairs{x = i, y = i, w = i, h = i} do end end");
    time_against_stock(run, "next", "100 times after an insertion, 10,000 keys", objects,
                       "for _ = 1, 100 do t[next(t)] = nil t[{}] = 1 end");
    time_against_stock(run, "table.sort", "10,000 numbers", list,
                       "table.sort(table.move(t, 1, #t, 1, {}), function(a, b) return a < b end)");
    time_against_stock(run, "math.sin and ^", "10,000 of each", list,
                       "for i = 1, #t do local _ = math.sin(t[i] * 9) + t[i] ^ 1.5 end");
    time_saves_and_tones(run);
}
