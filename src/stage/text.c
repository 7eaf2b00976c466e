/* Lays UTF-8 text out in lines. */
#include "stage_internal.h"
#include "utf8.h"

enum { MAX_FALLBACKS = 8, TAB_SPACES = 4, ZERO_WIDTH_SPACE = 0x200B };

static bool is_space(uint32_t code) {
    return code == ' ' || code == '\t' || code == 0x3000 || code == ZERO_WIDTH_SPACE;
}

static bool is_unbreakable_space(uint32_t code) {
    return code == 0xA0 || code == 0x202F;
}

/* Soft hyphens, joiners, marks of direction and of byte order, and variation selectors. */
static bool is_invisible(uint32_t code) {
    return code == 0xAD || (code >= ZERO_WIDTH_SPACE && code <= 0x200F) || code == 0x2060 || code == 0xFEFF ||
           (code >= 0xFE00 && code <= 0xFE0F);
}

/* Chinese and Japanese, which are written without spaces. Korean has them. */
static bool is_ideographic(uint32_t code) {
    return (code >= 0x2E80 && code <= 0x9FFF && !(code >= 0x3130 && code <= 0x318F)) ||
           (code >= 0xF900 && code <= 0xFAFF) || (code >= 0xFF00 && code <= 0xFF9F) ||
           (code >= 0x20000 && code < 0x40000);
}

static bool is_among(uint32_t code, const char *characters, size_t size) {
    for (size_t at = 0; at + 1 < size;)
        if (tlb_utf8_next(characters, size, &at) == code)
            return true;
    return false;
}

static bool may_break_between(uint32_t before, uint32_t code) {
    static const char closing[] = ",.!?:;)]}、。，．！？：；・ー々）」』】〉》〕ぁぃぅぇぉっゃゅょァィゥェォッャュョ";
    static const char opening[] = "([{（「『【〈《〔";
    if (is_space(before) || (before == '-' && !(code >= '0' && code <= '9')))
        return true;
    return (is_ideographic(before) || is_ideographic(code)) && !is_among(code, closing, sizeof closing) &&
           !is_among(before, opening, sizeof opening);
}

static const tlb_glyph *first_glyph(const tlb_font *font, uint32_t code) {
    uint32_t low = 0, high = font->glyph_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (font->glyphs[middle].code < code)
            low = middle + 1;
        else
            high = middle;
    }
    return low < font->glyph_count && font->glyphs[low].code == code ? &font->glyphs[low] : NULL;
}

static float kerning_of(const tlb_font *font, uint32_t first, uint32_t second) {
    uint32_t low = 0, high = font->kerning_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const tlb_kerning *pair = &font->kernings[middle];
        if (pair->first == first && pair->second == second)
            return pair->amount;
        if (pair->first < first || (pair->first == first && pair->second < second))
            low = middle + 1;
        else
            high = middle;
    }
    return font->source.kerning ? font->source.kerning(font->source.user, first, second) : 0;
}

typedef struct character {
    const tlb_font *font; /* NULL if none has it */
    const tlb_glyph *glyph;
    uint32_t code;
    float advance;
    bool blank;
} character;

static bool find_in(const tlb_font *font, character *c) {
    c->glyph = first_glyph(font, c->code);
    if (c->glyph)
        c->advance = c->glyph->advance;
    else if (!font->source.advance || !font->source.advance(font->source.user, c->code, &c->advance))
        return false;
    c->font = font;
    return true;
}

static character look_up(const tlb_font *font, uint32_t code) {
    character c = {.code = code, .blank = is_invisible(code)};
    if (c.blank || (code != '\t' && find_in(font, &c)))
        return c;
    if (is_space(code) || is_unbreakable_space(code)) {
        character space = {.code = ' '};
        c.advance = (find_in(font, &space) ? space.advance : font->space) * (code == '\t' ? (float)TAB_SPACES : 1);
        c.blank = true;
        return c;
    }
    const tlb_font *other = font->fallback;
    for (int depth = 0; other && depth < MAX_FALLBACKS; depth++, other = other->fallback)
        if (find_in(other, &c))
            return c;
    c.advance = font->line_height * TLB_BOX_ADVANCE;
    return c;
}

typedef struct layout {
    const tlb_font *font;
    const char *text;
    size_t length;
    tlb_text_style style;
    tlb_text_size size;
    size_t glyph_count;
    tlb_placed_glyph *glyphs; /* NULL while only measuring */
} layout;

typedef struct line {
    size_t end, next; /* bytes */
    size_t glyph_count;
    uint32_t missing;
    float width;
    bool is_last;
} line;

/* Moves the pen to where the next character goes. */
static character read_character(const layout *l, size_t *at, const character *before, float *pen) {
    character c = look_up(l->font, tlb_utf8_next(l->text, l->length, at));
    if (c.font && c.font == before->font)
        *pen += kerning_of(c.font, before->code, c.code);
    return c;
}

static line find_line(const layout *l, size_t start) {
    line whole = {.end = start}, inked = whole, at_break = whole;
    character before = {0};
    while (whole.end < l->length && l->text[whole.end] != '\n' && l->text[whole.end] != '\r') {
        size_t at = whole.end;
        character c = read_character(l, &whole.end, &before, &whole.width);
        whole.width += c.advance;
        whole.glyph_count += !c.blank;
        whole.missing += !c.blank && !c.font;
        if (l->style.wrap > 0 && !is_space(c.code)) {
            inked.next = at;
            if (inked.end > start && may_break_between(before.code, c.code))
                at_break = inked;
            if (whole.width > l->style.wrap && inked.end > start && c.advance > 0)
                return at_break.end > start ? at_break : inked;
            inked = whole;
        }
        before = c;
    }
    size_t end = whole.end;
    if (l->style.wrap > 0 && whole.width > l->style.wrap)
        whole = inked;
    whole.is_last = end == l->length;
    whole.next = end + 1 + (end + 1 < l->length && l->text[end] == '\r' && l->text[end + 1] == '\n');
    return whole;
}

/* On whole units, so that unscaled text stays sharp. */
static float whole_unit(float value) {
    return (float)tlb_round_nearest(value);
}

static void place_line(const layout *l, size_t at, const line *found, float left, float top) {
    tlb_placed_glyph *placed = l->glyphs + l->glyph_count;
    character before = {0};
    for (float pen = 0; at < found->end; pen += before.advance) {
        before = read_character(l, &at, &before, &pen);
        float drop = before.font ? l->font->ascent - before.font->ascent : 0;
        if (!before.blank && placed < l->glyphs + l->glyph_count + found->glyph_count)
            *placed++ = (tlb_placed_glyph){
                before.font, before.glyph, before.code, left + whole_unit(pen), top + whole_unit(drop),
                left,        top,          found->width};
    }
}

/* `width` is what the lines are aligned in. */
static void lay_out(layout *l, float width) {
    const float step = l->font->line_height * (l->style.line_spacing != 0 ? l->style.line_spacing : 1);
    const float share = l->style.align == TLB_ALIGN_CENTER ? 0.5f : l->style.align == TLB_ALIGN_RIGHT ? 1.0f : 0;
    l->size = (tlb_text_size){0};
    l->glyph_count = 0;
    for (line found = {.is_last = !l->length}; !found.is_last; l->size.lines++) {
        size_t start = found.next;
        float top = whole_unit((float)l->size.lines * step);
        found = find_line(l, start);
        if (l->glyphs)
            place_line(l, start, &found, whole_unit((width - found.width) * share), top);
        l->glyph_count += found.glyph_count;
        l->size.missing += found.missing;
        l->size.width = found.width > l->size.width ? found.width : l->size.width;
        l->size.height = top + l->font->line_height;
    }
}

static layout measured(const tlb_font *font, const char *text, size_t length, const tlb_text_style *style) {
    layout l = {.font = font, .text = text, .length = length, .style = style ? *style : (tlb_text_style){0}};
    lay_out(&l, 0);
    return l;
}

tlb_text_size tlb_text_measure(const tlb_font *font, const char *text, size_t length, const tlb_text_style *style) {
    return measured(font, text, length, style).size;
}

tlb_status tlb_text_set(tlb_stage *stage, tlb_object object, const char *text, size_t length,
                        const tlb_text_style *style, tlb_error *err) {
    tlb_node *node;
    TLB_TRY(tlb_node_edit(stage, object, TLB_KINDS(TEXT), &node, err));
    if (length > TLB_MAX_TEXT_BYTES)
        return tlb_fail(err, TLB_ERR_LIMIT, "text of %lu bytes is over the limit of %d", (unsigned long)length,
                        TLB_MAX_TEXT_BYTES);
    if (style)
        TLB_TRY(tlb_check_finite((const float[]){style->wrap, style->line_spacing}, 2, "a text style", err));
    tlb_node_body *body = node->body;
    layout l = measured(body->font, text, length, style);
    if (!tlb_reserve(stage->allocator, &body->glyphs.items, &body->glyphs.capacity, l.glyph_count, sizeof *l.glyphs))
        return tlb_fail_memory(err, "text");
    l.glyphs = body->glyphs.items;
    lay_out(&l, l.style.wrap > 0 ? l.style.wrap : l.size.width);
    body->glyphs.count = l.glyph_count;
    body->text_size = l.size;
    return TLB_OK;
}

tlb_status tlb_text_get_size(const tlb_stage *stage, tlb_object object, tlb_text_size *out, tlb_error *err) {
    tlb_node *node;
    TLB_TRY(tlb_node_find(stage, object, TLB_KINDS(TEXT), &node, err));
    *out = node->body->text_size;
    return TLB_OK;
}
