/* The art of a new game. */
#ifndef TLB_CLI_NEW_ART_H
#define TLB_CLI_NEW_ART_H

#include "tilebeam/assets/files.h"

typedef struct tlb_starter {
    const char *console;
    const char *settings; /* more lines for conf.lua */
    int32_t sprite_scale;
    int32_t columns, rows, ground_row; /* of its bundle's background; 0 for a console that loads plain PNGs */
} tlb_starter;

tlb_status tlb_write_starter_art(const char *folder, const tlb_starter *starter, tlb_error *err);
tlb_status tlb_write_in_folder(const char *folder, const char *name, const void *data, size_t size, tlb_error *err);

#endif
