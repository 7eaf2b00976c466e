/* What each circuit does on a rising edge. These are inline so that a board's clock is one function.
 * A register is written only after its last reader, which stands in for Verilog's non-blocking assignment. */
#ifndef TLB_FPGA_EDGES_H
#define TLB_FPGA_EDGES_H

#include "tilebeam/consoles/fpga_circuits.h"

enum {
    HSYNC_FIRST = 263,
    HSYNC_LAST = 285,
    VSYNC_FIRST = 254,
    VSYNC_LAST = 256,

    TILE_HOLD_AT = -8, /* these four count from HLOAD */
    TILE_ADDRESS_AT = -3,
    TILE_ROW_BASE_AT = -1,
    TILE_DONE_AT = 34,
    TILE_REWIND_LINE = 248,

    SPRITE_SIZE = 16,
    SPRITE_LOAD_LINE = 260,
    SPRITE_RELOAD_CLOCKS = 8, /* the first entries are read again, since the CPU may not have stopped for them */
    CLOCKS_PER_SPRITE = 2,
    CLOCKS_PER_SLOT = 18
};

static inline void sync_edge(tlb_fpga_sync *sync, bool reset) {
    int hpos = sync->hpos, vpos = sync->vpos;
    sync->hsync = hpos >= HSYNC_FIRST && hpos <= HSYNC_LAST;
    sync->vsync = vpos >= VSYNC_FIRST && vpos <= VSYNC_LAST;
    if (hpos == TLB_FPGA_LINE_CLOCKS - 1 || reset) {
        sync->hpos = 0;
        sync->vpos = (uint16_t)(vpos == TLB_FPGA_LINES - 1 || reset ? 0 : (vpos + 1) & 511);
    } else {
        sync->hpos = (uint16_t)((hpos + 1) & 511);
    }
}

static inline void framebuffer_edge(tlb_fpga_framebuffer *framebuffer, tlb_fpga_sync sync, uint16_t ram_data) {
    static const uint8_t palette[4] = {0, 1, 4, 7};
    if (!tlb_fpga_display_on(&sync)) {
        framebuffer->rgb = 0;
        if (sync.vsync)
            framebuffer->vindex = 0;
        return;
    }
    framebuffer->rgb = palette[framebuffer->vshift >> 14];
    if (sync.hpos % 8 == 0) {
        framebuffer->vshift = ram_data;
        framebuffer->vindex = (framebuffer->vindex + 1) & 0x1FFF;
    } else {
        framebuffer->vshift = (uint16_t)(framebuffer->vshift << 2);
    }
}

static inline void tile_fetch(tlb_fpga_tile *tile, int hpos, uint16_t ram_data) {
    int step = hpos - tile->hload;
    if (step == TILE_HOLD_AT) {
        tile->ram_busy = true;
    } else if (step == TILE_ADDRESS_AT) {
        tile->ram_addr = (uint16_t)(tile->page_base << 8 | tile->row);
    } else if (step == TILE_ROW_BASE_AT) {
        tile->row_base = ram_data;
    } else if (step >= 0 && step < TILE_DONE_AT) {
        tile->ram_addr = (uint16_t)(tile->row_base + (hpos & 31));
        tile->row_buffer[(hpos - 2) & 31] = ram_data;
    } else if (step == TILE_DONE_AT) {
        tile->ram_busy = false;
        tile->row = (tile->row + 1) & 31;
    }
}

static inline void tile_edge(tlb_fpga_tile *tile, tlb_fpga_sync sync, uint16_t ram_data) {
    if (sync.hpos < TLB_FPGA_WIDTH && sync.hpos % 8 == 7)
        tile->cur_cell = tile->row_buffer[(sync.hpos / 8 + 1) & 31];
    else if (sync.hpos == TLB_FPGA_LINE_CLOCKS - 1)
        tile->cur_cell = tile->row_buffer[0];

    if (sync.vpos % 8 == 7)
        tile_fetch(tile, sync.hpos, ram_data);
    else if (sync.vpos == TILE_REWIND_LINE)
        tile->row = 0;
}

/* The word stored is the one asked for two clocks ago, which is what rotates the list by one. */
static inline void sprite_load(tlb_fpga_sprite *sprite, int hpos, uint16_t ram_data) {
    int index = hpos >> 1 & (sprite->sprites - 1);
    sprite->ram_addr = (uint16_t)(index << 1 | (hpos & 1));
    if (hpos & 1) {
        sprite->sprite_attr[index] = (uint8_t)ram_data;
    } else {
        sprite->sprite_xpos[index] = (uint8_t)ram_data;
        sprite->sprite_ypos[index] = (uint8_t)(ram_data >> 8);
    }
}

static inline void sprite_select(tlb_fpga_sprite *sprite, tlb_fpga_sync sync) {
    int i = sprite->i, j = sprite->j;
    sprite->k = 0;
    sprite->romload = false;
    if (!(sync.hpos & 1)) {
        sprite->z = (uint8_t)(sync.vpos - sprite->sprite_ypos[i]);
        return;
    }
    if (sprite->z < SPRITE_SIZE) {
        sprite->line_xpos[j] = sprite->sprite_xpos[i];
        sprite->line_yofs[j] = sprite->z;
        sprite->line_attr[j] = sprite->sprite_attr[i];
        sprite->line_active[j] = true;
        sprite->j = (uint8_t)((j + 1) & (sprite->slots - 1));
    }
    sprite->i = (uint8_t)((i + 1) & (sprite->sprites - 1));
}

static inline void sprite_draw(tlb_fpga_sprite *sprite, int vpos, uint16_t rom_data) {
    int k = sprite->k;
    sprite->j = 0;
    if (sprite->out_bitmap) {
        if (sprite->out_bitmap & 1)
            sprite->scanline[sprite->write_ofs] = sprite->out_attr & 15;
        sprite->out_bitmap >>= 1;
        sprite->write_ofs = (sprite->write_ofs + 1) & 511;
    } else if (!sprite->romload) {
        sprite->rom_addr = (uint16_t)(sprite->line_attr[k] >> 4 << 8 | sprite->line_yofs[k]);
        sprite->romload = true;
    } else {
        sprite->write_ofs = (uint16_t)((~vpos & 1) << 8 | sprite->line_xpos[k]);
        sprite->out_bitmap = sprite->line_active[k] ? rom_data : 0;
        sprite->out_attr = sprite->line_attr[k];
        sprite->line_active[k] = false;
        sprite->k = (uint8_t)((k + 1) & (sprite->slots - 1));
        sprite->romload = false;
    }
}

static inline void sprite_edge(tlb_fpga_sprite *sprite, tlb_fpga_sync sync, uint16_t ram_data, uint16_t rom_data,
                               bool reset) {
    int selected_at = sprite->sprites * CLOCKS_PER_SPRITE, shown = (sync.vpos & 1) << 8 | (sync.hpos & 255);
    sprite->rgb = sprite->scanline[shown];
    sprite->ram_busy = sync.vpos == SPRITE_LOAD_LINE && sync.hpos < selected_at + SPRITE_RELOAD_CLOCKS;
    if (reset || sync.vpos >= 256) {
        if (sprite->ram_busy)
            sprite_load(sprite, sync.hpos, ram_data);
    } else if (sync.hpos < selected_at) {
        sprite_select(sprite, sync);
    } else if (sync.hpos < selected_at + sprite->slots * CLOCKS_PER_SLOT) {
        sprite_draw(sprite, sync.vpos, rom_data);
    } else {
        sprite->i = 0;
    }
    /* The clear wins over a pixel drawn to the same place on this edge. */
    sprite->scanline[shown] = 0;
}

#endif
