/* Colour keys and hard alpha, applied once to a copy of the art so that drawing pays nothing for them. */
#include "layered_internal.h"

#include <string.h>

static bool is_key(tlb_hole_rule rule, tlb_color color) {
    return rule.keyed && !((color ^ rule.key) & rule.key_bits);
}

static const uint8_t *row_of(const tlb_image *image, int32_t y) {
    return (const uint8_t *)image->pixels + (ptrdiff_t)y * image->stride;
}

/* An index that can stand for holes, or -1 if every one is a colour of the art. */
static int32_t spare_index(const tlb_image *image) {
    if (image->keyed && image->key < 256)
        return image->key;
    bool used[256] = {0};
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            used[row_of(image, y)[x]] = true;
    const bool *spare = memchr(used, false, sizeof used);
    return spare ? (int32_t)(spare - used) : -1;
}

void tlb_holed_sheet_cut(const tlb_holed_sheet *sheet, tlb_hole_rule rule) {
    const tlb_image *source = &sheet->source;
    for (int32_t y = 0; y < sheet->copy.height; y++) {
        uint8_t *to = (uint8_t *)sheet->copy.pixels + (ptrdiff_t)y * sheet->copy.stride;
        if (sheet->copy.format == TLB_INDEX8) {
            const uint8_t *from = row_of(source, y);
            for (int32_t x = 0; x < source->width; x++)
                to[x] = is_key(rule, source->palette->rgb888[from[x]]) ? (uint8_t)sheet->image.key : from[x];
            continue;
        }
        tlb_image_row_rgba(source, y, to);
        for (int32_t x = 0; x < source->width; x++, to += 4) {
            uint8_t alpha = !rule.hard ? to[3] : to[3] < 128 ? 0 : 255;
            to[3] = is_key(rule, TLB_RGB(to[0], to[1], to[2])) ? 0 : alpha;
        }
    }
}

tlb_status tlb_holed_sheet_create(tlb_allocator allocator, const tlb_image *source, tlb_hole_rule rule,
                                  tlb_holed_sheet *out, tlb_error *err) {
    *out = (tlb_holed_sheet){.source = *source, .image = *source};
    /* The bank will say what is wrong with art that cannot be read. */
    bool readable = source->pixels && source->format >= TLB_INDEX8 && source->format <= TLB_RGBA8888 &&
                    source->stride / tlb_format_bytes(source->format) >= source->width &&
                    (source->format != TLB_INDEX8 || source->palette);
    if (!readable || (!rule.keyed && !rule.hard))
        return TLB_OK;
    int32_t hole = source->format == TLB_INDEX8 ? spare_index(source) : -1;
    TLB_TRY(tlb_surface_create(allocator, source->width, source->height, hole < 0 ? TLB_RGBA8888 : TLB_INDEX8,
                               &out->copy, err));
    out->image = tlb_surface_image(&out->copy);
    if (hole >= 0) {
        out->image.palette = source->palette;
        out->image.key = (uint16_t)hole;
        out->image.keyed = true;
    }
    tlb_holed_sheet_cut(out, rule);
    return TLB_OK;
}
