#include "driver.h"

#include <string.h>

tlb_lcd_desc driver_desc(const panel *panel, tlb_allocator allocator) {
    static const tlb_scan scans[2][2] = {{TLB_SCAN_DOWN, TLB_SCAN_UP}, {TLB_SCAN_RIGHT, TLB_SCAN_LEFT}};
    return (tlb_lcd_desc){.width = PANEL_WIDTH,
                          .height = PANEL_HEIGHT,
                          .panel = {.scan = scans[panel->sideways][panel->backward],
                                    .refresh_us = panel->refresh_us,
                                    .blank_lines = panel->blank_lines,
                                    .bus_hz = panel->bus_hz},
                          .strip_pixels = STRIP_PIXELS,
                          .big_endian = true,
                          .allocator = allocator};
}

static void set_range(panel *panel, uint8_t command, int32_t first, int32_t count) {
    int32_t last = first + count - 1;
    panel_command(panel, command);
    panel_data(panel, (uint8_t[]){(uint8_t)(first >> 8), (uint8_t)first, (uint8_t)(last >> 8), (uint8_t)last}, 4);
}

static void send(panel *panel, tlb_rect area, const uint16_t *pixels) {
    set_range(panel, PANEL_SET_COLUMNS, area.x, area.width);
    set_range(panel, PANEL_SET_ROWS, area.y, area.height);
    panel_command(panel, PANEL_WRITE);
    panel_data(panel, pixels, (size_t)area.width * (size_t)area.height * 2);
}

/* Holds what the plan promised against what the panel saw. A real driver has no need of it. */
static void judge(panel *panel, const tlb_strip *strip, frame_result *result) {
    if (strip->area.y + strip->area.height == strip->rect.y + strip->rect.height) {
        result->torn_rects += panel_saw_tear(panel->rectangle);
        result->broken_promises += strip->tear_free && panel_saw_tear(panel->rectangle);
        panel->rectangle = (panel_watch){0};
    }
    if (strip->last) {
        result->broken_promises += result->plan.promise == TLB_LCD_CLEAN && panel_saw_tear(panel->frame);
        panel->frame = (panel_watch){0};
    }
}

tlb_status driver_show(panel *panel, tlb_lcd *lcd, const tlb_list *list, bool waits, frame_result *result,
                       tlb_error *err) {
    static uint16_t pixels[STRIP_PIXELS];
    memset(result, 0, sizeof *result);
    tlb_status status = tlb_lcd_find(lcd, list, err);
    int64_t now_us = panel_now_us(panel), pulse_us = now_us - now_us % panel->refresh_us;
    result->plan = tlb_lcd_begin(lcd, (uint32_t)(now_us - pulse_us));
    for (tlb_strip strip; tlb_lcd_next(lcd, pixels, &strip);) {
        if (waits)
            panel_wait_until(panel, pulse_us + strip.start_us);
        send(panel, strip.area, pixels);
        judge(panel, &strip, result);
    }
    return status;
}
