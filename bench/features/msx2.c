/* A frame of the msx2 console, against the 16.7 ms that the machine has for one. */
#include "feature.h"

#include "tilebeam/consoles/msx2.h"

enum { COLUMNS = 32, ROWS = 128, TILES = 64 };

typedef struct game {
    tlb_console *console;
    int32_t units, frame;
} game;

static void play_frame(void *context) {
    game *g = context;
    int32_t frame = g->frame = (g->frame + 1) % 1024, camera = frame < 512 ? frame : 1024 - frame;
    tlb_console_camera(g->console, 0, camera);
    for (int32_t i = 0; i < g->units; i++)
        bench_check(tlb_msx2_unit(g->console, i + 1, TLB_FIRST_REGION_ID, i * 47 % 236 + frame / 2 % 4,
                                  camera + i * 41 % 224, 0, &bench_error));
    for (int32_t i = 0; i < 32; i++)
        tlb_console_sprite(g->console, TLB_FIRST_REGION_ID, (i * 29 + frame) % 240, i * 7, 0);
    bench_check(tlb_console_present(g->console, &bench_error));
}

void bench_feature_msx2(const bench_run *run) {
    static const struct {
        const char *input;
        int32_t units;
        tlb_msx2_desc desc;
    } cases[] = {{"no units", 0, {.lines = 240}},
                 {"5 units, split, in call order", 5, {.lines = 240, .split = true, .order = TLB_MSX2_CALL}},
                 {"5 units, split, planned", 5, {.lines = 240, .split = true}},
                 {"5 units, flipping pages", 5, {.lines = 240, .redraw = TLB_MSX2_FLIP}},
                 {"256 units, planned", 256, {.lines = 240}}};
    static uint8_t pixels[8 * TILES * 8];
    static tlb_cell cells[ROWS * COLUMNS];
    uint64_t random = run->seed;
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)bench_between(&random, 0, 15);
    for (int i = 0; i < ROWS * COLUMNS; i++)
        cells[i] = (tlb_cell)bench_between(&random, 1, TILES - 1);
    tlb_bundle_region region = {"game/unit", {pixels, NULL, 16, 16, 16, TLB_INDEX8, 0, true}};
    tlb_bundle_background land = {"game-land", {pixels, NULL, 64, 64, 64, TLB_INDEX8, 0, true}, cells, COLUMNS, ROWS};
    tlb_bundle bundle = {.regions = &region, .backgrounds = &land, .region_count = 1, .background_count = 1};

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tlb_msx2_desc desc = cases[i].desc;
        desc.console = (tlb_console_desc){.allocator = tlb_heap_allocator(), .renderer = run->renderer};
        game g = {.units = cases[i].units};
        bench_check(tlb_msx2_create(&desc, &g.console, &bench_error));
        bench_check(tlb_console_bundle(g.console, &bundle, &bench_error));
        bench_row(run, "msx2 frame", cases[i].input, bench_time(play_frame, &g), "real time", 1e6 / 60);
        tlb_console_destroy(g.console);
    }
}
