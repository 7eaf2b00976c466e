#ifndef TLB_HIDDEN_H
#define TLB_HIDDEN_H

#include "rows.h"

/* One bit for each sprite, clear if later ones hide all of it or it is outside the clip. The bits lie in the canvas's
 * scratch. NULL where the sprites are not crowded enough for finding out to pay. */
const uint64_t *TLB_KERNEL(tlb_visible_blits)(const tlb_canvas *canvas, const tlb_blit *blits, size_t count);

#endif
