#include "notice.h"

#include "base_internal.h"
#include "common/font.h"
#include "tilebeam/render.h"

#include <string.h>

enum { GLYPH = 8, LINE = 11, MARGIN = 6, INK = 1 };

/* Returns the room that it takes. */
static tlb_rect list_text(tlb_list *list, const tlb_bitmap *glyphs, const char *text, int32_t width) {
    int32_t x = MARGIN, y = MARGIN, right = x;
    for (size_t at = 0, length = strlen(text); at < length; x += GLYPH) {
        char letter = text[at];
        int32_t room = width - MARGIN - x, word = (int32_t)strcspn(text + at, " \n") * GLYPH;
        bool word_fits_below = at && text[at - 1] == ' ' && word > room && word <= width - 2 * MARGIN;
        if (letter == '\n' || room < GLYPH || word_fits_below) {
            x = letter == '\n' ? MARGIN - GLYPH : MARGIN;
            y += LINE;
        }
        int32_t glyph = tlb_font_next_glyph(text, length, &at);
        /* The font has a block in its place, and names are full of it. */
        if (letter == '_')
            tlb_list_set(list, (tlb_rect){x, y + GLYPH - 1, GLYPH - 1, 1}, TLB_RGB(255, 255, 255));
        else if (letter == TLB_NOTICE_BLOCK)
            tlb_list_blit(list, &glyphs[TLB_BLOCK_GLYPH], x, y, 0);
        else if (letter != '\n' && letter != '\t')
            tlb_list_blit(list, &glyphs[glyph], x, y, 0);
        right = tlb_max(right, x + GLYPH);
    }
    return (tlb_rect){0, 0, right + MARGIN, y + GLYPH + MARGIN};
}

tlb_status tlb_notice_draw(const char *text, tlb_notice_style style, tlb_surface *out, tlb_error *err) {
    tlb_palette palette = {0};
    tlb_palette_set(&palette, INK, TLB_RGB(255, 255, 255));
    uint8_t pixels[TLB_FONT_PIXELS];
    tlb_image images[2 * TLB_GLYPHS];
    tlb_font_images(INK, &palette, pixels, images);
    tlb_bitmap glyphs[TLB_GLYPHS];
    for (int i = 0; i < TLB_GLYPHS; i++)
        glyphs[i] = (tlb_bitmap){.image = images[i]};
    tlb_list list = {.allocator = tlb_heap_allocator()};
    tlb_list_set(&list, tlb_rect_everywhere(), style.paper);
    tlb_rect room = list_text(&list, glyphs, text, style.width);
    int32_t width = style.shrinks ? tlb_min(room.width, style.width) : style.width;
    int32_t height = tlb_min(room.height, style.most_height);
    *out = (tlb_surface){0};
    tlb_status status = tlb_surface_create(list.allocator, width, height, TLB_XRGB8888, out, err);
    if (status == TLB_OK)
        status = tlb_render(NULL, &(tlb_pass){.list = &list, .target = *out}, 1, err);
    if (status != TLB_OK)
        tlb_surface_destroy(list.allocator, out);
    tlb_list_release(&list);
    return status;
}
