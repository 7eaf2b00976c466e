/* A message to lay over the game, in the system font. */
#ifndef TLB_NOTICE_H
#define TLB_NOTICE_H

#include "tilebeam/image.h"

/* Makes a TLB_XRGB8888 surface on the heap, as tall as the wrapped text needs, up to `most_height`. */
tlb_status tlb_notice_draw(const char *text, int32_t width, int32_t most_height, tlb_surface *out, tlb_error *err);

#endif
