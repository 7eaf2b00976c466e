/* Art from arithmetic, so that the program reads no file. */
#include "conformance.h"

#include <string.h>

int32_t noise(int32_t item, int32_t field, int32_t low, int32_t high) {
    uint32_t bits = (uint32_t)item * 0x9E3779B1u + (uint32_t)field * 0x7F4A7C15u + 1;
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    return low + (int32_t)((uint64_t)bits * (uint32_t)(high - low + 1) >> 32);
}

tlb_color noise_color(int32_t item, int32_t field) {
    return (tlb_color)noise(item, field, 0, 255) << 24 | (tlb_color)noise(item, field + 1000, 0, 0xFFFFFF);
}

tlb_paint noise_paint(int32_t item) {
    return (tlb_paint){.tint = noise_color(item, 50),
                       .tinted = !noise(item, 51, 0, 2),
                       .fade_color = noise_color(item, 52),
                       .fade = (uint8_t)tlb_max(noise(item, 53, -60, 31), 0),
                       .blend = (uint8_t)tlb_max(noise(item, 54, -6, TLB_BLEND_COUNT - 1), 0)};
}

const tlb_palette *new_palette(trial *t, int32_t seed) {
    tlb_palette *palette = take(t, 1, sizeof *palette);
    for (int32_t i = 0; i < 256; i++)
        tlb_palette_set(palette, (uint8_t)i, noise_color(i, seed));
    return palette;
}

/* A disc with a soft rim. */
static int32_t alpha_at(int32_t x, int32_t y, int32_t size) {
    int32_t across = 2 * x + 1 - size, down = 2 * (y % size) + 1 - size;
    return y < 2 * size ? 255 : (int32_t)tlb_clamp(700 - 700 * (across * across + down * down) / (size * size), 0, 255);
}

static uint32_t texel(art_kind kind, int32_t at, int32_t alpha) {
    uint32_t rgb = noise_color(at, 1) & 0xFFFFFF;
    switch (kind) {
    case ART_FEW_COLORS:
    case ART_MANY_COLORS:
        return alpha ? (uint32_t)noise(at, 2, 1, kind == ART_FEW_COLORS ? 15 : 255) : 0;
    case ART_RGB565:
        return alpha ? rgb | 1 : 0;
    case ART_SOFT:
        return rgb | (uint32_t)alpha << 24;
    default:
        return alpha ? rgb | 0xFF000000u : rgb;
    }
}

tlb_image new_sheet(trial *t, art_kind kind, int32_t size) {
    static const tlb_format formats[ART_KINDS] = {TLB_INDEX8,   TLB_INDEX8,   TLB_RGB565,
                                                  TLB_RGBA8888, TLB_RGBA8888, TLB_XRGB8888};
    int32_t bytes = tlb_format_bytes(formats[kind]), count = size * size * SHEET_TILES;
    uint8_t *pixels = take(t, (size_t)count, (size_t)bytes);
    for (int32_t at = 0; at < count; at++) {
        uint32_t value = texel(kind, at, alpha_at(at % size, at / size, size));
        memcpy(pixels + at * bytes, &value, (size_t)bytes);
    }
    return (tlb_image){.pixels = pixels,
                       .palette = bytes == 1 ? new_palette(t, 3) : NULL,
                       .width = size,
                       .height = size * SHEET_TILES,
                       .stride = size * bytes,
                       .format = formats[kind],
                       .keyed = bytes < 4};
}

tlb_bank *new_bank(trial *t, art_kind kind, int32_t size, tlb_format cache_format) {
    tlb_bank_desc desc = {.sheet = new_sheet(t, kind, size),
                          .tile_width = size,
                          .tile_height = size,
                          .cache_format = cache_format,
                          .diagonal = size < 16,
                          .allocator = t->allocator};
    tlb_bank *bank;
    must(tlb_bank_create(&desc, &bank, &failure));
    tlb_bank_refresh(bank, t->renderer, SIZE_MAX);
    return bank;
}

const tlb_cell *new_cells(trial *t, int32_t count, tlb_flags allowed) {
    tlb_cell *cells = take(t, (size_t)count, sizeof *cells);
    for (int32_t i = 0; i < count; i++)
        cells[i] = TLB_CELL(noise(i, 4, 0, SHEET_TILES - 1), (tlb_flags)noise(i, 5, 0, 0xFFF) & allowed);
    return cells;
}

static tlb_image sheet_of_colors(trial *t, int32_t size, uint8_t colors) {
    tlb_image sheet = new_sheet(t, ART_FEW_COLORS, size);
    uint8_t *pixels = (uint8_t *)sheet.pixels;
    for (int32_t at = 0; at < sheet.width * sheet.height; at++)
        pixels[at] = pixels[at] ? (uint8_t)(pixels[at] % (colors + 1)) : 0;
    return sheet;
}

const tlb_bundle *new_bundle(trial *t, uint8_t colors) {
    struct {
        tlb_bundle bundle;
        tlb_bundle_palette palettes[2];
        tlb_bundle_region regions[2];
        tlb_bundle_background background;
    } *all = take(t, 1, sizeof *all);
    tlb_image sheet = sheet_of_colors(t, 16, colors);
    all->palettes[0] = (tlb_bundle_palette){"game", *sheet.palette};
    all->palettes[1] = (tlb_bundle_palette){"game.night", *new_palette(t, 6)};
    all->regions[0] = (tlb_bundle_region){"game/ball", tlb_image_crop(&sheet, (tlb_rect){0, 32, 16, 16})};
    all->regions[1] = (tlb_bundle_region){"game/chip", tlb_image_crop(&sheet, (tlb_rect){0, 48, 8, 12})};
    all->background = (tlb_bundle_background){"game-land", sheet_of_colors(t, 8, colors),
                                              new_cells(t, 32 * 32, TLB_FLIP_H | TLB_FLIP_V), 32, 32};
    all->bundle = (tlb_bundle){all->palettes, all->regions, &all->background, 2, 2, 1};
    return &all->bundle;
}
