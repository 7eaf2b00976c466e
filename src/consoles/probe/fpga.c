/* fpga's circuits make their own pixels, so the probe reads the memories that they read. */
#include "fpga/fpga_internal.h"
#include "probe_internal.h"

static void add_cell(tlb_probe *probe, const tlb_fpga *fpga) {
    uint16_t address = (uint16_t)(fpga->ram[fpga->board.tile.page_base << 8 | probe->y / 8] + probe->x / 8);
    uint16_t word = fpga->ram[address];
    int is_set = fpga->characters.bytes[(word & 255) << 3 | (probe->y & 7)] >> (~probe->x & 7) & 1;
    tlb_probe_step step = tlb_probe_step_on("background", 0);
    step.color = tlb_fpga_color(word >> (is_set ? 8 : 12) & 15);

    const tlb_bundle_background *laid = fpga->laid;
    int32_t column = fpga->console.camera_x / 8 + probe->x / 8, row = fpga->console.camera_y / 8 + probe->y / 8;
    if (fpga->poked[address / 8] >> address % 8 & 1) {
        TLB_APPEND(step.what, "the word 0x%04X, poked at 0x%04X", word, address);
    } else if (laid && column >= 0 && row >= 0 && column < laid->columns && row < laid->rows) {
        tlb_cell cell = laid->cells[row * laid->columns + column];
        const tlb_fpga_look *look = tlb_fpga_look_of(fpga->looks[laid - fpga->console.bundle->backgrounds], cell);
        TLB_APPEND(step.what, "tile %ld in cell %ld,%ld", (long)tlb_fpga_tile_of(cell), (long)column, (long)row);
        step.art = laid->tileset.pixels;
        step.index = is_set ? look->set_index : look->clear_index;
    } else {
        step = (tlb_probe_step){"backdrop", .index = -1, .tag = fpga->console.backdrop_tag, .color = step.color};
    }
    tlb_probe_add_step(probe, &step);
}

/* Art has an entry for each of its colours. */
static void add_entry(tlb_probe *probe, const tlb_fpga *fpga, int32_t entry, bool has_slot) {
    const uint16_t *words = &fpga->ram[TLB_FPGA_SPRITE_TABLE + 2 * entry];
    int32_t across = probe->x - 1 - (words[0] & 255), down = (probe->y - 1 - (words[0] >> 8)) & 255;
    if (across < 0 || across >= TLB_FPGA_BITMAP_SIDE)
        return;
    const tlb_fpga_entry *known = &fpga->entries[entry];
    tlb_probe_step step = tlb_probe_step_on("sprites", known->tag);
    if (known->listed)
        tlb_probe_name_sprite(probe, &step, tlb_console_bitmap(&fpga->console, known->id), NULL);
    TLB_APPEND(step.what, "%s entry %ld at %ld,%ld", known->listed ? "," : "poked", (long)entry,
               (long)probe->x - across, (long)probe->y - down);
    bool is_set = fpga->bitmaps.words[(words[1] >> 4 & 15) * TLB_FPGA_BITMAP_STRIDE + down] >> across & 1;
    step.index = known->listed && is_set ? known->index : -1;
    step.absent = !is_set ? TLB_PROBE_HOLE : has_slot ? NULL : "the line has more sprites than slots";
    step.color = probe->result.steps[step.absent ? probe->result.count - 1 : 0].color;
    if (is_set && !has_slot) {
        tlb_probe_add_loss(&probe->result.here, &step);
    } else if (tlb_probe_make_way(probe, &step)) {
        if (is_set && words[1] & 15) {
            step.color = tlb_fpga_color(words[1] & 15);
            tlb_probe_hide_steps(probe, &step, false);
        } else if (is_set) {
            tlb_probe_hide_steps(probe, &step, true);
            step.absent = "its colour is 0, which shows the background";
        }
        tlb_probe_add_step(probe, &step);
    }
}

void tlb_probe_fpga(tlb_probe *probe) {
    const tlb_fpga *fpga = (const tlb_fpga *)probe->console;
    add_cell(probe, fpga);
    int32_t met[TLB_FPGA_MAX_SPRITES], crowd = 0, slots = fpga->board.sprite.slots;
    for (int32_t turn = 0; turn < fpga->board.sprite.sprites; turn++)
        if (tlb_fpga_is_on_line(fpga, tlb_fpga_entry_in_turn(fpga, turn), probe->y))
            met[crowd++] = tlb_fpga_entry_in_turn(fpga, turn);
    /* Slots are drawn in their order, and the last to take one keeps it. */
    for (int32_t slot = 0; slot < slots; slot++)
        for (int32_t i = slot; i < crowd; i += slots)
            add_entry(probe, fpga, met[i], i + slots >= crowd);

    tlb_probe_step step = tlb_probe_step_on("circuit", 0);
    TLB_APPEND(step.what, "%s", probe->y ? "what its registers held" : "no sprite can show on line 0");
    tlb_probe_settle(probe, step);
}
