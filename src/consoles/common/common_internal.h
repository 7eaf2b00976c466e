#ifndef TLB_COMMON_INTERNAL_H
#define TLB_COMMON_INTERNAL_H

#include "base_internal.h"
#include "font.h"
#include "machine.h"

/* A bundle's palettes, regions and backgrounds each start with their name, and are in name order. */
typedef struct tlb_names {
    const void *items;
    uint32_t count;
    size_t item_size;
    const char *kind; /* "palette" */
} tlb_names;
#define TLB_NAMES(bundle, kind)                                                                                        \
    ((tlb_names){(bundle)->kind##s, (bundle)->kind##_count, sizeof *(bundle)->kind##s, #kind})

tlb_status tlb_names_check_order(tlb_names names, tlb_error *err);
bool tlb_names_find(tlb_names names, const char *name, uint32_t *index);
/* The error lists the names that there are. */
tlb_status tlb_names_require(tlb_names names, const char *name, uint32_t *index, tlb_error *err);

static inline uint8_t tlb_console_ink(const tlb_console *console) {
    return console->machine->ink ? console->machine->ink : TLB_INK;
}

/* Installs the empty bundle, without telling the machine. */
tlb_status tlb_console_start_art(tlb_console *console, tlb_error *err);
void tlb_console_art_release(tlb_console_art *art);

/* Takes any fade one step on, and sets the shown palette for the picture about to be drawn. */
void tlb_console_step_palette(tlb_console *console);

#endif
