/* The sprite pool: which bitmaps the video chip holds, and which are on their way. It only keeps the accounts. */
#ifndef TLB_VGA_POOL_H
#define TLB_VGA_POOL_H

#include "tilebeam/consoles/vga.h"

enum {
    /* A bitmap is safe from eviction in the frame that uses it, and in this many more. */
    TLB_VGA_HOLD_FRAMES = 3,
    TLB_VGA_POOL_PAGES = TLB_VGA_POOL_BYTES / TLB_VGA_PAGE_BYTES
};

typedef enum tlb_vga_answer {
    TLB_VGA_READY,
    TLB_VGA_NO_ORDER, /* these two wait for a later batch */
    TLB_VGA_NO_BYTES,
    TLB_VGA_NO_PAGES
} tlb_vga_answer;

typedef struct tlb_vga_slot {
    uint64_t used_in;  /* the frame of its last use */
    uint64_t used_at;  /* the same, counted in uses */
    uint64_t asked_in; /* 1 + the last frame in which it was refused */
    int32_t bytes;
    int32_t unsent; /* bytes still to travel */
    bool has_pages, waiting;
} tlb_vga_slot;

/* All zeros is an empty pool. */
typedef struct tlb_vga_pool_state {
    tlb_vga_slot slots[TLB_VGA_MAX_BITMAPS];
    uint16_t queue[TLB_VGA_MAX_BITMAPS]; /* the waiting ids, oldest first */
    int32_t queue_length, slot_count;
    uint64_t frame, uses;
    int32_t used_pages, evictable_pages;
    int32_t returning_pages[TLB_VGA_HOLD_FRAMES]; /* by the frame of their unloading */
    /* This frame's batch, and what was asked for beyond it. */
    int32_t orders, sent_bytes;
    int32_t refused_orders, refused_bytes, refused_pages;
} tlb_vga_pool_state;

tlb_vga_answer tlb_vga_pool_request(tlb_vga_pool_state *pool, int32_t id, int32_t bytes);
bool tlb_vga_pool_holds(const tlb_vga_pool_state *pool, int32_t id);
void tlb_vga_pool_unload(tlb_vga_pool_state *pool, int32_t id);
/* Starts the next frame's batch with what was left waiting. */
void tlb_vga_pool_next_frame(tlb_vga_pool_state *pool);

#endif
