#ifndef TLB_CRT_KIND_H
#define TLB_CRT_KIND_H

#include "command.h"

/* One tlb_crt. */
extern const tlb_command_kind tlb_crt_kind;
typedef struct tlb_crt {
    tlb_image picture;
    tlb_rect area;
} tlb_crt;

#endif
