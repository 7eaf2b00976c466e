/* The slow channel to the window. Writes wait in a FIFO as runs, and each frame carries as many whole runs as fit. */
#include "vga_internal.h"

enum {
    COLUMNS = TLB_VGA_WINDOW_COLUMNS,
    ROWS = TLB_VGA_WINDOW_ROWS,
    FIFO_WORDS = TLB_VGA_FIFO_BYTES / 2,
    HEADER_WORDS = 2,
    MAX_RUN = 128
};

static const tlb_budget channel_budget = {"tile_bytes", TLB_VGA_CHANNEL_BYTES, 0},
                        fifo_budget = {"tile_fifo_bytes", TLB_VGA_FIFO_BYTES, 0};

static void push(tlb_vga_channel *channel, uint32_t word) {
    channel->words[(channel->first + channel->count++) % FIFO_WORDS] = (uint16_t)word;
}

static uint32_t peek(const tlb_vga_channel *channel, int32_t offset) {
    return channel->words[(channel->first + offset) % FIFO_WORDS];
}

/* One row of a call. It starts a run whenever the last is full. */
typedef struct row_writer {
    tlb_vga_channel *channel;
    uint32_t place;
    size_t width, written;
} row_writer;

static row_writer start_row(tlb_vga *vga, int32_t x, int64_t y, size_t width) {
    return (row_writer){&vga->channel, (uint32_t)(tlb_floor_mod(y, ROWS) * COLUMNS + tlb_floor_mod(x, COLUMNS)), width,
                        0};
}

static void write_entry(row_writer *row, uint32_t entry) {
    if (row->written % MAX_RUN == 0) {
        size_t rest = row->width - row->written;
        /* A full run goes once round the window, so the next starts at the same place. */
        push(row->channel, row->place);
        push(row->channel, rest < MAX_RUN ? (uint32_t)rest : MAX_RUN);
    }
    push(row->channel, entry);
    row->written++;
}

static tlb_status check_room(const tlb_vga *vga, size_t width, int32_t rows, tlb_error *err) {
    /* Far past any room there could be, and the product stays in range. */
    int64_t tiles = width < (1u << 28) ? (int64_t)width : 1 << 28;
    int64_t words = (tiles + (tiles + MAX_RUN - 1) / MAX_RUN * HEADER_WORDS) * rows;
    int64_t bytes = 2 * (vga->channel.count + words);
    if (bytes <= TLB_VGA_FIFO_BYTES)
        return TLB_OK;
    const tlb_report *report = vga->console.desc.report;
    tlb_report_overrun(report, &fifo_budget, bytes, tlb_report_here(report),
                       "a write to the tiles was refused: the FIFO is full");
    return tlb_fail(err, TLB_ERR_LIMIT, "the tile FIFO would hold %lld bytes, over its %d", (long long)bytes,
                    TLB_VGA_FIFO_BYTES);
}

static tlb_status check_entry(uint16_t entry, tlb_error *err) {
    if (entry > TLB_MAX_ENTRY)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "tile entry 0x%04X sets reserved bits (12 to 15)", (unsigned)entry);
    return TLB_OK;
}

tlb_status tlb_vga_tile(tlb_vga *vga, int32_t x, int32_t y, uint16_t entry, tlb_error *err) {
    return tlb_vga_tiles(vga, x, y, &entry, 1, err);
}

tlb_status tlb_vga_tiles(tlb_vga *vga, int32_t x, int32_t y, const uint16_t *entries, size_t count, tlb_error *err) {
    for (size_t i = 0; i < count; i++)
        TLB_TRY(check_entry(entries[i], err));
    TLB_TRY(check_room(vga, count, 1, err));
    row_writer row = start_row(vga, x, y, count);
    for (size_t i = 0; i < count; i++)
        write_entry(&row, entries[i]);
    return TLB_OK;
}

tlb_status tlb_vga_fill(tlb_vga *vga, tlb_rect area, uint16_t entry, tlb_error *err) {
    TLB_TRY(check_entry(entry, err));
    if (tlb_rect_is_empty(area))
        return TLB_OK;
    TLB_TRY(check_room(vga, (size_t)area.width, area.height, err));
    for (int32_t down = 0; down < area.height; down++) {
        row_writer row = start_row(vga, area.x, (int64_t)area.y + down, (size_t)area.width);
        for (int32_t across = 0; across < area.width; across++)
            write_entry(&row, entry);
    }
    return TLB_OK;
}

tlb_status tlb_vga_text(tlb_vga *vga, int32_t x, int32_t y, const char *text, size_t length, int32_t size,
                        tlb_error *err) {
    if (size != 1 && size != 2)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "text size %ld is not 1 or 2", (long)size);
    size_t width = 0;
    for (size_t at = 0; at < length; width += (size_t)size)
        tlb_font_next_glyph(text, length, &at);
    TLB_TRY(check_room(vga, width, size, err));
    for (int32_t down = 0; down < size; down++) {
        row_writer row = start_row(vga, x, (int64_t)y + down, width);
        for (size_t at = 0; at < length;) {
            int32_t glyph = tlb_font_next_glyph(text, length, &at);
            int32_t first = size == 1 ? TLB_TILE_FONT8 + glyph : TLB_TILE_FONT16 + 4 * glyph + 2 * down;
            for (int32_t across = 0; across < size; across++)
                write_entry(&row, (uint32_t)(first + across));
        }
    }
    return TLB_OK;
}

void tlb_vga_send_runs(tlb_vga *vga) {
    tlb_vga_channel *channel = &vga->channel;
    int32_t queued = channel->count, sent = 0;
    while (channel->count) {
        uint32_t place = peek(channel, 0);
        int32_t tiles = (int32_t)peek(channel, 1), words = HEADER_WORDS + tiles;
        if (2 * (sent + words) > TLB_VGA_CHANNEL_BYTES)
            break;
        tlb_cell *row = vga->window.cells[place / COLUMNS];
        for (int32_t i = 0; i < tiles; i++)
            row[(place + (uint32_t)i) % COLUMNS] = tlb_vga_window_cell(tlb_entry_cell(peek(channel, HEADER_WORDS + i)));
        channel->first = (channel->first + words) % FIFO_WORDS;
        channel->count -= words;
        sent += words;
    }
    tlb_report_use(vga->console.desc.report, &channel_budget, 2 * sent);
    tlb_report_use(vga->console.desc.report, &fifo_budget, 2 * queued);
}
