/* The files of the fpga circuits: the signals in a byte of a trace, and the shapes of the ROMs. */
#ifndef TLB_CLI_TRACE_FORMATS_H
#define TLB_CLI_TRACE_FORMATS_H

#include "tilebeam/assets/memory_file.h"
#include "tilebeam/consoles/fpga_board.h"

static const struct {
    const char *name;
    int bits;
    unsigned lowest_bit;
} tlb_sample_signals[] = {{"rgb", 4, 1},
                          {"ram_busy", 1, TLB_FPGA_RAM_BUSY},
                          {"hsync", 1, TLB_FPGA_HSYNC},
                          {"vsync", 1, TLB_FPGA_VSYNC},
                          {"display_on", 1, TLB_FPGA_DISPLAY_ON}};

static inline unsigned tlb_sample_value(tlb_fpga_sample sample, size_t signal) {
    return sample / tlb_sample_signals[signal].lowest_bit & ((1u << tlb_sample_signals[signal].bits) - 1);
}

#define TLB_TILE_ROM_SHAPE ((tlb_memory_shape){"the tile ROM", TLB_FPGA_TILE_ROM_BYTES, 1})
#define TLB_SPRITE_ROM_SHAPE ((tlb_memory_shape){"the sprite ROM", TLB_FPGA_SPRITE_ROM_WORDS, 2})

#endif
