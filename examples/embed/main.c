/* A scrolling layer and a sprite, with the core library alone. The last frame is printed as text. */
#include <stdio.h>
#include <tilebeam/scene.h>

enum { WIDTH = 48, HEIGHT = 12, BRICK = 1, BALL = 2 };

/* Two tiles of 4x4, one above the other. Index 0 is a hole. */
static const uint8_t art[8][4] = {{1, 1, 1, 1}, {1, 1, 1, 0}, {1, 1, 1, 1}, {1, 0, 1, 1},
                                  {0, 2, 2, 0}, {2, 2, 2, 2}, {2, 2, 2, 2}, {0, 2, 2, 0}};
static const tlb_cell map[3][4] = {{0, 0, 0, 0}, {0, 0, BRICK, 0}, {BRICK, BRICK, BRICK, BRICK}};
static tlb_palette palette;
static uint16_t pixels[HEIGHT][WIDTH];

int main(void) {
    tlb_palette_set(&palette, 1, TLB_RGB(200, 80, 40));
    tlb_palette_set(&palette, 2, TLB_RGB(255, 255, 255));
    tlb_image sheet = {art, &palette, .width = 4, .height = 8, .stride = 4, .format = TLB_INDEX8, .keyed = true};
    tlb_surface screen = {pixels, WIDTH, HEIGHT, sizeof pixels[0], TLB_RGB565};

    tlb_scene *scene;
    tlb_bank *bank;
    tlb_layer *layer;
    tlb_error err;
    tlb_scene_desc desc = {WIDTH, HEIGHT, TLB_RGB565, .allocator = tlb_heap_allocator()};
    bool failed =
        tlb_scene_create(&desc, &scene, &err) ||
        tlb_scene_add_bank(scene, &(tlb_bank_desc){sheet, .tile_width = 4, .tile_height = 4}, &bank, &err) ||
        tlb_scene_add_layer(scene, &(tlb_layer_desc){0, tlb_bank_tileset(bank), 4, 3, .cells = map[0]}, &layer, &err);
    for (int frame = 0; frame < 60 && !failed; frame++) {
        tlb_layer_set_wrap(layer, true, false);
        tlb_layer_scroll(layer, frame, 0);
        tlb_scene_sprite(scene, tlb_bank_bitmap(bank, BALL), 20, frame % 4, 0);
        failed = tlb_scene_draw(scene, NULL, &screen, &err);
    }
    for (int i = 0; i < WIDTH * HEIGHT && !failed; i++) {
        uint16_t pixel = pixels[i / WIDTH][i % WIDTH];
        printf("%c%s", !pixel ? '.' : pixel == 0xFFFF ? 'O' : '#', i % WIDTH == WIDTH - 1 ? "\n" : "");
    }
    if (failed)
        fprintf(stderr, "%s\n", err.message);
    tlb_scene_destroy(scene);
    return failed;
}
