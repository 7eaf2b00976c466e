/* A vga console with a small bundle that the tests can reason about, and a report that remembers. */
#ifndef TEST_VGA_RIG_H
#define TEST_VGA_RIG_H

#include "support.h"
#include "tilebeam/consoles/vga.h"

#define RGB565(r, g, b) ((r) << 11 | (g) << 5 | (b))
enum { WHITE = 0xFFFF, WORLD_COLUMNS = 200, WORLD_ROWS = 100, CORNER_TILE = 2, CORNER_INDEX = 77 };

/* Palettes: in "game" index i is the RGB565 value i, but for the white ink; "game.night" is all RGB565(31, 0, 10).
 * Backgrounds: tile t is all index t, but CORNER_TILE is clear with CORNER_INDEX at its top left, and tile 0 is
 * painted. Cell x, y of "game-one" is rig_world_tile(x, y). "game-two" is one cell of tile 3, which there is index 9.
 * Regions: those that the test adds, in order from id 128. */
typedef struct rig {
    tlb_vga *vga;
    tlb_console *console;
    tlb_bundle bundle;
    tlb_bundle_palette palettes[20];
    tlb_bundle_background backgrounds[20];
    tlb_bundle_region regions[1000];
    tlb_pool pool;
    test_heap heap;

    tlb_report report;
    tlb_tag line;
    struct {
        const char *budget;
        int64_t figure;
    } uses[8]; /* of the last frame */
    int overrun_count;
    struct {
        const char *budget, *what;
        int64_t figure, limit;
        tlb_tag cause;
    } overrun; /* the last */
} rig;

int rig_setup(void **state);
int rig_teardown(void **state);
#define rig_test(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)

static inline int rig_world_tile(int x, int y) {
    return 3 + (x + 7 * y) % 180;
}

/* Adds `count` regions filled with one index, and returns the pixels that they share. */
uint8_t *rig_add(rig *r, int count, int width, int height, uint8_t index);
void rig_install(rig *r);
void rig_frames(rig *r, int count);
int rig_pixel(const rig *r, int x, int y);
int64_t rig_use(const rig *r, const char *budget);

#endif
