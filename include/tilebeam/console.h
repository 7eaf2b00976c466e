/* What all five consoles do. Each console's own header has its constructor and its other calls.
 * Lua's `gfx` is these functions, under the same names. */
#ifndef TILEBEAM_CONSOLE_H
#define TILEBEAM_CONSOLE_H

#include "tilebeam/bundle.h"
#include "tilebeam/render.h"
#include "tilebeam/report.h"

TLB_BEGIN_DECLS

typedef struct tlb_console tlb_console;

/* The part of every console's desc that is the same. What it points to must outlive the console. */
typedef struct tlb_console_desc {
    tlb_allocator allocator;
    tlb_renderer *renderer;   /* optional */
    const tlb_report *report; /* optional */
} tlb_console_desc;

typedef struct tlb_console_info {
    const char *name;
    int32_t width, height;
    int32_t rate; /* frames a second */
} tlb_console_info;

/* Bitmap ids: 0..63 are the 8x8 font, 64..127 the 16x16 font, then come the bundle's regions. */
#define TLB_FIRST_REGION_ID 128
#define TLB_NO_ID (-1)

typedef struct tlb_sprite_stats {
    uint64_t used;                                 /* in the last finished frame */
    uint64_t unknown, offscreen, dropped, missing; /* since the start */
} tlb_sprite_stats;

void tlb_console_destroy(tlb_console *console);
tlb_console_info tlb_console_about(const tlb_console *console);
/* Replaces its desc's report, between frames. */
void tlb_console_set_report(tlb_console *console, const tlb_report *report);

/* Installs all of the bundle or, on an error, none. It is not copied, and must last until another replaces it. */
tlb_status tlb_console_bundle(tlb_console *console, const tlb_bundle *bundle, tlb_error *err);
/* If this bundle is the installed one, starts it again from its first palette and background, with no edits, and keeps
 * its art and the sprites of this frame. Otherwise it returns false. */
bool tlb_console_restart_bundle(tlb_console *console, const tlb_bundle *bundle);
/* The id of "group/region", or TLB_NO_ID. */
int32_t tlb_console_id(const tlb_console *console, const char *name);
tlb_status tlb_console_size(const tlb_console *console, int32_t id, int32_t *width, int32_t *height, tlb_error *err);

/* Never fails: what cannot be drawn is counted. Returns false if the id is unknown or the sprite was lost. */
bool tlb_console_sprite(tlb_console *console, int32_t id, int32_t x, int32_t y, tlb_flags flags);
/* UTF-8 text as sprites. `size` is 1 or 2. Returns false if a character was lost. */
bool tlb_console_print(tlb_console *console, int32_t x, int32_t y, const char *text, size_t length, int32_t size);
tlb_sprite_stats tlb_console_stats(const tlb_console *console);

void tlb_console_backdrop(tlb_console *console, tlb_color color);
tlb_status tlb_console_palette(tlb_console *console, const char *name, tlb_error *err);
tlb_status tlb_console_fade(tlb_console *console, const char *name, int32_t frames, tlb_error *err);
tlb_status tlb_console_color(tlb_console *console, int32_t index, tlb_color color, tlb_error *err);
tlb_status tlb_console_color_get(const tlb_console *console, int32_t index, tlb_color *out, tlb_error *err);
/* The TLB_RECOLOR flag for one of the bundle's palettes. */
tlb_status tlb_console_recolor(const tlb_console *console, const char *name, tlb_flags *out, tlb_error *err);

tlb_status tlb_console_background(tlb_console *console, const char *name, tlb_error *err);
void tlb_console_camera(tlb_console *console, int32_t x, int32_t y);
void tlb_console_camera_get(const tlb_console *console, int32_t *x, int32_t *y);

/* Ends the frame and draws it. */
tlb_status tlb_console_present(tlb_console *console, tlb_error *err);
/* The last picture presented, in TLB_RGB565 or TLB_XRGB8888. Black before the first. */
const tlb_surface *tlb_console_picture(const tlb_console *console);

TLB_END_DECLS
#endif
