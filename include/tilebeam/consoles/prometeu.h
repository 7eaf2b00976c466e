/* The `prometeu` console: 320x180 in RGB565, 16 banks of 8, 16 or 32 pixel tiles, four layers and a HUD, a colour key
 * and five blends. It draws on a back buffer, which tlb_console_present swaps with the front one. */
#ifndef TILEBEAM_CONSOLES_PROMETEU_H
#define TILEBEAM_CONSOLES_PROMETEU_H

#include "tilebeam/consoles/layered.h"

TLB_BEGIN_DECLS

#define TLB_PROMETEU_WIDTH 320
#define TLB_PROMETEU_HEIGHT 180
#define TLB_PROMETEU_BANKS 16
#define TLB_PROMETEU_LAYERS 4

tlb_status tlb_prometeu_create(const tlb_console_desc *desc, tlb_console **out, tlb_error *err);

/* The colour, as RGB565, that is a hole in every bank. It is magenta, 0xF81F, at the start. */
void tlb_prometeu_color_key(tlb_console *console, tlb_color key);

TLB_END_DECLS
#endif
