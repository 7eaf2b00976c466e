#include "pool.h"

#include "base_internal.h"

static int32_t pages_of(const tlb_vga_slot *slot) {
    return (slot->bytes + TLB_VGA_PAGE_BYTES - 1) / TLB_VGA_PAGE_BYTES;
}

static bool is_evictable(const tlb_vga_pool_state *pool, const tlb_vga_slot *slot) {
    return slot->has_pages && pool->frame - slot->used_in > TLB_VGA_HOLD_FRAMES;
}

static void touch(tlb_vga_pool_state *pool, tlb_vga_slot *slot) {
    if (is_evictable(pool, slot))
        pool->evictable_pages -= pages_of(slot);
    slot->used_in = pool->frame;
    slot->used_at = ++pool->uses;
}

/* Some bitmap must be evictable. The least recently used of all is then one of those. */
static void evict_one(tlb_vga_pool_state *pool) {
    int32_t oldest = 0;
    uint64_t oldest_use = UINT64_MAX;
    for (int32_t id = 0; id < pool->slot_count; id++) {
        if (pool->slots[id].has_pages && pool->slots[id].used_at < oldest_use) {
            oldest = id;
            oldest_use = pool->slots[id].used_at;
        }
    }
    tlb_vga_slot *slot = &pool->slots[oldest];
    slot->has_pages = false;
    pool->used_pages -= pages_of(slot);
    pool->evictable_pages -= pages_of(slot);
}

static void send(tlb_vga_pool_state *pool, tlb_vga_slot *slot) {
    int32_t bytes = tlb_min(slot->unsent, TLB_VGA_BATCH_BYTES - pool->sent_bytes);
    pool->orders++;
    pool->sent_bytes += bytes;
    slot->unsent -= bytes;
}

/* Evicts nothing unless the load can start. */
static tlb_vga_answer order(tlb_vga_pool_state *pool, tlb_vga_slot *slot) {
    int32_t pages = pages_of(slot), room = TLB_VGA_BATCH_BYTES - pool->sent_bytes;
    if (pages > TLB_VGA_POOL_PAGES - pool->used_pages + pool->evictable_pages)
        return TLB_VGA_NO_PAGES;
    if (pool->orders == TLB_VGA_BATCH_ORDERS)
        return TLB_VGA_NO_ORDER;
    /* Only a bitmap that no batch could carry is cut into parts. */
    if (slot->bytes > room && (slot->bytes <= TLB_VGA_BATCH_BYTES || !room))
        return TLB_VGA_NO_BYTES;
    while (pages > TLB_VGA_POOL_PAGES - pool->used_pages)
        evict_one(pool);
    touch(pool, slot);
    pool->used_pages += pages;
    slot->has_pages = true;
    slot->unsent = slot->bytes;
    send(pool, slot);
    return slot->unsent ? TLB_VGA_NO_BYTES : TLB_VGA_READY;
}

static void note_refusal(tlb_vga_pool_state *pool, tlb_vga_slot *slot, tlb_vga_answer answer) {
    if (slot->asked_in == pool->frame + 1)
        return;
    slot->asked_in = pool->frame + 1;
    if (answer == TLB_VGA_NO_PAGES) {
        pool->refused_pages += pages_of(slot);
    } else {
        pool->refused_orders += !slot->has_pages;
        pool->refused_bytes += slot->has_pages ? slot->unsent : slot->bytes;
    }
}

tlb_vga_answer tlb_vga_pool_request(tlb_vga_pool_state *pool, int32_t id, int32_t bytes) {
    tlb_vga_slot *slot = &pool->slots[id];
    tlb_vga_answer answer;
    if (slot->has_pages) {
        touch(pool, slot);
        answer = slot->unsent ? TLB_VGA_NO_BYTES : TLB_VGA_READY;
    } else {
        pool->slot_count = tlb_max(pool->slot_count, id + 1);
        slot->bytes = bytes;
        answer = order(pool, slot);
    }
    if (answer == TLB_VGA_READY)
        return answer;
    note_refusal(pool, slot, answer);
    if (answer != TLB_VGA_NO_PAGES && !slot->has_pages && !slot->waiting) {
        slot->waiting = true;
        pool->queue[pool->queue_length++] = (uint16_t)id;
    }
    return answer;
}

bool tlb_vga_pool_holds(const tlb_vga_pool_state *pool, int32_t id) {
    return pool->slots[id].has_pages && !pool->slots[id].unsent;
}

static void drop_from_queue(tlb_vga_pool_state *pool) {
    int32_t kept = 0;
    for (int32_t i = 0; i < pool->queue_length; i++)
        if (pool->slots[pool->queue[i]].waiting)
            pool->queue[kept++] = pool->queue[i];
    pool->queue_length = kept;
}

void tlb_vga_pool_unload(tlb_vga_pool_state *pool, int32_t id) {
    tlb_vga_slot *slot = &pool->slots[id];
    if (slot->waiting) {
        slot->waiting = false;
        drop_from_queue(pool);
    }
    if (!slot->has_pages)
        return;
    touch(pool, slot);
    slot->has_pages = false;
    pool->returning_pages[pool->frame % TLB_VGA_HOLD_FRAMES] += pages_of(slot);
}

void tlb_vga_pool_next_frame(tlb_vga_pool_state *pool) {
    pool->frame++;
    pool->orders = pool->sent_bytes = pool->refused_orders = pool->refused_bytes = pool->refused_pages = 0;
    int32_t *returning = &pool->returning_pages[pool->frame % TLB_VGA_HOLD_FRAMES];
    pool->used_pages -= *returning;
    *returning = 0;

    pool->evictable_pages = 0;
    for (int32_t id = 0; id < pool->slot_count; id++) {
        tlb_vga_slot *slot = &pool->slots[id];
        if (slot->has_pages && slot->unsent) {
            touch(pool, slot);
            send(pool, slot);
        }
        pool->evictable_pages += is_evictable(pool, slot) ? pages_of(slot) : 0;
    }
    for (int32_t i = 0; i < pool->queue_length; i++) {
        tlb_vga_slot *slot = &pool->slots[pool->queue[i]];
        bool can_fit = slot->has_pages || order(pool, slot) != TLB_VGA_NO_PAGES;
        slot->waiting = can_fit && !slot->has_pages;
    }
    drop_from_queue(pool);
}
