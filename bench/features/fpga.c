/* The video circuits, clock by clock, against the time that the hardware takes. */
#include "feature.h"

#include "tilebeam/consoles/fpga.h"

#define AGAINST "a 20th of real time", 1e6 / 60 / 20

static uint16_t ram[TLB_FPGA_RAM_WORDS], sprite_rom[TLB_FPGA_SPRITE_ROM_WORDS];
static uint8_t tile_rom[TLB_FPGA_TILE_ROM_BYTES];
static tlb_fpga_sample trace[TLB_FPGA_FRAME_CLOCKS];

static void tick_frame(void *board) {
    for (int clock = 0; clock < TLB_FPGA_FRAME_CLOCKS; clock++)
        trace[clock] = tlb_fpga_board_tick(board);
}

static void run_frame(void *board) {
    tlb_fpga_board_run(board, trace, TLB_FPGA_FRAME_CLOCKS);
}

static void idle_cpu(void *user, bool hold, uint16_t data_in, tlb_fpga_cpu_pins *pins) {
    (void)user;
    pins->busy = hold;
    pins->address = data_in;
}

typedef struct game {
    tlb_console *console;
    int32_t sprites;
} game;

static void play_frame(void *context) {
    game *g = context;
    for (int32_t i = 0; i < g->sprites; i++)
        tlb_console_sprite(g->console, 64 + 33 + i % 8, 1 + 7 * i, 1 + 7 * i, 0);
    bench_check(tlb_console_present(g->console, &bench_error));
}

void bench_feature_fpga(const bench_run *run) {
    uint64_t random = run->seed;
    for (size_t i = 0; i < TLB_FPGA_RAM_WORDS; i++) {
        ram[i] = (uint16_t)bench_between(&random, 0, UINT16_MAX);
        sprite_rom[i % TLB_FPGA_SPRITE_ROM_WORDS] = (uint16_t)bench_between(&random, 0, UINT16_MAX);
        tile_rom[i % TLB_FPGA_TILE_ROM_BYTES] = (uint8_t)bench_between(&random, 0, UINT8_MAX);
    }
    static const char *const names[] = {"fpga framebuffer", "fpga tile", "fpga sprite", "fpga tile and sprite"};
    tlb_fpga_board board;
    tlb_fpga_board_desc desc = {.ram = ram, .tile_rom = tile_rom, .sprite_rom = sprite_rom};
    for (int circuit = TLB_FPGA_FRAMEBUFFER; circuit <= TLB_FPGA_CONSOLE; circuit++) {
        desc.circuit = (tlb_fpga_circuit)circuit;
        bench_check(tlb_fpga_board_init(&board, &desc, &bench_error));
        bench_row(run, names[circuit], "a frame, a call a clock", bench_time(tick_frame, &board), AGAINST);
        bench_row(run, names[circuit], "a frame in one call", bench_time(run_frame, &board), AGAINST);
    }
    board.cpu = idle_cpu;
    bench_row(run, names[TLB_FPGA_CONSOLE], "a frame with a CPU", bench_time(run_frame, &board), AGAINST);

    tlb_fpga *fpga;
    bench_check(tlb_fpga_create(&(tlb_fpga_desc){.console.allocator = tlb_heap_allocator()}, &fpga, &bench_error));
    game g = {tlb_fpga_console(fpga), 1};
    bench_row(run, "fpga console", "1 sprite", bench_time(play_frame, &g), AGAINST);
    g.sprites = 32;
    bench_row(run, "fpga console", "32 sprites", bench_time(play_frame, &g), AGAINST);
    tlb_console_destroy(g.console);
}
