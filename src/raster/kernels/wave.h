#ifndef TLB_WAVE_H
#define TLB_WAVE_H

#include "panel.h"

/* Draws the lines from the panel's first on, as far as they show one row of cells and no further than `end`, each at
 * its own scroll. `on->cells` is the start of that row. Returns how many it drew: 0 if the panel alone is as quick, and
 * -1 if the tiles do not allow it. */
int32_t TLB_KERNEL(tlb_draw_wave)(const panel *on, int32_t end);

#endif
