/* The video circuits wired to memory, and to a CPU that shares the RAM's bus. Memory is the caller's, and may change
 * between ticks. */
#ifndef TILEBEAM_CONSOLES_FPGA_BOARD_H
#define TILEBEAM_CONSOLES_FPGA_BOARD_H

#include "tilebeam/consoles/fpga_circuits.h"

TLB_BEGIN_DECLS

typedef enum tlb_fpga_circuit {
    TLB_FPGA_FRAMEBUFFER,
    TLB_FPGA_TILE,
    TLB_FPGA_SPRITE,
    TLB_FPGA_CONSOLE /* tiles and sprites on one RAM; a sprite's rgb covers the tile's unless it is 0 */
} tlb_fpga_circuit;

static inline bool tlb_fpga_has_tiles(tlb_fpga_circuit circuit) {
    return circuit == TLB_FPGA_TILE || circuit == TLB_FPGA_CONSOLE;
}

static inline bool tlb_fpga_has_sprites(tlb_fpga_circuit circuit) {
    return circuit == TLB_FPGA_SPRITE || circuit == TLB_FPGA_CONSOLE;
}

/* One clock of a trace. */
typedef uint8_t tlb_fpga_sample;
enum { TLB_FPGA_RGB = 15, TLB_FPGA_RAM_BUSY = 16, TLB_FPGA_HSYNC = 32, TLB_FPGA_VSYNC = 64, TLB_FPGA_DISPLAY_ON = 128 };

enum {
    TLB_FPGA_RAM_WORDS = 65536,
    TLB_FPGA_SPRITE_TABLE = 0x7F00,
    /* A CPU sets `busy` on the fifth edge that sees `hold`, at the latest. */
    TLB_FPGA_HOLD_CLOCKS = 5
};

/* A CPU's output registers. They keep their values until it changes them. */
typedef struct tlb_fpga_cpu_pins {
    uint16_t address, data_out;
    bool write;
    bool busy; /* it has stopped, and the bus is the video's */
} tlb_fpga_cpu_pins;

/* One rising edge of the caller's CPU. `hold` is the video's ram_busy, and `data_in` the RAM's output register: an
 * address set on one edge gives its word two edges later. */
typedef void tlb_fpga_cpu(void *user, bool hold, uint16_t data_in, tlb_fpga_cpu_pins *pins);

typedef struct tlb_fpga_parameters {
    int32_t hload, page_base, nb, mb;
} tlb_fpga_parameters;

static inline tlb_fpga_parameters tlb_fpga_default_parameters(void) {
    tlb_fpga_parameters book = {TLB_FPGA_HLOAD, TLB_FPGA_PAGE_BASE, TLB_FPGA_NB, TLB_FPGA_MB};
    return book;
}

typedef struct tlb_fpga_board_desc {
    tlb_fpga_circuit circuit;
    uint16_t *ram;
    uint32_t ram_words;                    /* a power of two, at which addresses wrap; 0 means 65536 */
    const uint8_t *tile_rom;               /* TLB_FPGA_TILE_ROM_BYTES, if it has tiles */
    const uint16_t *sprite_rom;            /* TLB_FPGA_SPRITE_ROM_WORDS, if it has sprites */
    const tlb_fpga_parameters *parameters; /* NULL means the book's */
    tlb_fpga_cpu *cpu;                     /* optional */
    void *user;
} tlb_fpga_board_desc;

typedef struct tlb_fpga_board {
    tlb_fpga_circuit circuit;
    uint16_t *ram;
    const uint8_t *tile_rom;
    const uint16_t *sprite_rom;
    tlb_fpga_cpu *cpu;
    void *user;

    uint64_t lost_clocks; /* those that the CPU spent stopped */
    uint64_t late_clocks; /* those for which it kept the bus past its five: the video then reads the CPU's words */
    uint32_t waited;      /* clocks for which it has ignored this hold */
    tlb_fpga_cpu_pins pins;

    uint16_t ram_mask;
    uint16_t ram_data; /* the RAM's output register */
    tlb_fpga_sync sync;
    tlb_fpga_framebuffer framebuffer;
    tlb_fpga_tile tile;
    tlb_fpga_sprite sprite;
} tlb_fpga_board;

/* Power-on, with every register 0. There is nothing to release. */
tlb_status tlb_fpga_board_init(tlb_fpga_board *board, const tlb_fpga_board_desc *desc, tlb_error *err);

/* One clock: returns the outputs as they stand, and then gives every part its rising edge. */
tlb_fpga_sample tlb_fpga_board_tick(tlb_fpga_board *board);
/* That, `clocks` times. `trace` may be NULL. */
void tlb_fpga_board_run(tlb_fpga_board *board, tlb_fpga_sample *trace, size_t clocks);

/* The address that the RAM has now, from whoever holds its bus. */
uint16_t tlb_fpga_board_ram_addr(const tlb_fpga_board *board);

TLB_END_DECLS
#endif
