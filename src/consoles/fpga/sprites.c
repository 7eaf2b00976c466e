/* From art to the sprite table. A hardware sprite is 16x16 and of one colour, so art is cut into parts: one for each
 * palette index in each 16x16 square. A part is found in the ROM by its pixels, so equal ones share a bitmap. */
#include "fpga_internal.h"

#include <stdio.h>
#include <string.h>

enum { SIDE = TLB_FPGA_BITMAP_SIDE };

typedef struct part {
    int32_t x, y; /* within the art */
    uint8_t index;
    uint16_t rows[SIDE];
} part;

/* Start it as {art, flips, area}, where `area` is the squares to cut, from the corner of the first. */
typedef struct cutter {
    const tlb_image *art;
    tlb_flags flips;
    tlb_rect area;
    int32_t x, y; /* the square, within `area` */
    uint8_t index;
} cutter;

/* The part with the lowest index above the last one's, in the present square. */
static bool next_in_square(cutter *c, part *out) {
    *out = (part){.x = c->area.x + c->x, .y = c->area.y + c->y};
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            uint8_t index = tlb_fpga_index_at(c->art, c->flips, out->x + x, out->y + y);
            if (index <= c->index || (out->index && index > out->index))
                continue;
            if (index != out->index)
                memset(out->rows, 0, sizeof out->rows);
            out->index = index;
            out->rows[y] |= (uint16_t)(1 << x);
        }
    }
    c->index = out->index;
    return out->index != 0;
}

static bool next_part(cutter *c, part *out) {
    for (; c->y < c->area.height; c->y += SIDE, c->x = 0)
        for (; c->x < c->area.width; c->x += SIDE)
            if (next_in_square(c, out))
                return true;
    return false;
}

static cutter whole_cutter(const tlb_image *art) {
    return (cutter){.art = art, .area = {0, 0, art->width, art->height}};
}

/* `count` if it is not there. */
static int32_t find_bitmap(const tlb_fpga_bitmaps *rom, const part *p) {
    int32_t bitmap = 0;
    while (bitmap < rom->count && memcmp(&rom->words[bitmap * TLB_FPGA_BITMAP_STRIDE], p->rows, sizeof p->rows) != 0)
        bitmap++;
    return bitmap;
}

/* TLB_FPGA_BITMAPS if the ROM is full. */
static int32_t place_bitmap(tlb_fpga_bitmaps *rom, const part *p) {
    int32_t bitmap = find_bitmap(rom, p);
    if (bitmap == rom->count && bitmap < TLB_FPGA_BITMAPS)
        memcpy(&rom->words[rom->count++ * TLB_FPGA_BITMAP_STRIDE], p->rows, sizeof p->rows);
    return bitmap;
}

tlb_status tlb_fpga_cut_regions(const tlb_bundle *bundle, tlb_fpga_bitmaps *out, tlb_error *err) {
    const char *first_left_out = NULL;
    long needed = TLB_FPGA_BITMAPS;
    for (uint32_t i = 0; i < bundle->region_count; i++) {
        part p;
        for (cutter c = whole_cutter(&bundle->regions[i].image); next_part(&c, &p);) {
            if (place_bitmap(out, &p) == TLB_FPGA_BITMAPS) {
                first_left_out = first_left_out ? first_left_out : bundle->regions[i].name;
                needed++;
            }
        }
    }
    if (!first_left_out)
        return TLB_OK;
    return tlb_fail(
        err, TLB_ERR_LIMIT,
        "the sprites need %ld bitmaps, one for each colour of each 16x16 square, but the fpga console's ROM "
        "holds %d; '%s' is the first that does not fit",
        needed, TLB_FPGA_BITMAPS, first_left_out);
}

/* Colour 0 would be a hole. */
static uint8_t color_of(const tlb_console *console, uint8_t index, uint8_t slot) {
    const tlb_palette *palette = slot && slot < console->palette_count ? console->palettes[slot] : &console->shown;
    return tlb_fpga_nearest(tlb_palette_get(palette, index), 1);
}

tlb_status tlb_fpga_attribute(const tlb_fpga *fpga, int32_t id, uint16_t *out, tlb_error *err) {
    const tlb_bundle *bundle = fpga->console.bundle;
    if (id < TLB_FIRST_REGION_ID || (uint32_t)(id - TLB_FIRST_REGION_ID) >= bundle->region_count)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "id %ld is not one of the bundle's regions", (long)id);
    const tlb_bundle_region *region = &bundle->regions[id - TLB_FIRST_REGION_ID];
    int parts = 0;
    part p;
    for (cutter c = whole_cutter(&region->image); next_part(&c, &p); parts++)
        *out = (uint16_t)(find_bitmap(&fpga->bitmaps, &p) << 4 | color_of(&fpga->console, p.index, 0));
    if (parts != 1)
        return tlb_fail(err, TLB_ERR_LIMIT, "'%s' takes %d hardware sprites, not one", region->name, parts);
    return TLB_OK;
}

void tlb_fpga_park_sprite(tlb_fpga *fpga, int32_t entry) {
    uint16_t *words = tlb_fpga_entry_words(fpga, entry);
    words[0] = TLB_FPGA_PARKED_Y << 8;
    words[1] = 0;
    fpga->entries[entry] = (tlb_fpga_entry){0};
}

/* -1 if all are in use, by this frame's sprites or by poked ones. */
static int32_t free_entry(tlb_fpga *fpga) {
    for (int32_t turn = 0; turn < fpga->board.sprite.sprites; turn++) {
        int32_t entry = tlb_fpga_entry_in_turn(fpga, turn);
        if (!fpga->entries[entry].listed && *tlb_fpga_entry_words(fpga, entry) >> 8 == TLB_FPGA_PARKED_Y)
            return entry;
    }
    return -1;
}

/* Gives the X that shows a part at `x`, or -1 if none of it can show. X is a clock early and cannot be negative, so a
 * part at the left edge needs a bitmap that is shifted. */
static int32_t fit_across(const tlb_fpga *fpga, part *p, int32_t x) {
    int32_t shift = tlb_max(1 - x, 0);
    /* With 128 sprites, what passes the right edge is drawn too late to be cleared, and would show at the left. */
    bool wraps = fpga->board.sprite.sprites == TLB_FPGA_MAX_SPRITES && x > TLB_FPGA_WIDTH - SIDE;
    uint32_t kept = wraps ? (1u << (TLB_FPGA_WIDTH - x)) - 1 : 0xFFFF, any = 0;
    for (int32_t y = 0; y < SIDE; y++)
        any |= p->rows[y] = (uint16_t)((uint32_t)p->rows[y] >> shift & kept);
    return any ? x - 1 + shift : -1;
}

static tlb_sprite_fate refuse(tlb_fpga *fpga, tlb_sprite_fate fate, int32_t id, int32_t x, int32_t y, tlb_flags flags) {
    bool no_entry = fate == TLB_SPRITE_DROPPED;
    const tlb_budget *budget = no_entry ? &fpga->sprite_budget : &fpga->bitmap_budget;
    int64_t figure = budget->limit + ++*(no_entry ? &fpga->sprites_refused : &fpga->bitmaps_refused);
    const char *why = no_entry ? "the sprite table is full"
                               : "a glyph, a flip or a cut at the edge needs a spare bitmap, and the ROM has none left";
    tlb_console_lose(&fpga->console, tlb_console_bitmap(&fpga->console, id), x, y, flags, why);
    const tlb_report *report = fpga->console.desc.report;
    if (report) {
        char what[160];
        snprintf(what, sizeof what, "sprite %ld at %ld, %ld is lost: %s", (long)id, (long)x, (long)y, why);
        tlb_report_overrun(report, budget, figure, tlb_report_here(report), what);
    }
    return fate;
}

tlb_sprite_fate tlb_fpga_list_sprite(tlb_console *console, int32_t id, const tlb_bitmap *bitmap, int32_t x, int32_t y,
                                     tlb_flags flags) {
    tlb_fpga *fpga = (tlb_fpga *)console;
    const tlb_image *art = &bitmap->image;
    if (art->format != TLB_INDEX8)
        return TLB_SPRITE_MISSING;
    int32_t left = tlb_max(-x, 0) / SIDE * SIDE, top = tlb_max(-y, 0) / SIDE * SIDE;
    int32_t right = tlb_min(flags & TLB_FLIP_D ? art->height : art->width, TLB_FPGA_WIDTH - x);
    int32_t bottom = tlb_min(flags & TLB_FLIP_D ? art->width : art->height, TLB_FPGA_HEIGHT - y);
    tlb_tag tag = tlb_report_here(console->desc.report);
    part p;
    for (cutter c = {.art = art, .flips = flags, .area = {left, top, right - left, bottom - top}}; next_part(&c, &p);) {
        int32_t entry_x = fit_across(fpga, &p, x + p.x), entry_y = y + p.y - 1;
        if (entry_x < 0 || entry_y <= -SIDE)
            continue;
        int32_t entry = free_entry(fpga);
        if (entry < 0)
            return refuse(fpga, TLB_SPRITE_DROPPED, id, x, y, flags);
        int32_t number = place_bitmap(&fpga->bitmaps, &p);
        if (number == TLB_FPGA_BITMAPS)
            return refuse(fpga, TLB_SPRITE_MISSING, id, x, y, flags);
        uint8_t slot = TLB_RECOLOR_OF(flags);
        uint16_t *words = tlb_fpga_entry_words(fpga, entry);
        words[0] = (uint16_t)((entry_y & 255) << 8 | entry_x);
        words[1] = (uint16_t)(number << 4 | color_of(console, p.index, slot));
        fpga->entries[entry] = (tlb_fpga_entry){tag, true, p.index, slot, id};
    }
    return TLB_SPRITE_LISTED;
}

void tlb_fpga_color_sprites(tlb_fpga *fpga) {
    for (int32_t entry = 0; entry < fpga->board.sprite.sprites; entry++) {
        const tlb_fpga_entry *known = &fpga->entries[entry];
        uint16_t *attribute = tlb_fpga_entry_words(fpga, entry) + 1;
        if (known->listed)
            *attribute = (uint16_t)((*attribute & 0xF0) | color_of(&fpga->console, known->index, known->slot));
    }
}

void tlb_fpga_forget_sprites(tlb_fpga *fpga) {
    for (int32_t entry = 0; entry < fpga->board.sprite.sprites; entry++)
        if (fpga->entries[entry].listed)
            tlb_fpga_park_sprite(fpga, entry);
    while (fpga->bitmaps.count > fpga->bundle_bitmaps)
        memset(&fpga->bitmaps.words[--fpga->bitmaps.count * TLB_FPGA_BITMAP_STRIDE], 0, SIDE * sizeof(uint16_t));
    fpga->sprites_refused = fpga->bitmaps_refused = 0;
}
