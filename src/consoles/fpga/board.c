/* The wires between the circuits, their memories and the CPU. */
#include "tilebeam/consoles/fpga_board.h"

#include "base_internal.h"
#include "edges.h"

#ifdef __GNUC__
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE inline
#endif

tlb_status tlb_fpga_board_init(tlb_fpga_board *board, const tlb_fpga_board_desc *desc, tlb_error *err) {
    uint32_t words = desc->ram_words ? desc->ram_words : TLB_FPGA_RAM_WORDS;
    if ((unsigned)desc->circuit > TLB_FPGA_CONSOLE)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "there is no circuit %d", (int)desc->circuit);
    if (words > TLB_FPGA_RAM_WORDS || words & (words - 1))
        return tlb_fail(err, TLB_ERR_ARGUMENT, "a RAM of %lu words is not a power of two up to %d",
                        (unsigned long)words, TLB_FPGA_RAM_WORDS);
    const char *missing = !desc->ram                                                 ? "ram"
                          : tlb_fpga_has_tiles(desc->circuit) && !desc->tile_rom     ? "tile_rom"
                          : tlb_fpga_has_sprites(desc->circuit) && !desc->sprite_rom ? "sprite_rom"
                                                                                     : NULL;
    if (missing)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "tlb_fpga_board_desc.%s is not set", missing);

    tlb_fpga_parameters parameters = desc->parameters ? *desc->parameters : tlb_fpga_default_parameters();
    *board = (tlb_fpga_board){.circuit = desc->circuit,
                              .ram = desc->ram,
                              .tile_rom = desc->tile_rom,
                              .sprite_rom = desc->sprite_rom,
                              .cpu = desc->cpu,
                              .user = desc->user,
                              .ram_mask = (uint16_t)(words - 1)};
    TLB_TRY(tlb_fpga_tile_init(&board->tile, parameters.hload, parameters.page_base, err));
    return tlb_fpga_sprite_init(&board->sprite, parameters.nb, parameters.mb, err);
}

/* The two renderers never want the bus on the same line. */
static ALWAYS_INLINE uint16_t video_address(const tlb_fpga_board *board, tlb_fpga_circuit circuit) {
    if (circuit == TLB_FPGA_FRAMEBUFFER)
        return tlb_fpga_framebuffer_ram_addr(&board->framebuffer);
    if (circuit == TLB_FPGA_SPRITE || (circuit == TLB_FPGA_CONSOLE && board->sprite.ram_busy))
        return TLB_FPGA_SPRITE_TABLE | board->sprite.ram_addr;
    return board->tile.ram_addr;
}

uint16_t tlb_fpga_board_ram_addr(const tlb_fpga_board *board) {
    bool cpu_has_bus = board->cpu && !board->pins.busy;
    return (cpu_has_bus ? board->pins.address : video_address(board, board->circuit)) & board->ram_mask;
}

/* The edge of the RAM and the CPU. `video_word` is at the video's address. A write reads the word that it replaces. */
static void shared_bus_edge(tlb_fpga_board *board, bool hold, uint16_t video_word) {
    uint16_t data_in = board->ram_data;
    if (board->pins.busy) {
        board->ram_data = video_word;
        board->lost_clocks++;
    } else {
        uint16_t *word = &board->ram[board->pins.address & board->ram_mask];
        board->ram_data = *word;
        if (board->pins.write)
            *word = board->pins.data_out;
    }
    board->waited = hold && !board->pins.busy ? board->waited + 1 : 0;
    board->late_clocks += board->waited > TLB_FPGA_HOLD_CLOCKS;
    board->cpu(board->user, hold, data_in, &board->pins);
}

/* `circuit` is a constant at each call, so each board compiles to its own loop. */
static ALWAYS_INLINE tlb_fpga_sample clock_once(tlb_fpga_board *board, tlb_fpga_circuit circuit) {
    tlb_fpga_sync sync = board->sync;
    uint16_t word = board->ram[video_address(board, circuit) & board->ram_mask];
    uint8_t rgb = 0;
    bool hold = false;
    if (circuit == TLB_FPGA_FRAMEBUFFER) {
        rgb = board->framebuffer.rgb;
        framebuffer_edge(&board->framebuffer, sync, word);
    }
    if (tlb_fpga_has_tiles(circuit)) {
        rgb = tlb_fpga_tile_rgb(&board->tile, &sync, board->tile_rom[tlb_fpga_tile_rom_addr(&board->tile, &sync)]);
        hold = board->tile.ram_busy;
        tile_edge(&board->tile, sync, board->ram_data);
    }
    if (tlb_fpga_has_sprites(circuit)) {
        rgb = board->sprite.rgb ? board->sprite.rgb : rgb;
        hold |= board->sprite.ram_busy;
        sprite_edge(&board->sprite, sync, board->ram_data, board->sprite_rom[board->sprite.rom_addr], false);
    }
    if (board->cpu)
        shared_bus_edge(board, hold, word);
    else
        board->ram_data = word;
    sync_edge(&board->sync, false);
    return (tlb_fpga_sample)(rgb | hold * TLB_FPGA_RAM_BUSY | sync.hsync * TLB_FPGA_HSYNC |
                             sync.vsync * TLB_FPGA_VSYNC | tlb_fpga_display_on(&sync) * TLB_FPGA_DISPLAY_ON);
}

static ALWAYS_INLINE void run_as(tlb_fpga_board *board, tlb_fpga_circuit circuit, tlb_fpga_sample *trace,
                                 size_t clocks) {
    for (size_t i = 0; i < clocks; i++) {
        tlb_fpga_sample sample = clock_once(board, circuit);
        if (trace)
            trace[i] = sample;
    }
}

static ALWAYS_INLINE void run(tlb_fpga_board *board, tlb_fpga_sample *trace, size_t clocks) {
    if (board->circuit == TLB_FPGA_FRAMEBUFFER)
        run_as(board, TLB_FPGA_FRAMEBUFFER, trace, clocks);
    else if (board->circuit == TLB_FPGA_TILE)
        run_as(board, TLB_FPGA_TILE, trace, clocks);
    else if (board->circuit == TLB_FPGA_SPRITE)
        run_as(board, TLB_FPGA_SPRITE, trace, clocks);
    else
        run_as(board, TLB_FPGA_CONSOLE, trace, clocks);
}

void tlb_fpga_board_run(tlb_fpga_board *board, tlb_fpga_sample *trace, size_t clocks) {
    run(board, trace, clocks);
}

tlb_fpga_sample tlb_fpga_board_tick(tlb_fpga_board *board) {
    tlb_fpga_sample sample;
    run(board, &sample, 1);
    return sample;
}
