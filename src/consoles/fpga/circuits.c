/* The circuits one at a time, for a caller that wires them itself. */
#include "base_internal.h"
#include "edges.h"

void tlb_fpga_sync_tick(tlb_fpga_sync *sync, bool reset) {
    sync_edge(sync, reset);
}

void tlb_fpga_framebuffer_tick(tlb_fpga_framebuffer *framebuffer, const tlb_fpga_sync *sync, uint16_t ram_data) {
    framebuffer_edge(framebuffer, *sync, ram_data);
}

tlb_status tlb_fpga_tile_init(tlb_fpga_tile *tile, int32_t hload, int32_t page_base, tlb_error *err) {
    int first = -TILE_HOLD_AT, last = TLB_FPGA_LINE_CLOCKS - 1 - TILE_DONE_AT;
    if (hload < first || hload > last)
        return tlb_fail(err, TLB_ERR_LIMIT, "HLOAD is %ld, but the fetch fits a line only from %d to %d", (long)hload,
                        first, last);
    if (page_base < 0 || page_base > 255)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "the page base is %ld, but it is one byte: 0 to 255", (long)page_base);
    *tile = (tlb_fpga_tile){.hload = (uint16_t)hload, .page_base = (uint8_t)page_base};
    return TLB_OK;
}

void tlb_fpga_tile_tick(tlb_fpga_tile *tile, const tlb_fpga_sync *sync, uint16_t ram_data) {
    tile_edge(tile, *sync, ram_data);
}

tlb_status tlb_fpga_sprite_init(tlb_fpga_sprite *sprite, int32_t nb, int32_t mb, tlb_error *err) {
    if (nb < 0 || mb < 0 || nb > 24 || mb > 24)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "NB is %ld and MB is %ld, but they are numbers of bits, such as 5 and 3",
                        (long)nb, (long)mb);
    long sprites = 1L << nb, slots = 1L << mb, clocks = CLOCKS_PER_SPRITE * sprites + CLOCKS_PER_SLOT * slots;
    if (clocks >= TLB_FPGA_LINE_CLOCKS)
        return tlb_fail(err, TLB_ERR_LIMIT,
                        "NB %ld and MB %ld take 2 * %ld + 18 * %ld = %ld clocks a line, which must be under %d",
                        (long)nb, (long)mb, sprites, slots, clocks, TLB_FPGA_LINE_CLOCKS);
    *sprite = (tlb_fpga_sprite){.sprites = (uint16_t)sprites, .slots = (uint16_t)slots};
    return TLB_OK;
}

void tlb_fpga_sprite_tick(tlb_fpga_sprite *sprite, const tlb_fpga_sync *sync, uint16_t ram_data, uint16_t rom_data,
                          bool reset) {
    sprite_edge(sprite, *sync, ram_data, rom_data, reset);
}
