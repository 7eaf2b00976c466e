/* The `open` console: the whole scene, at any size and with no limits. */
#ifndef TILEBEAM_CONSOLES_OPEN_H
#define TILEBEAM_CONSOLES_OPEN_H

#include "tilebeam/consoles/layered.h"
#include "tilebeam/sprite.h"

TLB_BEGIN_DECLS

typedef struct tlb_open_desc {
    tlb_console_desc console;
    int32_t width, height; /* 0 means 640 and 360 */
    tlb_format format;     /* TLB_XRGB8888, which 0 also means, or TLB_RGB565 */
} tlb_open_desc;

tlb_status tlb_open_create(const tlb_open_desc *desc, tlb_console **out, tlb_error *err);

/* NULL if the id is unknown. */
const tlb_bitmap *tlb_open_bitmap(const tlb_console *console, int32_t id);
/* tlb_scene_add_sprite, counted as tlb_console_sprite counts. False if it has no bitmap. */
bool tlb_open_draw(tlb_console *console, const tlb_sprite *sprite);

typedef enum tlb_label_align { TLB_LABEL_LEFT, TLB_LABEL_CENTER, TLB_LABEL_RIGHT } tlb_label_align;
#define TLB_MAX_LABEL_SIZE 64

typedef struct tlb_label_style {
    tlb_color color;       /* with its alpha */
    int32_t size;          /* a character is 8 * size pixels a side; 0 means 1 */
    tlb_label_align align; /* which end of each line lies at x */
    tlb_flags flags;
} tlb_label_style;

/* UTF-8 text in the system fonts, in any colour and size, and of any number of lines. */
void tlb_open_label(tlb_console *console, int32_t x, int32_t y, const char *text, size_t length,
                    const tlb_label_style *style);
void tlb_open_measure(const char *text, size_t length, int32_t size, int32_t *width, int32_t *height);

TLB_END_DECLS
#endif
