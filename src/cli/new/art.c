#include "art.h"

#include "base_internal.h"
#include "tilebeam/assets/png.h"
#include "tilebeam/console.h"

#include <stdio.h>
#include <string.h>

enum { SPRITE = 16, TILE = 8, TILES = 3, MOST_SCALE = 2, MOST_CELLS = 80 * 60 };

/* Each letter is a palette index. White is 15, which the 16-colour consoles print in. */
static const char letters[] = ".kygbd         w";
static const tlb_color colors[] = {0x5AA0EB, 0x201838, 0xFFE050, 0x48D048, 0xA05030, 0x603020, [15] = 0xFFFFFF};

static const char *const sprites[SPRITE] = {
    "......y..y......................", //
    ".......yy.......................", //
    ".....yyyyyy.....................", //
    "...yyyyyyyyyy...................", //
    "..yyyyyyyyyyyy........wwww......", //
    "..yyyyywwyywwy.......wwwwww.....", //
    ".yyyyyywkyywkyy...wwwwwwwwww....", //
    ".yyyyyywkyywkyy..wwwwwwwwwwwww..", //
    ".yyyyyyyyyyyyyy.wwwwwwwwwwwwwww.", //
    ".yyyyyyykyyykyy.wwwwwwwwwwwwwwww", //
    ".yyyyyyyykkkyyy.wwwwwwwwwwwwwwww", //
    "..yyyyyyyyyyyy...wwwwwwwwwwwwww.", //
    "..yyyyyyyyyyyy..................", //
    "....yyyyyyyy....................", //
    "....kk....kk....................", //
    "....kkk...kkk...................", //
};

static const char *const tiles[TILE] = {
    "........ggggggggbbbbbbbb", //
    "........ggggggggbbdbbbbb", //
    "........ggggggggbbbbbbbb", //
    "........gggbggggbbbbbbdb", //
    "........bgbbbggbbbbbbbbb", //
    "........bbbbbbgbbdbbbbbb", //
    "........bbbbbbbbbbbbdbbb", //
    "........bbbbbbbbbbbbbbbb", //
};

tlb_status tlb_write_in_folder(const char *folder, const char *name, const void *data, size_t size, tlb_error *err) {
    char path[2 * TLB_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    tlb_output *output;
    TLB_TRY(tlb_output_open(tlb_heap_allocator(), path, &output, err));
    tlb_output_write(output, data, size);
    return tlb_output_commit(output, err);
}

static tlb_color color_of(size_t index) {
    return index == TLB_INK ? 0xFFFFFF : index < TLB_COUNT_OF(colors) ? colors[index] : 0;
}

static tlb_status write_png(const char *folder, const char *name, const char *const *rows, tlb_rect part, int32_t scale,
                            tlb_error *err) {
    tlb_palette palette = {0};
    for (size_t i = 0; i < 256; i++)
        tlb_palette_set(&palette, (uint8_t)i, color_of(i));
    uint8_t pixels[2 * SPRITE * SPRITE * MOST_SCALE * MOST_SCALE];
    int32_t width = part.width * scale, height = part.height * scale;
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            pixels[y * width + x] = (uint8_t)(strchr(letters, rows[y / scale][part.x + x / scale]) - letters);
    tlb_image image = {pixels, &palette, width, height, width, TLB_INDEX8, .keyed = true};
    char path[2 * TLB_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return tlb_png_save_indexed(tlb_heap_allocator(), path, &image, err);
}

static tlb_status write_bundle(const char *folder, const tlb_starter *starter, tlb_error *err) {
    uint8_t palette[256 * 3];
    for (size_t i = 0; i < sizeof palette; i++)
        palette[i] = (uint8_t)(color_of(i / 3) >> (16 - i % 3 * 8));
    TLB_TRY(tlb_write_in_folder(folder, "game.pal", palette, sizeof palette, err));
    char text[2 * MOST_CELLS];
    int size = SPRITE * starter->sprite_scale;
    snprintf(text, sizeof text, "{\"game.png\": {\"hero\": [0, 0, %d, %d], \"cloud\": [%d, 0, %d, %d]}}\n", size, size,
             size, size, size);
    TLB_TRY(tlb_write_in_folder(folder, "game.atlas", text, strlen(text), err));
    size_t length = 0;
    for (int32_t row = 0; row < starter->rows; row++) {
        for (int32_t column = 0; column < starter->columns; column++) {
            text[length++] = (char)('0' + (row >= starter->ground_row) + (row > starter->ground_row));
            text[length++] = column + 1 < starter->columns ? ' ' : '\n';
        }
    }
    TLB_TRY(tlb_write_in_folder(folder, "game-ground.map", text, length, err));
    return write_png(folder, "game.png", sprites, (tlb_rect){0, 0, 2 * SPRITE, SPRITE}, starter->sprite_scale, err);
}

tlb_status tlb_write_starter_art(const char *folder, const tlb_starter *starter, tlb_error *err) {
    TLB_TRY(write_png(folder, starter->rows ? "game-ground-tiles.png" : "tiles.png", tiles,
                      (tlb_rect){0, 0, TILES * TILE, TILE}, 1, err));
    if (starter->rows)
        return write_bundle(folder, starter, err);
    TLB_TRY(write_png(folder, "hero.png", sprites, (tlb_rect){0, 0, SPRITE, SPRITE}, starter->sprite_scale, err));
    return write_png(folder, "cloud.png", sprites, (tlb_rect){SPRITE, 0, SPRITE, SPRITE}, starter->sprite_scale, err);
}
