/* The frame's report: which lines have more sprites than slots, and which sprites the circuit loses there. It reads the
 * sprite table, so it covers poked sprites too. */
#include "fpga_internal.h"

#include <stdio.h>

static uint16_t place_of(const tlb_fpga *fpga, int32_t entry) {
    return fpga->ram[TLB_FPGA_SPRITE_TABLE + 2 * entry];
}

static void report_loss(const tlb_fpga *fpga, int32_t entry, int32_t first, int32_t last, int32_t crowd) {
    int x = (place_of(fpga, entry) & 255) + 1, y = (place_of(fpga, entry) >> 8) + 1;
    char lines[48], what[160];
    if (first == last)
        snprintf(lines, sizeof lines, "line %d has", (int)first);
    else
        snprintf(lines, sizeof lines, "lines %d to %d have", (int)first, (int)last);
    snprintf(what, sizeof what, "%s %d sprites, and the one at %d, %d (entry %d) is lost there", lines, (int)crowd, x,
             y > TLB_FPGA_HEIGHT ? y - 256 : y, (int)entry);
    tlb_report_overrun(fpga->console.desc.report, &fpga->line_budget, crowd, fpga->entries[entry].tag, what);
}

/* A sprite's losses on neighbouring lines with equal crowds are reported as one. */
typedef struct loss {
    uint8_t first_line, crowd; /* the crowd is 0 while it is not being lost */
} loss;

void tlb_fpga_report_sprites(const tlb_fpga *fpga) {
    int32_t sprites = fpga->board.sprite.sprites, slots = fpga->board.sprite.slots, largest = 0, used = 0;
    loss losses[TLB_FPGA_MAX_SPRITES] = {0};
    for (int32_t line = 1; line <= TLB_FPGA_HEIGHT; line++) {
        int32_t crowd = 0, met = 0;
        for (int32_t entry = 0; entry < sprites && line < TLB_FPGA_HEIGHT; entry++)
            crowd += tlb_fpga_is_on_line(fpga, entry, line);
        largest = tlb_max(largest, crowd);
        for (int32_t turn = 0; turn < sprites && largest > slots; turn++) {
            int32_t entry = tlb_fpga_entry_in_turn(fpga, turn);
            /* The last to be selected take the slots of the first. */
            int32_t lost_among = tlb_fpga_is_on_line(fpga, entry, line) && met++ < crowd - slots ? crowd : 0;
            if (lost_among == losses[entry].crowd)
                continue;
            if (losses[entry].crowd)
                report_loss(fpga, entry, losses[entry].first_line, line - 1, losses[entry].crowd);
            losses[entry] = (loss){(uint8_t)line, (uint8_t)lost_among};
        }
    }
    for (int32_t entry = 0; entry < sprites; entry++)
        used += place_of(fpga, entry) >> 8 != TLB_FPGA_PARKED_Y;
    const tlb_report *report = fpga->console.desc.report;
    tlb_report_use(report, &fpga->sprite_budget, used + fpga->sprites_refused);
    tlb_report_use(report, &fpga->line_budget, largest);
    tlb_report_use(report, &fpga->bitmap_budget, fpga->bitmaps.count + fpga->bitmaps_refused);
}
