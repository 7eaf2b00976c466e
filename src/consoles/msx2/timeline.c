/* A chart over the picture. Time runs across it, from this frame's start_line to the next; down is still the screen's
 * line. So the beam is a slope, a copy is a box over its unit's lines, and they touch where they meet. */
#include "../common/font.h"
#include "msx2_internal.h"

#include <stdio.h>
#include <string.h>

#define BLANK_COLOR TLB_RGB(36, 36, 73)
#define IDLE_COLOR TLB_RGB(0, 109, 73)
#define BEAM_COLOR TLB_RGB(255, 255, 109)
#define MET_COLOR TLB_RGB(255, 36, 36)

static void fill(const tlb_msx2 *msx, tlb_rect area, tlb_color color) {
    TLB_SHORT_LIST(list);
    tlb_list_fill(&list, area, color, TLB_BLEND_NONE);
    tlb_msx2_paint(msx, &msx->console.picture, 0, area, &list);
}

static void label(const tlb_msx2 *msx, int32_t x, int32_t y, const char *text) {
    const tlb_palette *const palettes[] = {NULL, &msx->label_colors};
    for (size_t at = 0, length = strlen(text); at < length; x += 8) {
        TLB_SHORT_LIST(list);
        list.palettes = palettes;
        list.palette_count = 2;
        int32_t glyph = tlb_font_next_glyph(text, length, &at);
        tlb_list_blit(&list, tlb_console_bitmap(&msx->console, glyph), x, y, TLB_RECOLOR(1));
        tlb_msx2_paint(msx, &msx->console.picture, 0, tlb_msx2_screen(msx), &list);
    }
}

static int32_t x_of(const tlb_msx2 *msx, int64_t time) {
    int64_t since = time - tlb_msx2_time(msx, msx->desc.start_line);
    return (int32_t)tlb_clamp(since * TLB_MSX2_WIDTH / (msx->vdp.frame_lines * TLB_LINE_CLOCKS), 0, TLB_MSX2_WIDTH);
}

static tlb_rect box_of(const tlb_msx2 *msx, int64_t start, int64_t end, int32_t top, int32_t lines) {
    return (tlb_rect){x_of(msx, start), top, x_of(msx, end) - x_of(msx, start), lines};
}

static bool is_shown(const tlb_msx2 *msx, const tlb_vdp_command *command) {
    return command->page == TLB_SHOWN_PAGE && msx->desc.redraw != TLB_MSX2_FLIP;
}

static void draw_commands(const tlb_msx2 *msx) {
    static const tlb_color colors[] = {[TLB_VDP_RESTORE] = TLB_RGB(73, 146, 255),
                                       [TLB_VDP_DRAW] = TLB_RGB(219, 109, 0),
                                       [TLB_VDP_SHOW] = TLB_RGB(182, 73, 219),
                                       [TLB_VDP_FLIP] = 0};
    for (size_t i = 0; i < msx->queue_count; i++) {
        const tlb_vdp_command *command = &msx->queue[i];
        tlb_rect box = box_of(msx, command->start, command->end, command->clip.y, command->clip.height);
        fill(msx, box, is_shown(msx, command) ? colors[command->step] : colors[command->step] & 0x80FFFFFF);
        char number[12];
        if (command->step == TLB_VDP_DRAW && box.height >= 8 &&
            box.width >= 8 * snprintf(number, sizeof number, "%d", (int)command->unit + 1) + 2)
            label(msx, box.x + 2, box.y + (box.height - 8) / 2, number);
    }
}

static void draw_beam(const tlb_msx2 *msx) {
    const tlb_vdp_command *command = msx->queue;
    size_t left = msx->queue_count;
    for (int32_t line = msx->desc.start_line; line < msx->desc.start_line + msx->vdp.frame_lines; line++) {
        int64_t time = tlb_msx2_time(msx, line);
        int32_t x = x_of(msx, time), y = line % msx->vdp.frame_lines;
        for (; left && command->end <= time; left--)
            command++;
        bool met = left && command->start <= time && is_shown(msx, command) && y >= command->clip.y &&
                   y < command->clip.y + command->clip.height;
        fill(msx, met ? (tlb_rect){x - 2, y, 5, 1} : (tlb_rect){x, y, 1, 1}, met ? MET_COLOR : BEAM_COLOR);
    }
}

void tlb_msx2_draw_timeline(tlb_msx2 *msx) {
    const int32_t lines = msx->desc.lines, frame_lines = msx->vdp.frame_lines;
    tlb_palette_set(&msx->label_colors, TLB_MSX2_COLORS - 1, TLB_RGB(255, 255, 255));
    fill(msx, tlb_msx2_screen(msx), TLB_RGBA(0, 0, 0, 184));
    for (int32_t top = 0; top <= frame_lines; top += frame_lines)
        fill(msx, box_of(msx, tlb_msx2_time(msx, top + lines), tlb_msx2_time(msx, top + frame_lines), 0, lines),
             BLANK_COLOR);
    int64_t logic = tlb_msx2_time(msx, msx->desc.logic_line), idle = tlb_msx2_idle(msx);
    fill(msx, box_of(msx, logic - idle, logic, 0, lines), IDLE_COLOR & 0x70FFFFFF);
    fill(msx, (tlb_rect){x_of(msx, logic), 0, 1, lines}, IDLE_COLOR);
    draw_commands(msx);
    draw_beam(msx);

    char text[96];
    snprintf(text, sizeof text, "VDP %ld IDLE %d%% FLICK %d LATE %d",
             (long)((msx->figures.vdp_clocks + TLB_LINE_CLOCKS / 2) / TLB_LINE_CLOCKS),
             (int)((idle * 100 / frame_lines + TLB_LINE_CLOCKS / 2) / TLB_LINE_CLOCKS),
             (int)msx->figures.flickers.count, (int)msx->figures.deferred.count);
    fill(msx, (tlb_rect){0, 0, TLB_MSX2_WIDTH, 10}, TLB_RGBA(0, 0, 0, 200));
    label(msx, 1, 1, text);
}
