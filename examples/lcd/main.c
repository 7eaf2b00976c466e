/* Bubbles in a fish tank, on a simulated SPI panel, with no framebuffer and no heap. It plays the same second at
 * several bus speeds, and prints what the planner promised beside what the panel saw.
 *
 *     example-lcd [OUT.ppm]     also saves the glass as the first run left it */
#include "driver.h"

#include <stdio.h>
#include <tilebeam/scene.h>

enum { TILE = 16, COLUMNS = PANEL_WIDTH / TILE, ROWS = PANEL_HEIGHT / TILE, BUBBLES = 20, FRAMES = 30 };
enum { SAND = 1, WEED, BUBBLE, WATER, DEPTHS = ROWS - 1, TILES = WATER + DEPTHS };

/* On a microcontroller all of these would be const data. */
static uint8_t art[TILES][TILE][TILE];
static tlb_palette palette;
static tlb_bitmap bitmaps[TILES];
static const tlb_bitmap *tiles[TILES];
static tlb_cell water[ROWS][COLUMNS], weeds[ROWS][COLUMNS];

static int art_pixel(int tile, int x, int y) {
    int from_center = (2 * x - 15) * (2 * x - 15) + (2 * y - 15) * (2 * y - 15), sway = (y < 8 ? y : 15 - y) / 2;
    if (tile == SAND)
        return (x * 7 + y * y * 3) % 11 ? 1 : 2;
    if (tile == WEED)
        return x >= 4 + sway && x < 8 + sway ? 3 + (x == 4 + sway) : 0;
    if (tile == BUBBLE)
        return from_center > 256 ? 0 : from_center > 180 ? 5 : x / 2 == 2 && y / 2 == 2 ? 6 : 0;
    return 8 + tile - WATER + (y > 7 && (x + y) % 2);
}

static void make_art(void) {
    static const tlb_color colors[] = {0, 0xD8C080, 0xB09858, 0x209850, 0x60D070, 0xB0E8F8, 0xFFFFFF};
    for (int i = 1; i < 7; i++)
        tlb_palette_set(&palette, (uint8_t)i, colors[i]);
    for (int depth = 0; depth <= DEPTHS; depth++)
        tlb_palette_set(&palette, (uint8_t)(8 + depth), TLB_RGB(48 - 3 * depth, 160 - 8 * depth, 216 - 8 * depth));
    for (int tile = 1; tile < TILES; tile++) {
        for (int i = 0; i < TILE * TILE; i++)
            art[tile][i / TILE][i % TILE] = (uint8_t)art_pixel(tile, i % TILE, i / TILE);
        bitmaps[tile].image = (tlb_image){art[tile], &palette, TILE, TILE, TILE, TLB_INDEX8, .keyed = true};
        tiles[tile] = &bitmaps[tile];
    }
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            water[row][column] = (tlb_cell)(row < DEPTHS ? WATER + row : SAND);
            bool grows = row < DEPTHS && DEPTHS - row <= column * column * 5 % 7 * (column % 3 != 1);
            weeds[row][column] = grows ? TLB_CELL(WEED, column % 2) : 0;
        }
    }
}

typedef struct run {
    uint32_t mhz;
    bool scrolls, waits;
} run;

static panel screen;

static tlb_status play(run how, int *broken_promises, tlb_error *err) {
    static _Alignas(16) uint8_t memory[14 * 1024];
    tlb_arena arena = {memory, sizeof memory, 0};
    /* A portrait panel on its side, as most of this size are. */
    screen = (panel){.sideways = true, .refresh_us = 16667, .blank_lines = 4, .bus_hz = how.mhz * 1000000};
    tlb_lcd_desc lcd_desc = driver_desc(&screen, tlb_arena_allocator(&arena));
    tlb_scene_desc scene_desc = {PANEL_WIDTH, PANEL_HEIGHT, TLB_RGB565, .allocator = lcd_desc.allocator};
    tlb_layer_desc back = {0, {tiles, TILES}, COLUMNS, ROWS, .cells = water[0]};
    tlb_layer_desc front = {1, {tiles, TILES}, COLUMNS, ROWS, .cells = weeds[0]};
    tlb_lcd *lcd;
    tlb_scene *scene;
    tlb_layer *layers[2];
    if (tlb_lcd_create(&lcd_desc, &lcd, err) || tlb_scene_create(&scene_desc, &scene, err) ||
        tlb_scene_add_layer(scene, &back, &layers[0], err) || tlb_scene_add_layer(scene, &front, &layers[1], err))
        return err->status;
    tlb_layer_set_wrap(layers[0], true, false);
    tlb_layer_set_wrap(layers[1], true, false);

    int promises[3] = {0}, torn = 0;
    uint64_t bytes_before = 0;
    for (int frame = 0; frame <= FRAMES; frame++) {
        tlb_scene_set_camera(scene, how.scrolls ? frame : 0, 0);
        for (int i = 0; i < BUBBLES; i++)
            tlb_scene_sprite(scene, tiles[BUBBLE], i * 15 + i * i % 9, 224 - (i * i * 37 + frame * (1 + i % 3)) % 240,
                             0);
        frame_result result;
        if (driver_show(&screen, lcd, tlb_scene_list(scene, NULL), how.waits, &result, err))
            return err->status;
        tlb_scene_clear_sprites(scene);
        *broken_promises += how.waits ? result.broken_promises : 0;
        /* The first frame is sent whole, and is left out of the figures. */
        bytes_before = frame ? bytes_before : screen.bytes;
        promises[result.plan.promise] += frame > 0;
        torn += frame ? result.torn_rects : 0;
        panel_wait_until(&screen, (frame + 1) * (int64_t)screen.refresh_us);
    }
    panel_wait_until(&screen, panel_now_us(&screen) + screen.refresh_us);
    printf("%3u MHz  %-9s  %-7s  %5.1f%%  %5d  %9d  %4d  %10d\n", (unsigned)how.mhz,
           how.scrolls ? "scrolling" : "still", how.waits ? "kept" : "ignored",
           100.0 * (double)(screen.bytes - bytes_before) / FRAMES / sizeof screen.memory, promises[TLB_LCD_CLEAN],
           promises[TLB_LCD_STAGGERED], promises[TLB_LCD_TORN], torn);
    return TLB_OK;
}

static bool save_glass(const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    fprintf(file, "P6 %d %d 255\n", PANEL_WIDTH, PANEL_HEIGHT);
    for (int i = 0; i < PANEL_WIDTH * PANEL_HEIGHT; i++) {
        tlb_color color = tlb_color_from_rgb565(screen.glass[i / PANEL_WIDTH][i % PANEL_WIDTH]);
        fwrite((uint8_t[]){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color}, 1, 3, file);
    }
    bool written = !ferror(file);
    return !fclose(file) && written;
}

int main(int argc, char **argv) {
    static const run runs[] = {{10, false, true}, {10, false, false}, {2, false, true},
                               {62, true, true},  {20, true, true},   {5, true, true}};
    make_art();
    printf("                                      frames planned as       rectangles\n"
           "bus      ground     times    bytes   clean  staggered  torn   seen torn\n");
    int broken_promises = 0;
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        tlb_error err;
        if (play(runs[i], &broken_promises, &err)) {
            fprintf(stderr, "%s\n", err.message);
            return 1;
        }
        if (i == 0 && argc > 1 && !save_glass(argv[1])) {
            perror(argv[1]);
            return 1;
        }
    }
    printf("%d promises broken\n", broken_promises);
    return broken_promises != 0;
}
