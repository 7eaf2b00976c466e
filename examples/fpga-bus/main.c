/* A CPU that fills all of RAM while the tile and sprite renderers borrow its bus. It is the book's program:
 *
 *     start:  mov ax,cx
 *             mov bx,#0
 *     loop:   mov [bx],ax
 *             inc ax
 *             inc bx
 *             bnz loop
 *             inc cx
 *             reset
 *
 * Here every instruction takes five clocks, the longest that the video can wait. */
#include <inttypes.h>
#include <stdio.h>
#include <tilebeam/consoles/fpga_board.h>

typedef enum instruction { LOAD_AX, CLEAR_BX, STORE, NEXT_AX, NEXT_BX, BRANCH, NEXT_CX, RESET } instruction;

typedef struct cpu {
    instruction next;
    int clock; /* within the instruction */
    uint16_t ax, bx, cx;
} cpu;

static void execute(cpu *c, tlb_fpga_cpu_pins *pins) {
    switch (c->next++) {
    case LOAD_AX:
        c->ax = c->cx;
        break;
    case CLEAR_BX:
        c->bx = 0;
        break;
    case STORE:
        *pins = (tlb_fpga_cpu_pins){.address = c->bx, .data_out = c->ax, .write = true};
        break;
    case NEXT_AX:
        c->ax++;
        break;
    case NEXT_BX:
        c->bx++;
        break;
    case BRANCH:
        c->next = c->bx ? STORE : NEXT_CX;
        break;
    case NEXT_CX:
        c->cx++;
        break;
    case RESET:
        c->next = LOAD_AX;
        break;
    }
}

static void cpu_tick(void *user, bool hold, uint16_t data_in, tlb_fpga_cpu_pins *pins) {
    (void)data_in; /* this program never reads */
    cpu *c = user;
    pins->write = false;
    /* It looks at `hold` only between instructions. */
    pins->busy = hold && c->clock == 0;
    if (!pins->busy && ++c->clock == TLB_FPGA_HOLD_CLOCKS) {
        c->clock = 0;
        execute(c, pins);
    }
}

static uint16_t ram[TLB_FPGA_RAM_WORDS];
static const uint8_t tile_rom[TLB_FPGA_TILE_ROM_BYTES];
static const uint16_t sprite_rom[TLB_FPGA_SPRITE_ROM_WORDS];

static bool fill(const char *name, tlb_fpga_circuit circuit) {
    cpu c = {.cx = (uint16_t)circuit}; /* so that each fill writes other words than the last */
    tlb_fpga_board_desc desc = {circuit, ram, 0, tile_rom, sprite_rom, .cpu = cpu_tick, .user = &c};
    tlb_fpga_board board;
    tlb_error err;
    if (tlb_fpga_board_init(&board, &desc, &err)) {
        fprintf(stderr, "%s\n", err.message);
        return false;
    }
    uint64_t clocks = 0;
    for (; c.next != RESET; clocks++)
        tlb_fpga_board_tick(&board);
    printf("%-12s %9" PRIu64 " %9" PRIu64 " %6.2f%%\n", name, clocks, board.lost_clocks,
           100.0 * (double)board.lost_clocks / (double)clocks);

    bool right = board.late_clocks == 0;
    for (uint32_t address = 0; address < TLB_FPGA_RAM_WORDS; address++)
        right &= ram[address] == (uint16_t)(address + circuit);
    return right;
}

int main(void) {
    printf("One fill of 65536 words\n%-12s %9s %9s\n", "circuit", "clocks", "lost");
    return !(fill("framebuffer", TLB_FPGA_FRAMEBUFFER) && fill("tile", TLB_FPGA_TILE) &&
             fill("sprite", TLB_FPGA_SPRITE) && fill("console", TLB_FPGA_CONSOLE));
}
