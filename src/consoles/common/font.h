/* The system fonts: 64 glyphs, for codes 32..95, at 8x8 and at 16x16. */
#ifndef TLB_FONT_H
#define TLB_FONT_H

#include "tilebeam/image.h"

enum { TLB_GLYPHS = 64, TLB_SPACE_GLYPH = 0, TLB_BLOCK_GLYPH = 63, TLB_FONT_PIXELS = TLB_GLYPHS * (8 * 8 + 16 * 16) };

extern const char tlb_font8_art[64][72], tlb_font16_art[256][68];

/* Makes the glyphs, small then large, as indexed art in `pixels`. */
void tlb_font_images(uint8_t ink, const tlb_palette *palette, uint8_t pixels[TLB_FONT_PIXELS],
                     tlb_image images[2 * TLB_GLYPHS]);

/* The glyph for the UTF-8 character at text[*at], which it steps over. */
int32_t tlb_font_next_glyph(const char *text, size_t length, size_t *at);

#endif
