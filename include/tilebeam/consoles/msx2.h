/* The `msx2` console: SCREEN 5 of the V9938, with its blitter timed clock by clock. The picture is what the beam saw
 * while the copies ran, so flicker and tearing show. tilebeam/console.h has the calls that all consoles share. */
#ifndef TILEBEAM_CONSOLES_MSX2_H
#define TILEBEAM_CONSOLES_MSX2_H

#include "tilebeam/console.h"

TLB_BEGIN_DECLS

#define TLB_MSX2_WIDTH 256
#define TLB_MSX2_MAX_UNITS 256
#define TLB_MSX2_MAX_STATUS_LINES 64
/* Line 0 in a desc, where 0 asks for the default. */
#define TLB_MSX2_TOP_LINE (-1)

typedef enum tlb_msx2_redraw {
    TLB_MSX2_DIRECT,    /* two copies on the shown page: the background, then the unit */
    TLB_MSX2_OFFSCREEN, /* three copies, through the scratch page */
    TLB_MSX2_FLIP       /* the whole page, double buffered; there is no status window */
} tlb_msx2_redraw;

typedef enum tlb_msx2_order {
    TLB_MSX2_PLANNED, /* ordered and delayed so that the beam meets no copy */
    TLB_MSX2_CALL,    /* by unit number, back to back */
    TLB_MSX2_SORTED   /* from the top of the screen, back to back */
} tlb_msx2_order;

/* The command that copies background: by bytes, or by pixels. */
typedef enum tlb_msx2_restore { TLB_MSX2_HMMM, TLB_MSX2_LMMM } tlb_msx2_restore;

typedef struct tlb_msx2_desc {
    tlb_console_desc console;
    int32_t lines;      /* 192, 212 or 240; 0 means 212 */
    int32_t hz;         /* 60 or 50; 0 means 60 */
    int32_t logic_line; /* where a frame's logic begins; 0 means 40 above the picture's bottom */
    int32_t start_line; /* where the logic is done and unit work may begin; 0 means 120 */
    tlb_msx2_redraw redraw;
    tlb_msx2_order order;
    tlb_msx2_restore restore;
    bool split; /* odd units on odd frames, even units on even ones */
} tlb_msx2_desc;

tlb_status tlb_msx2_create(const tlb_msx2_desc *desc, tlb_console **out, tlb_error *err);

/* The calls below fail on any other console. */

/* Places unit `number`, from 1, until it is moved or removed. Higher numbers are in front. A unit is painted into the
 * background, so (x, y) are the background's pixels and the camera moves it. `flags` may hold only flips. */
tlb_status tlb_msx2_unit(tlb_console *console, int32_t number, int32_t id, int32_t x, int32_t y, tlb_flags flags,
                         tlb_error *err);
tlb_status tlb_msx2_remove_unit(tlb_console *console, int32_t number, tlb_error *err);

/* Shows the top `lines` lines of page 0 from the screen's line `top` down. 0 lines hide the window. */
tlb_status tlb_msx2_status(tlb_console *console, int32_t top, int32_t lines, tlb_error *err);
/* These paint in the window, from its own top-left corner, and what they paint stays. */
tlb_status tlb_msx2_status_fill(tlb_console *console, tlb_rect area, int32_t index, tlb_error *err);
tlb_status tlb_msx2_status_draw(tlb_console *console, int32_t id, int32_t x, int32_t y, tlb_flags flags,
                                tlb_error *err);
tlb_status tlb_msx2_status_print(tlb_console *console, int32_t x, int32_t y, const char *text, size_t length,
                                 int32_t size, tlb_error *err);

/* Lays a chart of the beam and the copies over the pictures that follow. */
tlb_status tlb_msx2_timeline(tlb_console *console, bool shown, tlb_error *err);

TLB_END_DECLS
#endif
