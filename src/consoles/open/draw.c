/* Placed sprites and coloured text. */
#include "common/font.h"
#include "layered/layered_internal.h"
#include "tilebeam/consoles/open.h"

const tlb_bitmap *tlb_open_bitmap(const tlb_console *console, int32_t id) {
    return tlb_console_bitmap(console, id);
}

static void lose(const tlb_console *console, const tlb_sprite *sprite, const char *why) {
    tlb_console_lose(console, sprite->bitmap, tlb_saturate(sprite->place.x >> 16), tlb_saturate(sprite->place.y >> 16),
                     sprite->flags, why);
}

bool tlb_open_draw(tlb_console *console, const tlb_sprite *sprite) {
    if (!sprite->bitmap) {
        console->stats.unknown++;
        lose(console, sprite, TLB_LOST_UNKNOWN);
        return false;
    }
    tlb_scene *scene = tlb_layered_of(console)->scene;
    tlb_rect bounds = tlb_sprite_bounds(sprite);
    if (tlb_rect_is_empty(tlb_rect_intersect(bounds, tlb_scene_screen(scene)))) {
        console->stats.offscreen++;
        lose(console, sprite,
             tlb_rect_is_empty(bounds) ? "its scale is 0, or one of its numbers is out of range" : TLB_LOST_OFFSCREEN);
        return true;
    }
    tlb_layered_tag(console);
    tlb_scene_add_sprite(scene, sprite);
    console->listed++;
    return true;
}

static int32_t side_of(int32_t size) {
    return 8 * (int32_t)tlb_clamp(size, 1, TLB_MAX_LABEL_SIZE);
}

/* The characters from *at to the end of the line. It steps over them, and over the line's end. */
static int64_t count_line(const char *text, size_t length, size_t *at) {
    int64_t count = 0;
    for (; *at < length && text[*at] != '\n' && text[*at] != '\r'; count++)
        tlb_font_next_glyph(text, length, at);
    *at += *at + 1 < length && text[*at] == '\r' && text[*at + 1] == '\n' ? 2 : 1;
    return count;
}

void tlb_open_measure(const char *text, size_t length, int32_t size, int32_t *width, int32_t *height) {
    int64_t widest = 0, lines = 0;
    for (size_t at = 0; at <= length; lines++) {
        int64_t count = count_line(text, length, &at);
        widest = count > widest ? count : widest;
    }
    *width = tlb_saturate(widest * side_of(size));
    *height = tlb_saturate(lines * side_of(size));
}

void tlb_open_label(tlb_console *console, int32_t x, int32_t y, const char *text, size_t length,
                    const tlb_label_style *style) {
    const int32_t side = side_of(style->size), glyph_side = side % 16 ? 8 : 16;
    tlb_sprite glyph = tlb_sprite_at(NULL, x, y);
    glyph.place.scale_x = glyph.place.scale_y = side / glyph_side * TLB_ONE;
    glyph.flags = style->flags;
    /* A whole fade gives the colour exactly, whatever the palette's ink is. */
    glyph.paint = (tlb_paint){
        .tint = style->color | 0xFFFFFF, .tinted = style->color >> 24 != 255, .fade_color = style->color, .fade = 31};
    for (size_t next = 0; next < length; glyph.place.y += (int64_t)side * TLB_ONE) {
        size_t at = next;
        int64_t count = count_line(text, length, &next);
        glyph.place.x = (x - count * side * style->align / 2) * TLB_ONE;
        for (; count--; glyph.place.x += (int64_t)side * TLB_ONE) {
            int32_t id = tlb_font_next_glyph(text, length, &at);
            glyph.bitmap = tlb_console_bitmap(console, glyph_side == 16 ? TLB_GLYPHS + id : id);
            if (id != TLB_SPACE_GLYPH)
                tlb_open_draw(console, &glyph);
        }
    }
}
