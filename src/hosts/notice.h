/* A message to lay over the game, in the system font. */
#ifndef TLB_NOTICE_H
#define TLB_NOTICE_H

#include "tilebeam/image.h"

/* In a notice's text, a solid block. */
#define TLB_NOTICE_BLOCK '\x7F'

typedef struct tlb_notice_style {
    tlb_color paper;
    int32_t width, most_height;
    bool shrinks; /* to its longest line */
} tlb_notice_style;

/* Makes a TLB_XRGB8888 surface on the heap, as tall as the wrapped text needs. */
tlb_status tlb_notice_draw(const char *text, tlb_notice_style style, tlb_surface *out, tlb_error *err);

#endif
