/* From art to the tile ROM. Character 0 is blank and 32..95 are the system font, so text is its own codes. The tiles of
 * all backgrounds share the rest: two with one pattern, or with opposite patterns, take one character. */
#include "common/font.h"
#include "fpga_internal.h"

#include <string.h>

enum { FIRST_GLYPH = 32, CHARACTERS = 256 };

/* A bit is set where the pixel is not `clear_index`. Row r is byte r, as in the ROM. */
static uint64_t pattern_of(const tlb_image *art, tlb_flags flips, uint8_t clear_index) {
    uint64_t pattern = 0;
    for (int32_t at = 0; at < 64; at++)
        pattern |= (uint64_t)(tlb_fpga_index_at(art, flips, at % 8, at / 8) != clear_index) << (at ^ 7);
    return pattern;
}

static void store(tlb_fpga_characters *rom, int32_t character, uint64_t pattern) {
    memcpy(&rom->bytes[character * 8], &pattern, sizeof pattern);
    rom->taken[character] = true;
}

void tlb_fpga_start_characters(const tlb_console *console, tlb_fpga_characters *out) {
    *out = (tlb_fpga_characters){.taken = {true}};
    for (int32_t glyph = 0; glyph < TLB_GLYPHS; glyph++)
        store(out, FIRST_GLYPH + glyph, pattern_of(&tlb_console_bitmap(console, glyph)->image, 0, 0));
}

/* False if the ROM is full. */
static bool place_pattern(tlb_fpga_characters *rom, uint64_t pattern, tlb_fpga_look *look) {
    int32_t first_free = 0;
    for (int32_t character = 0; character < CHARACTERS; character++) {
        uint64_t held;
        memcpy(&held, &rom->bytes[character * 8], sizeof held);
        if (!rom->taken[character]) {
            first_free = first_free ? first_free : character;
        } else if (held == pattern || held == ~pattern) {
            if (held != pattern)
                *look = (tlb_fpga_look){.set_index = look->clear_index, .clear_index = look->set_index, .known = true};
            look->character = (uint8_t)character;
            return true;
        }
    }
    if (first_free)
        store(rom, first_free, pattern);
    look->character = (uint8_t)first_free;
    return first_free != 0;
}

/* Returns how many indices the tile has. The lowest, which may be the hole, is for clear bits. */
static int find_indices(const tlb_image *art, tlb_fpga_look *look) {
    bool seen[256] = {0};
    int count = 0;
    *look = (tlb_fpga_look){.clear_index = 255, .known = true};
    for (int32_t at = 0; at < 64; at++) {
        uint8_t index = tlb_fpga_index_at(art, 0, at % 8, at / 8);
        count += !seen[index];
        seen[index] = true;
        look->clear_index = (uint8_t)tlb_min(look->clear_index, index);
        look->set_index = (uint8_t)tlb_max(look->set_index, index);
    }
    return count;
}

static tlb_image art_of(const tlb_console *console, const tlb_image *tileset, int32_t tile) {
    int32_t quarter = tile - TLB_TILE_FONT16;
    if (quarter >= 0)
        return tlb_image_crop(&tlb_console_bitmap(console, TLB_GLYPHS + quarter / 4)->image,
                              (tlb_rect){quarter % 2 * 8, quarter / 2 % 2 * 8, 8, 8});
    if (tile >= TLB_TILE_FONT8)
        return tlb_console_bitmap(console, tile - TLB_TILE_FONT8)->image;
    return tile && tile < tlb_bundle_tile_count(tileset) ? tlb_bundle_tile(tileset, tile) : (tlb_image){0};
}

tlb_status tlb_fpga_cut_background(const tlb_console *console, const tlb_bundle_background *background,
                                   tlb_fpga_characters *characters, tlb_fpga_looks looks, tlb_error *err) {
    int room = CHARACTERS - TLB_GLYPHS - 1, left_out = 0;
    for (int32_t at = 0; at < background->columns * background->rows; at++) {
        tlb_fpga_look *look = tlb_fpga_look_of(looks, background->cells[at]);
        if (look->known)
            continue;
        int32_t tile = tlb_fpga_tile_of(background->cells[at]);
        tlb_image art = art_of(console, &background->tileset, tile);
        int colors = find_indices(&art, look);
        if (colors > 2)
            return tlb_fail(err, TLB_ERR_LIMIT,
                            "background '%s' has %d colours in the cell at column %d, row %d (tile %d), but a cell of "
                            "the fpga console has 2, counting the hole",
                            background->name, colors, (int)(at % background->columns), (int)(at / background->columns),
                            (int)tile);
        left_out += !place_pattern(characters,
                                   pattern_of(&art, TLB_CELL_FLAGS(background->cells[at]), look->clear_index), look);
    }
    if (left_out)
        return tlb_fail(
            err, TLB_ERR_LIMIT,
            "with '%s' the backgrounds need %d patterns, mirrored ones included, but the fpga console's ROM "
            "has room for %d",
            background->name, room + left_out, room);
    return TLB_OK;
}

void tlb_fpga_poke_text(tlb_fpga *fpga, uint16_t address, const char *text, size_t length, uint8_t color,
                        uint8_t background) {
    for (size_t at = 0; at < length;) {
        int32_t character = FIRST_GLYPH + tlb_font_next_glyph(text, length, &at);
        tlb_fpga_poke(fpga, address++, tlb_fpga_cell(character, color, background));
    }
}
