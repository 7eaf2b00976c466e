#include "picture_hash.h"

#include "base_internal.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { BLOCK = 16, STRETCH = 1024 };

/* Whole blocks, so that the compiler makes vectors of them. */
static void widen(const uint16_t *restrict pixels, size_t count, uint32_t *restrict colors) {
    size_t x = 0;
    for (; x + BLOCK <= count; x += BLOCK)
        for (size_t i = 0; i < BLOCK; i++)
            colors[x + i] = tlb_color_from_rgb565(pixels[x + i]);
    for (; x < count; x++)
        colors[x] = tlb_color_from_rgb565(pixels[x]);
}

uint64_t tlb_picture_hash(const tlb_surface *picture) {
    uint64_t hash = (uint64_t)picture->width << 32 | (uint32_t)picture->height;
    for (int32_t y = 0; y < picture->height; y++) {
        const void *row = (const uint8_t *)picture->pixels + (size_t)y * (size_t)picture->stride;
        for (int32_t x = 0; x < picture->width; x += STRETCH) {
            size_t count = (size_t)tlb_min(STRETCH, picture->width - x);
            uint32_t colors[STRETCH];
            if (picture->format == TLB_RGB565)
                widen((const uint16_t *)row + x, count, colors);
            uint64_t pair[] = {hash, XXH3_64bits(picture->format == TLB_RGB565 ? colors : (const uint32_t *)row + x,
                                                 count * sizeof *colors)};
            hash = XXH3_64bits(pair, sizeof pair);
        }
    }
    return hash;
}

tlb_rect tlb_picture_zone(const tlb_surface *picture, int zone) {
    int32_t column = zone % TLB_ZONE_COLUMNS, row = zone / TLB_ZONE_COLUMNS;
    int32_t x = picture->width * column / TLB_ZONE_COLUMNS, y = picture->height * row / TLB_ZONE_ROWS;
    return (tlb_rect){x, y, picture->width * (column + 1) / TLB_ZONE_COLUMNS - x,
                      picture->height * (row + 1) / TLB_ZONE_ROWS - y};
}

void tlb_picture_zone_marks(const tlb_surface *picture, char marks[TLB_ZONES]) {
    for (int zone = 0; zone < TLB_ZONES; zone++) {
        tlb_surface part = tlb_surface_crop(picture, tlb_picture_zone(picture, zone));
        marks[zone] = (char)('$' + tlb_picture_hash(&part) % ('~' - '$' + 1));
    }
}
