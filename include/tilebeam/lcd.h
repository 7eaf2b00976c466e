/* Updates a small LCD with no framebuffer: only what changed, in strips, at times that do not cross the panel's scan.
 *
 * Times are microseconds since the panel's last tearing-effect pulse before tlb_lcd_begin. That pulse starts the
 * blank lines, and the scan follows them. */
#ifndef TILEBEAM_LCD_H
#define TILEBEAM_LCD_H

#include "tilebeam/damage.h"
#include "tilebeam/render.h"

TLB_BEGIN_DECLS

/* The way that the scan moves over the picture. A portrait panel used on its side scans right or left. */
typedef enum tlb_scan { TLB_SCAN_DOWN, TLB_SCAN_UP, TLB_SCAN_RIGHT, TLB_SCAN_LEFT } tlb_scan;

typedef struct tlb_panel {
    tlb_scan scan;
    int32_t refresh_us;  /* from pulse to pulse: 16667 at 60 Hz. 0 if there is no pulse: nothing waits or is promised */
    int32_t blank_lines; /* both porches */
    int32_t margin_lines; /* kept between the scan and a write, for a clock that drifts */
    uint32_t bus_hz;      /* bits a second: an SPI clock, or a parallel bus's write rate times its width */
    /* What else delays the bus. The 11 bytes that set a strip's window are counted already. */
    int32_t strip_us; /* for each strip */
    int32_t pixel_ns; /* for each pixel: the time to draw it, unless that runs beside the sending */
} tlb_panel;

typedef struct tlb_lcd_desc {
    int32_t width, height;
    tlb_panel panel;
    int32_t strip_pixels;          /* the size of the caller's buffer: at least `width` */
    bool big_endian;               /* each pixel's high byte first, as SPI panels take it */
    int32_t block_size, max_rects; /* as in tlb_damage_desc */
    tlb_isa isa;                   /* a cap; narrower vectors need less stack */
    tlb_allocator allocator;
} tlb_lcd_desc;

typedef enum tlb_lcd_promise {
    TLB_LCD_CLEAN,     /* one refresh shows all of the old frame, and the next all of the new */
    TLB_LCD_STAGGERED, /* the bus is too slow for that: no rectangle tears, but some appear a refresh after others */
    TLB_LCD_TORN       /* some rectangle takes longer to send than the scan is away */
} tlb_lcd_promise;

typedef struct tlb_lcd_plan {
    tlb_lcd_promise promise;
    int32_t rects, strips;
    uint64_t bytes; /* of pixels */
    int32_t end_us;
} tlb_lcd_plan;

typedef struct tlb_strip {
    tlb_rect area;     /* its RGB565 pixels lie in the buffer row by row, with no gaps */
    tlb_rect rect;     /* the changed rectangle that it is a part of */
    int32_t start_us;  /* do not start to send it before this */
    int32_t finish_us; /* with `tear_free`: the promise holds if it has been sent by this */
    bool tear_free;    /* the scan will not meet its rectangle half sent */
    bool last;         /* of the frame */
} tlb_strip;

typedef struct tlb_lcd tlb_lcd;

tlb_status tlb_lcd_create(const tlb_lcd_desc *desc, tlb_lcd **out, tlb_error *err);
void tlb_lcd_destroy(tlb_lcd *lcd);

/* Finds what has changed. The list, and all that it points to, must stay as they are until the last strip. Strips of
 * the frame before that were never taken are sent with this one. After an error there is nothing to send. */
tlb_status tlb_lcd_find(tlb_lcd *lcd, const tlb_list *list, tlb_error *err);
/* Plans the sending from `now_us` on. It is a step of its own so that the clock can be read after the slow one.
 * A pulse over a minute old is no guide to the scan, so then nothing waits or is promised. */
tlb_lcd_plan tlb_lcd_begin(tlb_lcd *lcd, uint32_t now_us);
/* Draws the next strip into `buffer`, over black. False when there is none. Pass two buffers in turn to use DMA. */
bool tlb_lcd_next(tlb_lcd *lcd, uint16_t *buffer, tlb_strip *strip);
/* Sends an area again with the next frame: after the panel has been reset, or a transfer has failed. */
void tlb_lcd_resend(tlb_lcd *lcd, tlb_rect area);

TLB_END_DECLS
#endif
