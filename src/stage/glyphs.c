/* What a font's source has drawn, kept as white with that coverage, so that red and alpha both hold it. */
#include "stage_internal.h"

/* A clear margin keeps the edges smooth when a glyph is turned or scaled. */
enum { MARGIN = 1, MAX_GLYPH_SIDE = 8192 };

static tlb_status draw_glyph(tlb_stage *stage, const tlb_glyph_source *source, const uint64_t key[2],
                             tlb_cached_bitmap **out, tlb_error *err) {
    tlb_glyph_mask mask = {0};
    TLB_TRY(source->draw(source->user, (uint32_t)key[1], &mask, err));
    if (mask.width > MAX_GLYPH_SIDE || mask.height > MAX_GLYPH_SIDE)
        return tlb_fail(err, TLB_ERR_LIMIT, "a glyph of %ldx%ld is over %d pixels a side", (long)mask.width,
                        (long)mask.height, MAX_GLYPH_SIDE);
    bool inked = mask.width > 0 && mask.height > 0;
    int32_t width = inked ? mask.width + 2 * MARGIN : 0, height = inked ? mask.height + 2 * MARGIN : 0;
    size_t pixels = (size_t)width * (size_t)height;
    if (stage->glyphs.bytes + pixels * 4 > stage->glyph_limit)
        return tlb_fail(err, TLB_ERR_LIMIT, "one frame's glyphs need over half of the glyph cache's %lu bytes",
                        (unsigned long)stage->glyph_limit);
    tlb_cached_bitmap *entry = *out = tlb_bitmap_cache_add(&stage->glyphs, key, stage->frame, pixels);
    if (!entry)
        return tlb_fail_memory(err, "a glyph");
    for (ptrdiff_t y = 0; inked && y < mask.height; y++)
        for (ptrdiff_t x = 0; x < mask.width; x++)
            entry->pixels[(y + MARGIN) * width + x + MARGIN] = mask.pixels[y * mask.stride + x] * 0x01010101u;
    entry->bitmap = (tlb_bitmap){.image = {.pixels = entry->pixels,
                                           .width = width,
                                           .height = height,
                                           .stride = width * 4,
                                           .format = TLB_ARGB8888},
                                 .version = (uint32_t)++stage->serial};
    entry->x = tlb_saturate((int64_t)mask.x - MARGIN);
    entry->y = tlb_saturate((int64_t)mask.y - MARGIN);
    return TLB_OK;
}

tlb_status tlb_stage_glyph(tlb_stage *stage, const tlb_font *font, uint32_t code, tlb_stage_sprite *out,
                           tlb_error *err) {
    const uint64_t key[2] = {font->source.id, code};
    tlb_cached_bitmap *entry = tlb_bitmap_cache_find(&stage->glyphs, key, stage->frame);
    if (!entry)
        TLB_TRY(draw_glyph(stage, &font->source, key, &entry, err));
    *out = (tlb_stage_sprite){.bitmap = entry->bitmap.image.width ? &entry->bitmap : NULL,
                              .offset = {(float)entry->x, (float)entry->y}};
    return TLB_OK;
}
