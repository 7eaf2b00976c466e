#include "rig.h"

#include "base_internal.h"

#include <stdlib.h>
#include <string.h>

static tlb_tag here(void *user) {
    return ((rig *)user)->line;
}

static void use(void *user, const tlb_budget *budget, int64_t figure) {
    rig *r = user;
    size_t i = 0;
    while (r->uses[i].budget && r->uses[i].budget != budget->name)
        i++;
    r->uses[i].budget = budget->name;
    r->uses[i].figure = figure;
}

static void overrun(void *user, const tlb_budget *budget, int64_t figure, tlb_tag cause, const char *what) {
    rig *r = user;
    r->overrun_count++;
    r->overrun.budget = budget->name;
    r->overrun.what = test_format("%s", what);
    r->overrun.figure = figure;
    r->overrun.limit = budget->limit;
    r->overrun.cause = cause;
}

static void add_backgrounds(rig *r) {
    tlb_allocator allocator = tlb_pool_allocator(&r->pool);
    uint8_t *first = tlb_new(allocator, 128, 128), *second = tlb_new(allocator, 32, 8);
    for (int at = 0; at < 128 * 128; at++) {
        int tile = at / 1024 * 16 + at % 128 / 8;
        first[at] = tile == 0 ? 99 : tile == CORNER_TILE ? 0 : tile;
    }
    first[CORNER_TILE * 8] = CORNER_INDEX;
    for (int at = 0; at < 32 * 8; at++)
        second[at] = at % 32 / 8 == 3 ? 9 : first[at / 32 * 128 + at % 32];
    tlb_cell *cells = tlb_new(allocator, WORLD_COLUMNS * WORLD_ROWS, sizeof *cells);
    for (int at = 0; at < WORLD_COLUMNS * WORLD_ROWS; at++)
        cells[at] = rig_world_tile(at % WORLD_COLUMNS, at / WORLD_COLUMNS);
    r->backgrounds[0] =
        (tlb_bundle_background){"game-one", {first, NULL, 128, 128, 128, TLB_INDEX8}, cells, WORLD_COLUMNS, WORLD_ROWS};
    r->backgrounds[1] = (tlb_bundle_background){"game-two", {second, NULL, 32, 8, 32, TLB_INDEX8}, cells, 1, 1};
}

int rig_setup(void **state) {
    rig *r = *state = calloc(1, sizeof *r);
    require(r, "out of memory");
    r->pool.parent = tlb_heap_allocator();
    r->report = (tlb_report){here, use, overrun, r};
    r->palettes[0].name = "game";
    r->palettes[1].name = "game.night";
    for (int i = 0; i < 256; i++) {
        tlb_palette_set(&r->palettes[0].colors, i, tlb_color_from_rgb565(i == TLB_INK ? WHITE : i));
        tlb_palette_set(&r->palettes[1].colors, i, tlb_color_from_rgb565(RGB565(31, 0, 10)));
    }
    add_backgrounds(r);
    r->bundle = (tlb_bundle){r->palettes, r->regions, r->backgrounds, 2, 0, 2};
    tlb_console_desc desc = {test_allocator(&r->heap), test_renderers()[0], &r->report};
    for (tlb_renderer *const *wider = test_renderers(); *wider; wider++)
        desc.renderer = *wider;
    assert_ok(tlb_vga_create(&desc, &r->vga, &test_error));
    r->console = tlb_vga_console(r->vga);
    return 0;
}

int rig_teardown(void **state) {
    rig *r = *state;
    tlb_console_destroy(r->console);
    tlb_pool_release(&r->pool);
    size_t leaked = r->heap.live_bytes;
    free(r);
    return leaked ? -1 : 0;
}

uint8_t *rig_add(rig *r, int count, int width, int height, uint8_t index) {
    uint8_t *pixels = memset(tlb_new(tlb_pool_allocator(&r->pool), width, height), index, (size_t)width * height);
    for (; count--; r->bundle.region_count++)
        r->regions[r->bundle.region_count] = (tlb_bundle_region){test_format("game/r%04u", r->bundle.region_count),
                                                                 {pixels, NULL, width, height, width, TLB_INDEX8}};
    return pixels;
}

void rig_install(rig *r) {
    assert_ok(tlb_console_bundle(r->console, &r->bundle, &test_error));
}

void rig_frames(rig *r, int count) {
    while (count--)
        assert_ok(tlb_console_present(r->console, &test_error));
}

int rig_pixel(const rig *r, int x, int y) {
    const tlb_surface *picture = tlb_console_picture(r->console);
    return ((const uint16_t *)picture->pixels)[y * picture->stride / 2 + x];
}

int64_t rig_use(const rig *r, const char *budget) {
    for (size_t i = 0; r->uses[i].budget; i++)
        if (!strcmp(r->uses[i].budget, budget))
            return r->uses[i].figure;
    require(false, "no budget '%s' was reported", budget);
}
