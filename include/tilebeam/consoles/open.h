/* The `open` console: the whole scene, at any size and with no limits. */
#ifndef TILEBEAM_CONSOLES_OPEN_H
#define TILEBEAM_CONSOLES_OPEN_H

#include "tilebeam/consoles/layered.h"

TLB_BEGIN_DECLS

typedef struct tlb_open_desc {
    tlb_console_desc console;
    int32_t width, height; /* 0 means 640 and 360 */
    tlb_format format;     /* TLB_XRGB8888, which 0 also means, or TLB_RGB565 */
} tlb_open_desc;

tlb_status tlb_open_create(const tlb_open_desc *desc, tlb_console **out, tlb_error *err);

TLB_END_DECLS
#endif
