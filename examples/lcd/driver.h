/* What goes between Tilebeam and a panel. For a real one, replace the panel_ calls in driver.c. */
#ifndef DRIVER_H
#define DRIVER_H

#include "panel.h"

#include <tilebeam/lcd.h>

enum { STRIP_PIXELS = 2 * PANEL_WIDTH };

typedef struct frame_result {
    tlb_lcd_plan plan;
    /* As the panel saw them. */
    int32_t torn_rects;
    int32_t broken_promises;
} frame_result;

tlb_lcd_desc driver_desc(const panel *panel, tlb_allocator allocator);
/* Sends what has changed. Without `waits` it ignores the planned times, to show what they are for. */
tlb_status driver_show(panel *panel, tlb_lcd *lcd, const tlb_list *list, bool waits, frame_result *result,
                       tlb_error *err);

#endif
