/* A simulated 320x240 SPI panel that speaks the usual three commands, scans its memory onto its glass, and notices
 * tearing. It uses nothing of Tilebeam, so it can judge the planner. */
#ifndef PANEL_H
#define PANEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PANEL_WIDTH = 320, PANEL_HEIGHT = 240 };
enum { PANEL_SET_COLUMNS = 0x2A, PANEL_SET_ROWS = 0x2B, PANEL_WRITE = 0x2C };

/* The refreshes in which some written pixels first reach the glass. They are torn if that is more than one. */
typedef struct panel_watch {
    bool has_pixels;
    int64_t first, last;
} panel_watch;

typedef struct panel {
    /* Set these, and leave the rest zero. */
    bool sideways, backward; /* it scans columns; it starts at the bottom or on the right */
    int32_t refresh_us, blank_lines;
    uint32_t bus_hz;
    void (*refreshed)(void *user, const struct panel *panel); /* optional: the glass has a whole new scan */
    void *user;

    uint16_t memory[PANEL_HEIGHT][PANEL_WIDTH], glass[PANEL_HEIGHT][PANEL_WIDTH];
    panel_watch rectangle, frame; /* zero one to start it again */
    uint64_t bytes;
    int64_t now_ps;
    int64_t lines_begun; /* blank ones too */

    uint8_t command, parameters[4];
    int32_t parameter_count, left, right, top, bottom, x, y;
} panel;

/* Lets time pass. The tearing-effect pulse comes at each multiple of refresh_us. */
void panel_wait_until(panel *panel, int64_t us);
/* Rounded up. */
int64_t panel_now_us(const panel *panel);
/* These take the time that the bus needs. */
void panel_command(panel *panel, uint8_t command);
void panel_data(panel *panel, const void *bytes, size_t count);

static inline bool panel_saw_tear(panel_watch watch) {
    return watch.first != watch.last;
}

#endif
