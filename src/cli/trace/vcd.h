/* A board's signals as a value change dump (IEEE 1364). */
#ifndef TLB_CLI_VCD_H
#define TLB_CLI_VCD_H

#include "tilebeam/assets/files.h"
#include "tilebeam/consoles/fpga_board.h"

/* Runs a copy of the board for one frame. */
void tlb_vcd_write_frame(tlb_output *output, tlb_fpga_board board);

#endif
