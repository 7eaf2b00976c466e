#include "panel.h"

#define PS_IN_US 1000000

static int32_t picture_lines(const panel *panel) {
    return panel->sideways ? PANEL_WIDTH : PANEL_HEIGHT;
}

static int32_t all_lines(const panel *panel) {
    return picture_lines(panel) + panel->blank_lines;
}

static void scan_line(panel *panel, int32_t line) {
    int32_t at = panel->backward ? picture_lines(panel) - 1 - line : line;
    for (int32_t y = 0; panel->sideways && y < PANEL_HEIGHT; y++)
        panel->glass[y][at] = panel->memory[y][at];
    for (int32_t x = 0; !panel->sideways && x < PANEL_WIDTH; x++)
        panel->glass[at][x] = panel->memory[at][x];
    if (line == picture_lines(panel) - 1 && panel->refreshed)
        panel->refreshed(panel->user, panel);
}

static void pass_time(panel *panel, int64_t ps) {
    const int64_t period = (int64_t)panel->refresh_us * PS_IN_US, lines = all_lines(panel);
    panel->now_ps += ps;
    for (;; panel->lines_begun++) {
        int64_t line = panel->lines_begun % lines;
        if (panel->lines_begun / lines * period + line * period / lines > panel->now_ps)
            return;
        if (line >= panel->blank_lines)
            scan_line(panel, (int32_t)line - panel->blank_lines);
    }
}

void panel_wait_until(panel *panel, int64_t us) {
    if (us * PS_IN_US > panel->now_ps)
        pass_time(panel, us * PS_IN_US - panel->now_ps);
}

int64_t panel_now_us(const panel *panel) {
    return (panel->now_ps + PS_IN_US - 1) / PS_IN_US;
}

static void take_byte(panel *panel) {
    panel->bytes++;
    pass_time(panel, 8 * (int64_t)PS_IN_US * 1000000 / panel->bus_hz);
}

static void note(panel_watch *watch, int64_t first, int64_t last) {
    watch->first = watch->has_pixels && watch->first < first ? watch->first : first;
    watch->last = watch->has_pixels && watch->last > last ? watch->last : last;
    watch->has_pixels = true;
}

static void write_pixel(panel *panel, uint16_t pixel) {
    if (panel->x >= PANEL_WIDTH || panel->y >= PANEL_HEIGHT)
        return;
    panel->memory[panel->y][panel->x] = pixel;
    int32_t line = panel->sideways ? panel->x : panel->y;
    line = panel->blank_lines + (panel->backward ? picture_lines(panel) - 1 - line : line);
    int64_t refresh = (panel->lines_begun - 1) / all_lines(panel), beam = (panel->lines_begun - 1) % all_lines(panel);
    /* On the very line that is being read, the pixel could go either way. */
    note(&panel->rectangle, refresh + (beam > line), refresh + (beam >= line));
    note(&panel->frame, refresh + (beam > line), refresh + (beam >= line));
    if (++panel->x > panel->right) {
        panel->x = panel->left;
        panel->y = panel->y == panel->bottom ? panel->top : panel->y + 1;
    }
}

void panel_command(panel *panel, uint8_t command) {
    take_byte(panel);
    panel->command = command;
    panel->parameter_count = 0;
    panel->x = panel->left;
    panel->y = panel->top;
}

void panel_data(panel *panel, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        take_byte(panel);
        const uint8_t *got = panel->parameters;
        panel->parameters[panel->parameter_count++] = ((const uint8_t *)bytes)[i];
        if (panel->parameter_count < (panel->command == PANEL_WRITE ? 2 : 4))
            continue;
        int32_t first = got[0] << 8 | got[1], second = got[2] << 8 | got[3];
        panel->parameter_count = 0;
        if (panel->command == PANEL_WRITE)
            write_pixel(panel, (uint16_t)first);
        else if (panel->command == PANEL_SET_COLUMNS)
            panel->left = first, panel->right = second;
        else if (panel->command == PANEL_SET_ROWS)
            panel->top = first, panel->bottom = second;
    }
}
