#ifndef TLB_SAMPLED_KIND_H
#define TLB_SAMPLED_KIND_H

#include "command.h"
#include "tilebeam/sampled.h"

/* One tlb_sampled_grid, within its limits and with a mosaic of at least 1x1. */
extern const tlb_command_kind tlb_sampled_grid_kind;

#endif
