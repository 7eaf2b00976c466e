/* Two layers and 64 sprites on a 320x240 panel, with no framebuffer, no heap and no floating point. */
#include "board.h"
#include "hills.h" /* the build runs: tilebeam embed hills.tmx -o hills.h */

enum { WIDTH = 320, HEIGHT = 240, STRIP_PIXELS = 2 * WIDTH, BALLOON_TILE = 7, BALLOONS = 64, FRAMES = 40 };

static _Alignas(8) uint8_t memory[sizeof(void *) == 4 ? 9 * 1024 : 12 * 1024];
static _Alignas(8) uint8_t sprite_memory[16 * BALLOONS + 64];
static uint16_t pixels[STRIP_PIXELS];
static tlb_arena arena = {memory, sizeof memory, 0};
static tlb_lcd *lcd;
static tlb_scene *scene;

static tlb_status start(void) {
    tlb_lcd_desc lcd_desc = {.width = WIDTH, .height = HEIGHT, .strip_pixels = STRIP_PIXELS, .big_endian = true};
    lcd_desc.panel = (tlb_panel){.scan = TLB_SCAN_RIGHT, .refresh_us = 16667, .blank_lines = 4, .bus_hz = 40000000};
    lcd_desc.allocator = tlb_arena_allocator(&arena);
    tlb_scene_desc scene_desc = {WIDTH, HEIGHT, TLB_RGB565, .allocator = lcd_desc.allocator};
    tlb_status status = tlb_lcd_create(&lcd_desc, &lcd, NULL);
    if (status == TLB_OK)
        status = tlb_scene_create(&scene_desc, &scene, NULL);
    for (int32_t slot = 0; slot < hills_layer_count && status == TLB_OK; slot++) {
        tlb_layer *layer;
        status = tlb_scene_add_embedded(scene, slot, &hills_layers[slot], &layer, NULL);
        if (status == TLB_OK)
            tlb_layer_set_wrap(layer, true, false);
    }
    if (status == TLB_OK)
        *tlb_scene_sprites(scene, 0) = (tlb_list){.memory = sprite_memory, .capacity = sizeof sprite_memory};
    return status;
}

static tlb_status show(int32_t frame) {
    /* The ground stands still at first, so only the balloons are sent. */
    tlb_scene_set_camera(scene, frame < FRAMES / 2 ? 0 : frame - FRAMES / 2, 0);
    for (int32_t i = 0; i < BALLOONS; i++)
        tlb_scene_sprite(scene, hills_tiles[BALLOON_TILE], i * 5 - 8, HEIGHT - (i * i * 37 + frame * (1 + i % 3)) % 256,
                         i % 2 ? TLB_FLIP_H : 0);
    tlb_status status = tlb_lcd_find(lcd, tlb_scene_list(scene, NULL), NULL);
    tlb_lcd_begin(lcd, board_time_us());
    for (tlb_strip strip; tlb_lcd_next(lcd, pixels, &strip);)
        board_send(&strip, pixels);
    tlb_scene_clear_sprites(scene);
    return status;
}

int main(void) {
    board_start();
    tlb_status status = start();
    for (int32_t frame = 0; frame < FRAMES && status == TLB_OK; frame++)
        status = show(frame);
    return board_stop(status);
}
