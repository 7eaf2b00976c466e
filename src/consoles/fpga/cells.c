/* The background in RAM. All of it lies there, and the camera only rewrites the row table, as a program for the machine
 * would. A screen's width of blank cells lies before and after each row, for a camera that looks past an edge. */
#include "fpga_internal.h"

#include <string.h>

enum { ROW = TLB_FPGA_ROW_CELLS, ROOM = 0x7E00 };

typedef struct layout {
    int32_t start; /* of all its words */
    int32_t gap, columns, rows;
} layout;

static int64_t words_of(int64_t columns, int64_t rows, int64_t gap) {
    return gap + rows * (columns + gap);
}

tlb_status tlb_fpga_check_backgrounds(const tlb_bundle *bundle, tlb_error *err) {
    for (uint32_t i = 0; i < bundle->background_count; i++) {
        const tlb_bundle_background *background = &bundle->backgrounds[i];
        int64_t words = words_of(background->columns, background->rows, ROW);
        if (words > ROOM)
            return tlb_fail(err, TLB_ERR_LIMIT,
                            "background '%s' takes %lld words, with %d blank cells between its rows, but the fpga "
                            "console has room for %d",
                            background->name, (long long)words, ROW, ROOM);
    }
    return TLB_OK;
}

/* It takes the half of RAM that the row table leaves free. */
static layout layout_of(const tlb_fpga *fpga) {
    int32_t start = fpga->board.tile.page_base << 8 < ROOM ? 0x8000 : 0;
    return fpga->laid ? (layout){start, ROW, fpga->laid->columns, fpga->laid->rows} : (layout){start, 0, ROW, ROW};
}

static uint16_t address_of(layout at, int32_t column, int32_t row) {
    return (uint16_t)(at.start + words_of(at.columns, row, at.gap) + column);
}

tlb_status tlb_fpga_cell_address(const tlb_fpga *fpga, int32_t column, int32_t row, uint16_t *out, tlb_error *err) {
    layout at = layout_of(fpga);
    if (column < 0 || row < 0 || column >= at.columns || row >= at.rows)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "cell %ld, %ld is outside the background, which is %ldx%ld",
                        (long)column, (long)row, (long)at.columns, (long)at.rows);
    *out = address_of(at, column, row);
    return TLB_OK;
}

static void write_unless_poked(tlb_fpga *fpga, int32_t address, uint16_t word) {
    if (!(fpga->poked[address / 8] >> address % 8 & 1))
        fpga->ram[address] = word;
}

/* Returns whether any has changed. */
static bool choose_colors(tlb_fpga *fpga) {
    bool changed = false;
    for (int index = 0; index < (fpga->laid ? 256 : 1); index++) {
        tlb_color wanted = index ? tlb_palette_get(&fpga->console.shown, (uint8_t)index) : fpga->console.backdrop;
        uint8_t color = tlb_fpga_nearest(wanted, 0);
        changed |= color != fpga->colors[index];
        fpga->colors[index] = color;
    }
    return changed;
}

static void write_cells(tlb_fpga *fpga) {
    layout at = layout_of(fpga);
    const uint8_t *colors = fpga->colors;
    for (int32_t word = 0; word < words_of(at.columns, at.rows, at.gap); word++)
        write_unless_poked(fpga, at.start + word, tlb_fpga_cell(0, colors[0], colors[0]));
    if (!fpga->laid)
        return;
    tlb_fpga_looks *looks = &fpga->looks[fpga->laid - fpga->console.bundle->backgrounds];
    for (int32_t row = 0; row < at.rows; row++) {
        for (int32_t column = 0; column < at.columns; column++) {
            const tlb_fpga_look *look = tlb_fpga_look_of(*looks, fpga->laid->cells[row * at.columns + column]);
            write_unless_poked(fpga, address_of(at, column, row),
                               tlb_fpga_cell(look->character, colors[look->set_index], colors[look->clear_index]));
        }
    }
}

static void write_row_table(tlb_fpga *fpga) {
    layout at = layout_of(fpga);
    int32_t left = fpga->laid ? fpga->console.camera_x / 8 : 0, top = fpga->laid ? fpga->console.camera_y / 8 : 0;
    for (int32_t row = 0; row < ROW; row++) {
        bool seen = left > -ROW && left < at.columns && top + row >= 0 && top + row < at.rows;
        write_unless_poked(fpga, fpga->board.tile.page_base << 8 | row,
                           seen ? address_of(at, left, top + row) : (uint16_t)at.start);
    }
}

void tlb_fpga_lay_background(tlb_fpga *fpga, const tlb_bundle_background *background) {
    fpga->laid = background;
    memset(fpga->poked, 0, sizeof fpga->poked);
    choose_colors(fpga);
    write_cells(fpga);
    write_row_table(fpga);
}

void tlb_fpga_update_cells(tlb_fpga *fpga) {
    if (choose_colors(fpga))
        write_cells(fpga);
    write_row_table(fpga);
}
