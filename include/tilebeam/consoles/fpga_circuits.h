/* Four video circuits, exact to the clock, at their pins. Each is a plain struct of registers, so a copy is a snapshot.
 * The fields keep the names of the Verilog in Steven Hugg's "Designing Video Game Hardware in Verilog".
 *
 * A tick is one rising edge. Its arguments are the input pins as they stand just before that edge, so tick the sync
 * generator last. fpga_board.h wires the circuits to memory. */
#ifndef TILEBEAM_CONSOLES_FPGA_CIRCUITS_H
#define TILEBEAM_CONSOLES_FPGA_CIRCUITS_H

#include "tilebeam/image.h"

TLB_BEGIN_DECLS

enum {
    TLB_FPGA_WIDTH = 256,
    TLB_FPGA_HEIGHT = 240,
    TLB_FPGA_LINE_CLOCKS = 309,
    TLB_FPGA_LINES = 262,
    TLB_FPGA_FRAME_CLOCKS = TLB_FPGA_LINE_CLOCKS * TLB_FPGA_LINES,

    /* The book's parameters. */
    TLB_FPGA_HLOAD = 272,
    TLB_FPGA_PAGE_BASE = 0x7E,
    TLB_FPGA_NB = 5,
    TLB_FPGA_MB = 3,

    /* The most that fit a line. */
    TLB_FPGA_MAX_SPRITES = 128,
    TLB_FPGA_MAX_SLOTS = 16,

    TLB_FPGA_TILE_ROM_BYTES = 2048,
    TLB_FPGA_SPRITE_ROM_WORDS = 4096
};

/* Bits 0, 1 and 2 give 0xAA of red, green and blue. Bit 3 adds 0x55 to all three. */
static inline tlb_color tlb_fpga_color(uint8_t rgb) {
    uint32_t bits = rgb;
    return TLB_RGB((bits & 1) * 0xAA, (bits >> 1 & 1) * 0xAA, (bits >> 2 & 1) * 0xAA) + (bits >> 3 & 1) * 0x555555;
}

/* The sync generator. All zeros is power-on. */
typedef struct tlb_fpga_sync {
    uint16_t hpos, vpos;
    bool hsync, vsync;
} tlb_fpga_sync;

void tlb_fpga_sync_tick(tlb_fpga_sync *sync, bool reset);

static inline bool tlb_fpga_display_on(const tlb_fpga_sync *sync) {
    return sync->hpos < TLB_FPGA_WIDTH && sync->vpos < TLB_FPGA_HEIGHT;
}

/* The 2-bit framebuffer. All zeros is power-on. Its RAM answers with no delay. */
typedef struct tlb_fpga_framebuffer {
    uint16_t vindex, vshift;
    uint8_t rgb;
} tlb_fpga_framebuffer;

void tlb_fpga_framebuffer_tick(tlb_fpga_framebuffer *framebuffer, const tlb_fpga_sync *sync, uint16_t ram_data);

static inline uint16_t tlb_fpga_framebuffer_ram_addr(const tlb_fpga_framebuffer *framebuffer) {
    return (uint16_t)(0x4000 | framebuffer->vindex);
}

/* The tile renderer. Its RAM answers through a register, and its ROM with no delay. */
typedef struct tlb_fpga_tile {
    uint16_t hload;
    uint8_t page_base; /* the high byte of the row table's address; it may change between ticks */

    uint16_t ram_addr;
    bool ram_busy;

    uint8_t row;
    uint16_t row_base, cur_cell, row_buffer[32];
} tlb_fpga_tile;

/* Power-on. The fetch must fit a line, so `hload` is 8..274. */
tlb_status tlb_fpga_tile_init(tlb_fpga_tile *tile, int32_t hload, int32_t page_base, tlb_error *err);
void tlb_fpga_tile_tick(tlb_fpga_tile *tile, const tlb_fpga_sync *sync, uint16_t ram_data);

static inline uint16_t tlb_fpga_tile_rom_addr(const tlb_fpga_tile *tile, const tlb_fpga_sync *sync) {
    return (uint16_t)((tile->cur_cell & 255) << 3 | (sync->vpos & 7));
}

/* Not a register: it follows its inputs at once. */
static inline uint8_t tlb_fpga_tile_rgb(const tlb_fpga_tile *tile, const tlb_fpga_sync *sync, uint8_t rom_data) {
    int set = rom_data >> (~sync->hpos & 7) & 1;
    return (uint8_t)(tile->cur_cell >> (12 - 4 * set) & 15);
}

/* The scanline sprite renderer. Its RAM answers through a register, and its ROM with no delay. */
typedef struct tlb_fpga_sprite {
    uint16_t sprites, slots; /* 2^NB and 2^MB */

    uint16_t ram_addr, rom_addr;
    bool ram_busy;
    uint8_t rgb;

    uint8_t i, j, k, z;
    bool romload;
    uint8_t out_attr;
    uint16_t out_bitmap, write_ofs;
    uint8_t line_xpos[TLB_FPGA_MAX_SLOTS], line_yofs[TLB_FPGA_MAX_SLOTS], line_attr[TLB_FPGA_MAX_SLOTS];
    bool line_active[TLB_FPGA_MAX_SLOTS];
    uint8_t sprite_xpos[TLB_FPGA_MAX_SPRITES], sprite_ypos[TLB_FPGA_MAX_SPRITES], sprite_attr[TLB_FPGA_MAX_SPRITES];
    uint8_t scanline[512];
} tlb_fpga_sprite;

/* Power-on. The work must fit a line: 2 * 2^nb + 18 * 2^mb clocks, under 309. */
tlb_status tlb_fpga_sprite_init(tlb_fpga_sprite *sprite, int32_t nb, int32_t mb, tlb_error *err);
void tlb_fpga_sprite_tick(tlb_fpga_sprite *sprite, const tlb_fpga_sync *sync, uint16_t ram_data, uint16_t rom_data,
                          bool reset);

TLB_END_DECLS
#endif
