/* The traces that Verilator gave for the book's own circuits. */
#include "support.h"
#include "tilebeam/consoles/fpga_board.h"

#include <string.h>

static const char *const cases[] = {"framebuffer-random", "framebuffer-edges", "framebuffer-sparse", "framebuffer-bars",
                                    "framebuffer-count",  "tile-linear",       "tile-scroll",        "tile-random",
                                    "tile-wrap",          "tile-blank",        "sprite-random",      "sprite-crowd",
                                    "sprite-wrap",        "sprite-overlap",    "sprite-zerorows"};

static uint16_t ram[TLB_FPGA_RAM_WORDS];
static union {
    uint8_t bytes[TLB_FPGA_TILE_ROM_BYTES];
    uint16_t words[TLB_FPGA_SPRITE_ROM_WORDS];
} rom;
static tlb_fpga_sample trace[TLB_FPGA_FRAME_CLOCKS];

static size_t load(const char *name, const char *file, void *to, size_t room) {
    size_t size = 0;
    const char *data = test_read(test_shared_path(test_format("vectors/fpga/%s/%s", name, file)), &size);
    require(data && size <= room, "%s/%s is missing or too large", name, file);
    memcpy(to, data, size);
    return size;
}

static void power_on(const char *name, tlb_fpga_board *board) {
    tlb_fpga_circuit circuit = name[0] == 'f' ? TLB_FPGA_FRAMEBUFFER : name[0] == 't' ? TLB_FPGA_TILE : TLB_FPGA_SPRITE;
    tlb_fpga_board_desc desc = {circuit, ram, load(name, "ram.bin", ram, sizeof ram) / 2, rom.bytes, rom.words};
    if (circuit != TLB_FPGA_FRAMEBUFFER)
        load(name, "rom.bin", &rom, sizeof rom);
    assert_int_equal(load(name, "trace.bin", trace, sizeof trace), sizeof trace);
    assert_ok(tlb_fpga_board_init(board, &desc, &test_error));
}

static void a_board_gives_every_trace(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tlb_fpga_board board;
        power_on(cases[i], &board);
        tlb_fpga_board_run(&board, NULL, 2 * TLB_FPGA_FRAME_CLOCKS);
        for (int clock = 0; clock < TLB_FPGA_FRAME_CLOCKS; clock++) {
            tlb_fpga_sample sample = tlb_fpga_board_tick(&board);
            require(sample == trace[clock], "%s: clock %d is %02x, not %02x", cases[i], clock, sample, trace[clock]);
        }
    }
}

/* One clock as a test bench would wire it. Returns rgb and ram_busy. */
static int tick_by_hand(tlb_fpga_board *parts) {
    int outputs;
    if (parts->circuit == TLB_FPGA_FRAMEBUFFER) {
        outputs = parts->framebuffer.rgb;
        uint16_t word = ram[tlb_fpga_framebuffer_ram_addr(&parts->framebuffer)];
        tlb_fpga_framebuffer_tick(&parts->framebuffer, &parts->sync, word);
    } else if (parts->circuit == TLB_FPGA_TILE) {
        uint8_t pattern = rom.bytes[tlb_fpga_tile_rom_addr(&parts->tile, &parts->sync)];
        outputs = tlb_fpga_tile_rgb(&parts->tile, &parts->sync, pattern) | parts->tile.ram_busy << 4;
        uint16_t word = ram[parts->tile.ram_addr];
        tlb_fpga_tile_tick(&parts->tile, &parts->sync, parts->ram_data);
        parts->ram_data = word;
    } else {
        outputs = parts->sprite.rgb | parts->sprite.ram_busy << 4;
        uint16_t word = ram[parts->sprite.ram_addr];
        tlb_fpga_sprite_tick(&parts->sprite, &parts->sync, parts->ram_data, rom.words[parts->sprite.rom_addr], false);
        parts->ram_data = word;
    }
    tlb_fpga_sync_tick(&parts->sync, false);
    return outputs;
}

static void circuits_wired_by_hand_give_every_trace(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tlb_fpga_board parts;
        power_on(cases[i], &parts);
        for (int clock = -2 * TLB_FPGA_FRAME_CLOCKS; clock < TLB_FPGA_FRAME_CLOCKS; clock++) {
            int sample = parts.sync.hsync << 5 | parts.sync.vsync << 6 | tlb_fpga_display_on(&parts.sync) << 7;
            sample |= tick_by_hand(&parts);
            require(clock < 0 || sample == trace[clock], "%s: clock %d is %02x", cases[i], clock, sample);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_board_gives_every_trace),
                                       cmocka_unit_test(circuits_wired_by_hand_give_every_trace)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
