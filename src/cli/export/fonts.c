/* Draws an outline font's glyphs, at each size that the game may want. */
#include "assets.h"
#include "export/baker.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* An alphabet comes whole if any of it is used, so that text which is put together at run time shows too. */
enum { BLOCK = 128, LATIN_END = 0x180, ALPHABETS_END = 0x3100, MOST_KERNED = 1500 };

/* The characters of one face that are baked, and the pairs of them that it kerns. */
typedef struct repertoire {
    tlb_buffer codes, pairs;
} repertoire;

static bool is_wanted(const tlb_baker *baker, uint32_t code) {
    static const uint8_t unused[BLOCK / 8] = {0};
    bool is_usual = code < LATIN_END || (code >= 0x2010 && code <= 0x2027) || code == 0x20AC || code == 0x2122;
    return is_usual || tlb_has_character(baker, code) ||
           (code < ALPHABETS_END &&
            memcmp(baker->characters + code / BLOCK * sizeof unused, unused, sizeof unused) != 0);
}

/* Ideographs and Hangul are set on a grid, and are too many to try in pairs. */
static bool may_be_kerned(uint32_t code) {
    return code < 0x3400 || (code >= 0xE000 && code < 0x20000);
}

static tlb_status list_repertoire(tlb_baked_file *file, const tlb_glyph_source *source, repertoire *out) {
    uint32_t kerned[MOST_KERNED];
    size_t count = 0;
    for (uint32_t code = 0; code < TLB_UNICODE_SIZE; code++) {
        if (!is_wanted(file->baker, code) || !source->advance(source->user, code, &(float){0}))
            continue;
        tlb_buffer_add(&out->codes, &code, sizeof code);
        if (may_be_kerned(code) && count < MOST_KERNED)
            kerned[count++] = code;
    }
    for (size_t i = 0; i < count * count; i++) {
        tlb_kerning pair = {kerned[i / count], kerned[i % count], 0};
        if (source->kerning(source->user, pair.first, pair.second) != 0)
            tlb_buffer_add(&out->pairs, &pair, sizeof pair);
    }
    return out->codes.failed || out->pairs.failed ? tlb_fail_memory(file->err, file->path) : TLB_OK;
}

/* The masks lie one after another in `coverage`, so that they are stored as one run. */
static tlb_status draw_glyphs(tlb_baked_file *file, const tlb_glyph_source *source, const uint32_t *codes, size_t count,
                              tlb_baked_glyph *glyphs, tlb_buffer *coverage) {
    for (size_t i = 0; i < count; i++) {
        tlb_glyph_mask *mask = &glyphs[i].mask;
        glyphs[i].code = codes[i];
        source->advance(source->user, codes[i], &glyphs[i].advance);
        TLB_TRY(source->draw(source->user, codes[i], mask, file->err));
        for (ptrdiff_t y = 0; mask->width && y < mask->height; y++)
            tlb_buffer_add(coverage, mask->pixels + y * mask->stride, (size_t)mask->width);
    }
    if (coverage->failed)
        return tlb_fail_memory(file->err, file->path);
    for (size_t i = 0, at = 0; i < count; i++) {
        tlb_glyph_mask *mask = &glyphs[i].mask;
        size_t size = (size_t)mask->width * (size_t)mask->height;
        mask->pixels = size ? coverage->data + at : NULL;
        at += size;
    }
    return TLB_OK;
}

static tlb_status add_size(tlb_baked_file *file, const tlb_font *font, const repertoire *all, const char *choice) {
    const size_t count = all->codes.size / sizeof(uint32_t), pair_count = all->pairs.size / sizeof(tlb_kerning);
    tlb_baked_glyph *glyphs = tlb_new(file->loader.allocator, count + 1, sizeof *glyphs);
    tlb_kerning *kernings = tlb_new(file->loader.allocator, pair_count + 1, sizeof *kernings);
    if (!glyphs || !kernings)
        return tlb_fail_memory(file->err, file->path);
    tlb_baked_font baked = {*font, glyphs, (uint32_t)count};
    baked.font.kernings = kernings;
    for (size_t i = 0; i < pair_count; i++) {
        tlb_kerning pair = ((const tlb_kerning *)(const void *)all->pairs.data)[i];
        if ((pair.amount = font->source.kerning(font->source.user, pair.first, pair.second)) != 0)
            kernings[baked.font.kerning_count++] = pair;
    }
    tlb_buffer coverage = {0};
    tlb_status status = draw_glyphs(file, &font->source, (const void *)all->codes.data, count, glyphs, &coverage);
    if (status == TLB_OK)
        status = tlb_add_variant(file, choice, &baked);
    tlb_buffer_release(&coverage);
    return status;
}

/* The least size above `after` that is wished of this file, or 0. A wish with no path is for every face. */
static uint32_t next_size(const tlb_baked_file *file, uint32_t face, uint32_t after) {
    uint32_t least = 0;
    for (size_t i = 0; i < file->baker->wish_count; i++) {
        const tlb_font_wish *wish = &file->baker->wishes[i];
        bool applies = !wish->path || (!strcasecmp(wish->path, file->path) && wish->face == face);
        if (applies && wish->units > after && (!least || wish->units < least))
            least = wish->units;
    }
    return least || after ? least : tlb_font_units(0);
}

static tlb_status add_sizes(tlb_baked_file *file, uint32_t face, const repertoire *all) {
    printf("%s: %zu characters", file->path, all->codes.size / sizeof(uint32_t));
    if (face)
        printf(" of face %lu", (unsigned long)face);
    const char *joint = " at size ";
    for (uint32_t units = 0; (units = next_size(file, face, units)); joint = ", ") {
        tlb_font_options options = {(float)units / TLB_FONT_UNITS, face};
        char choice[32];
        snprintf(choice, sizeof choice, TLB_CHOICE_FONT, (unsigned long)face, (unsigned long)units);
        printf("%s%g", joint, options.size);
        tlb_font *font;
        TLB_TRY(tlb_font_load(&file->loader, file->path, &options, &font, file->err));
        tlb_status status = add_size(file, font, all, choice);
        tlb_font_release(font);
        TLB_TRY(status);
    }
    printf("; any other size is scaled, unless --font-size names it\n");
    return TLB_OK;
}

static bool is_first_wish_for_face(const tlb_baker *baker, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (baker->wishes[i].face == baker->wishes[index].face)
            return false;
    return baker->wishes[index].face != 0;
}

static tlb_status add_face(tlb_baked_file *file, uint32_t face) {
    /* At the largest size, no kerning is rounded away. */
    tlb_font *font;
    tlb_status status =
        tlb_font_load(&file->loader, file->path, &(tlb_font_options){TLB_MAX_FONT_SIZE, face}, &font, file->err);
    if (status != TLB_OK)
        return face && status == TLB_ERR_FORMAT ? TLB_OK : status;
    repertoire all = {0};
    status = list_repertoire(file, &font->source, &all);
    tlb_font_release(font);
    if (status == TLB_OK)
        status = add_sizes(file, face, &all);
    tlb_buffer_release(&all.codes);
    tlb_buffer_release(&all.pairs);
    return status;
}

tlb_status tlb_bake_outline_font(tlb_baked_file *file) {
    TLB_TRY(add_face(file, 0));
    for (size_t i = 0; i < file->baker->wish_count; i++)
        if (is_first_wish_for_face(file->baker, i))
            TLB_TRY(add_face(file, file->baker->wishes[i].face));
    return TLB_OK;
}
