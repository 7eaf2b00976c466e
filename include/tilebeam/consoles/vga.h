/* The `vga` console: 640x480 in RGB565, a scrolling world of 8x8 tiles, and 256 sprites from a pool of 320 KiB.
 * These are its own calls; console.h has the rest, and docs/vga.md the rules. */
#ifndef TILEBEAM_CONSOLES_VGA_H
#define TILEBEAM_CONSOLES_VGA_H

#include "tilebeam/console.h"

TLB_BEGIN_DECLS

enum {
    TLB_VGA_WIDTH = 640,
    TLB_VGA_HEIGHT = 480,
    TLB_VGA_MAX_SPRITES = 256, /* in a frame */

    /* What a bundle may hold. */
    TLB_VGA_MAX_BITMAPS = 1024, /* the 128 glyphs included */
    TLB_VGA_MAX_PALETTES = 12,
    TLB_VGA_MAX_BACKGROUNDS = 16,
    TLB_VGA_MAX_ART_BYTES = 2 * 1024 * 1024,

    TLB_VGA_POOL_BYTES = 320 * 1024,
    TLB_VGA_PAGE_BYTES = 64,
    TLB_VGA_BATCH_ORDERS = 16, /* loads in a frame */
    TLB_VGA_BATCH_BYTES = 96 * 1024,

    TLB_VGA_WINDOW_COLUMNS = 128,
    TLB_VGA_WINDOW_ROWS = 64,
    TLB_VGA_CHANNEL_BYTES = 624, /* of tile writes in a frame */
    TLB_VGA_FIFO_BYTES = 24 * 1024
};

/* What a sprite's pixel of colour S does over the background's colour B. */
typedef enum tlb_effect {
    TLB_EFFECT_TRANSPARENT, /* B */
    TLB_EFFECT_OPAQUE,      /* S */
    TLB_EFFECT_TRANSLUCENT, /* (S + B) >> 1 */
    TLB_EFFECT_ADDITIVE,    /* S + B, saturated */
    TLB_EFFECT_SHADOW,      /* B >> 1 */
    TLB_EFFECT_BEHIND,      /* S where the background is a hole, else B */
    TLB_EFFECT_COUNT
} tlb_effect;

typedef struct tlb_vga tlb_vga;

/* tlb_console_destroy ends it. */
tlb_status tlb_vga_create(const tlb_console_desc *desc, tlb_vga **out, tlb_error *err);
tlb_console *tlb_vga_console(tlb_vga *vga);
/* NULL if it is another console. */
tlb_vga *tlb_vga_of(tlb_console *console);

/* Whether the console would take the bundle. tlb_console_bundle asks this first. */
tlb_status tlb_vga_check_bundle(const tlb_bundle *bundle, tlb_error *err);

/* Sets the effect of an index, 1..255, of the active palette. */
tlb_status tlb_vga_effect(tlb_vga *vga, int32_t index, tlb_effect effect, tlb_error *err);
/* Line y of the background's holes takes index first + y * count / 480. A count of 0 brings back the backdrop. */
tlb_status tlb_vga_sky(tlb_vga *vga, int32_t first, int32_t count, tlb_error *err);

typedef struct tlb_vga_pool_use {
    int32_t used, total; /* bytes */
    int32_t resident;    /* bitmaps */
} tlb_vga_pool_use;

/* True if the bitmap is in the pool or goes with this frame's batch. False if it must wait, or cannot fit. */
bool tlb_vga_load(tlb_vga *vga, int32_t id);
/* Its pages come back three frames later. True if it was resident. */
bool tlb_vga_unload(tlb_vga *vga, int32_t id);
bool tlb_vga_resident(const tlb_vga *vga, int32_t id);
tlb_vga_pool_use tlb_vga_pool(const tlb_vga *vga);

/* On, the window of 128x64 tiles is the world, and wraps. Off, it is loaded again from the background. */
void tlb_vga_bg_local(tlb_vga *vga, bool on);

/* These queue writes to the window, at tiles counted modulo 128x64. An entry is as bundle.h describes it.
 * A call that fails queues nothing: TLB_ERR_ARGUMENT for reserved bits, TLB_ERR_LIMIT if the FIFO has no room. */
tlb_status tlb_vga_tile(tlb_vga *vga, int32_t x, int32_t y, uint16_t entry, tlb_error *err);
tlb_status tlb_vga_tiles(tlb_vga *vga, int32_t x, int32_t y, const uint16_t *entries, size_t count, tlb_error *err);
tlb_status tlb_vga_fill(tlb_vga *vga, tlb_rect area, uint16_t entry, tlb_error *err);
/* UTF-8 in the system font. A character of size 1 is one tile, and one of size 2 is two by two. */
tlb_status tlb_vga_text(tlb_vga *vga, int32_t x, int32_t y, const char *text, size_t length, int32_t size,
                        tlb_error *err);

TLB_END_DECLS
#endif
