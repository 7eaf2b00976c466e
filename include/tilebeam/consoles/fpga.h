/* The `fpga` console: the tile renderer and the sprite renderer on one RAM, run clock by clock. It is 256x240, in 16
 * fixed colours. A frame's calls take place as the vertical blanking starts. */
#ifndef TILEBEAM_CONSOLES_FPGA_H
#define TILEBEAM_CONSOLES_FPGA_H

#include "tilebeam/console.h"
#include "tilebeam/consoles/fpga_board.h"

TLB_BEGIN_DECLS

typedef struct tlb_fpga tlb_fpga;

typedef struct tlb_fpga_desc {
    tlb_console_desc console;
    const tlb_fpga_parameters *parameters; /* NULL means the book's */
} tlb_fpga_desc;

/* End it with tlb_console_destroy. */
tlb_status tlb_fpga_create(const tlb_fpga_desc *desc, tlb_fpga **out, tlb_error *err);
tlb_console *tlb_fpga_console(tlb_fpga *fpga);
/* NULL for another kind of console. */
tlb_fpga *tlb_fpga_of(tlb_console *console);
/* Its RAM, ROMs and registers, to read. */
const tlb_fpga_board *tlb_fpga_board_of(const tlb_fpga *fpga);

uint16_t tlb_fpga_peek(const tlb_fpga *fpga, uint16_t address);
/* From then on the camera and the palette leave that word alone, until a background is next shown. */
void tlb_fpga_poke(tlb_fpga *fpga, uint16_t address, uint16_t word);
/* Pokes one cell for each character of UTF-8 text, in two of the 16 colours. */
void tlb_fpga_poke_text(tlb_fpga *fpga, uint16_t address, const char *text, size_t length, uint8_t color,
                        uint8_t background);
/* Where a cell of the background is. With no background there are 32x32 cells. */
tlb_status tlb_fpga_cell_address(const tlb_fpga *fpga, int32_t column, int32_t row, uint16_t *out, tlb_error *err);
/* The second word of a sprite's entry, for a region that is one hardware sprite: 16x16 at most, and of one colour. */
tlb_status tlb_fpga_attribute(const tlb_fpga *fpga, int32_t id, uint16_t *out, tlb_error *err);

TLB_END_DECLS
#endif
