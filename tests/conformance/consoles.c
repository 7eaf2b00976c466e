/* A few frames of each console, a map, and a panel's strips. */
#include "conformance.h"

#include "tilebeam/consoles/fpga.h"
#include "tilebeam/consoles/layered.h"
#include "tilebeam/consoles/msx2.h"
#include "tilebeam/consoles/open.h"
#include "tilebeam/consoles/prometeu.h"
#include "tilebeam/consoles/vga.h"
#include "tilebeam/effects.h"
#include "tilebeam/lcd.h"
#include "tilebeam/map_view.h"

enum { FRAMES = 4, SPRITES = 12 };

static tlb_console_desc desc_of(const trial *t) {
    return (tlb_console_desc){.allocator = t->allocator, .renderer = t->renderer};
}

static void install(trial *t, tlb_console *console) {
    must(tlb_console_bundle(console, new_bundle(t, tlb_fpga_of(console) ? 1 : 15), &failure));
    must(tlb_console_background(console, "game-land", &failure));
}

static void play(trial *t, tlb_console *console) {
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        tlb_console_camera(console, frame * 8, frame * 3);
        for (int32_t i = 0; i < SPRITES; i++)
            tlb_console_sprite(console, TLB_FIRST_REGION_ID + i % 2, noise(i, 60, -8, WIDTH) + frame * 5,
                               noise(i, 61, -8, HEIGHT), (tlb_flags)noise(i, 62, 0, 3));
        tlb_console_print(console, 9, 100, "Same!", 5, 1);
        must(tlb_console_present(console, &failure));
        if (frame % 2)
            add_picture(t, tlb_console_picture(console));
    }
}

static tlb_layer *add_layer(trial *t, tlb_console *console, int32_t slot, art_kind kind) {
    tlb_console_bank_desc desc = {.sheet = new_sheet(t, kind, 16), .tile_width = 16, .tile_height = 16};
    tlb_bank *bank;
    tlb_layer *layer;
    int32_t first_id;
    must(tlb_console_add_bank(console, &desc, &bank, &first_id, &failure));
    must(tlb_console_add_layer(console, slot, bank, 20, 12, &layer, &failure));
    for (int32_t i = 0; i < 90; i++)
        must(tlb_console_set_cell(console, layer, noise(i, slot, 0, 19), noise(i, slot + 9, 0, 11),
                                  TLB_CELL(i % SHEET_TILES, i % 4), &failure));
    return layer;
}

void draw_open(trial *t) {
    tlb_console *console;
    must(tlb_open_create(&(tlb_open_desc){desc_of(t), WIDTH, HEIGHT, (tlb_format)t->variant}, &console, &failure));
    install(t, console);
    static const int32_t columns[] = {0, 3, -5};
    must(tlb_layer_set_columns(add_layer(t, console, 0, ART_SOFT), columns, 3, 0, &failure));
    must(tlb_layer_set_window(add_layer(t, console, 1, ART_MANY_COLORS),
                              &(tlb_window){.area = {30, 20, 99, 70}, .inverted = true}, &failure));
    must(tlb_scene_set_glow(tlb_console_scene(console), 180, 200, &failure));
    must(tlb_console_fade(console, "game.night", 9, &failure));
    play(t, console);
}

void draw_prometeu(trial *t) {
    tlb_console *console;
    tlb_console_desc desc = desc_of(t);
    must(tlb_prometeu_create(&desc, &console, &failure));
    install(t, console);
    for (int32_t slot = 0; slot < TLB_PROMETEU_LAYERS; slot++)
        must(tlb_console_blend(console, add_layer(t, console, slot, ART_RGB565), (tlb_blend)(slot + 1), &failure));
    must(tlb_scene_fade(tlb_console_scene(console), 20, TLB_RGB(30, 0, 90), &failure));
    play(t, console);
}

void draw_vga(trial *t) {
    tlb_vga *vga;
    tlb_console_desc desc = desc_of(t);
    must(tlb_vga_create(&desc, &vga, &failure));
    install(t, tlb_vga_console(vga));
    for (int32_t index = 1; index < 16; index++)
        must(tlb_vga_effect(vga, index, (tlb_effect)(index % TLB_EFFECT_COUNT), &failure));
    must(tlb_vga_sky(vga, 100, 40, &failure));
    tlb_vga_load(vga, TLB_FIRST_REGION_ID);
    tlb_vga_load(vga, TLB_FIRST_REGION_ID + 1);
    play(t, tlb_vga_console(vga));
}

void draw_msx2(trial *t) {
    tlb_console *console;
    must(tlb_msx2_create(&(tlb_msx2_desc){.console = desc_of(t)}, &console, &failure));
    install(t, console);
    must(tlb_msx2_status(console, 180, 16, &failure));
    must(tlb_msx2_status_print(console, 4, 4, "MSX2", 4, 1, &failure));
    must(tlb_msx2_unit(console, 1, TLB_FIRST_REGION_ID, 50, 60, TLB_FLIP_V, &failure));
    play(t, console);
}

void draw_fpga(trial *t) {
    tlb_fpga *fpga;
    must(tlb_fpga_create(&(tlb_fpga_desc){.console = desc_of(t)}, &fpga, &failure));
    install(t, tlb_fpga_console(fpga));
    play(t, tlb_fpga_console(fpga));
}

static tlb_scene *new_scene(trial *t, tlb_format format) {
    tlb_scene *scene;
    tlb_scene_desc desc = {.width = WIDTH, .height = HEIGHT, .format = format, .allocator = t->allocator};
    must(tlb_scene_create(&desc, &scene, &failure));
    return scene;
}

void draw_map(trial *t) {
    tlb_map *map;
    tlb_map_tileset *tileset;
    tlb_map_layer *layer;
    must(tlb_map_create(t->allocator, &map, &failure));
    map->orientation = TLB_ISOMETRIC;
    map->columns = map->rows = map->cell_height = 10;
    map->cell_width = 20;
    map->bounds = (tlb_rect){0, 0, 200, 100};
    must(tlb_map_add_tileset(map, 1, SHEET_TILES, &tileset, &failure));
    tlb_image sheet = new_sheet(t, ART_SOFT, 16);
    for (int32_t i = 0; i < SHEET_TILES; i++)
        map->tiles[i + 1].image = tlb_image_crop(&sheet, (tlb_rect){0, 16 * i, 16, 16});
    must(tlb_map_add_layer(map, TLB_MAP_TILES, &layer, &failure));
    must(tlb_map_add_cells(map, layer, 10, 10, 20, 10, &failure));
    layer->opacity = TLB_ONE * 3 / 4;
    const tlb_cell *cells = new_cells(t, 100, 7);
    for (int32_t i = 0; i < 100; i++)
        must(tlb_map_set(map, layer, i % 10, i / 10, cells[i], &failure));
    tlb_map_view_desc desc = {.scene = new_scene(t, (tlb_format)t->variant), .map = map, .allocator = t->allocator};
    tlb_map_view *view;
    must(tlb_map_view_create(&desc, &view, &failure));
    add_list(t, tlb_scene_list(desc.scene, t->renderer), (tlb_format)t->variant);
}

/* The places and times of the strips count too. */
void draw_strips(trial *t) {
    tlb_scene *scene = new_scene(t, TLB_RGB565);
    tlb_bank *bank = new_bank(t, ART_FEW_COLORS, 16, TLB_FORMAT_NONE);
    tlb_layer_desc ground = {.tileset = tlb_bank_tileset(bank), .columns = 12, .rows = 8, .cells = new_cells(t, 96, 7)};
    tlb_layer *layer;
    must(tlb_scene_add_layer(scene, &ground, &layer, &failure));
    tlb_lcd_desc desc = {.width = WIDTH,
                         .height = HEIGHT,
                         .panel = {.refresh_us = 16667, .blank_lines = 4, .bus_hz = 10000000},
                         .strip_pixels = 3 * WIDTH,
                         .big_endian = true,
                         .isa = t->isa,
                         .allocator = t->allocator};
    tlb_lcd *lcd;
    must(tlb_lcd_create(&desc, &lcd, &failure));
    uint16_t pixels[3 * WIDTH];
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        for (int32_t i = 0; i < SPRITES; i++)
            tlb_scene_sprite(scene, tlb_bank_bitmap(bank, 3), noise(i, 60, 0, WIDTH) + frame * i,
                             noise(i, 61, 0, HEIGHT), 0);
        must(tlb_lcd_find(lcd, tlb_scene_list(scene, NULL), &failure));
        tlb_lcd_begin(lcd, 500);
        for (tlb_strip strip; tlb_lcd_next(lcd, pixels, &strip);) {
            add_bytes(t, &strip.area, sizeof strip.area);
            add_bytes(t, &strip.start_us, sizeof strip.start_us);
            add_bytes(t, pixels, sizeof *pixels * (size_t)strip.area.width * (size_t)strip.area.height);
        }
        tlb_scene_clear_sprites(scene);
    }
}
