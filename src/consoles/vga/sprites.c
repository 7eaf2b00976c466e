/* The display list, its dealings with the pool, and the report of what was lost. */
#include "vga_internal.h"

#include <stdio.h>
#include <string.h>

static const tlb_budget sprites_budget = {"sprites", TLB_VGA_MAX_SPRITES, 0},
                        pool_budget = {"pool_bytes", TLB_VGA_POOL_BYTES, 0},
                        orders_budget = {"load_orders", TLB_VGA_BATCH_ORDERS, 0},
                        bytes_budget = {"load_bytes", TLB_VGA_BATCH_BYTES, 0};

static const char list_is_full[] = "the frame's list is full";
static const char *const why_missing[] = {
    [TLB_VGA_NO_PAGES] = "the pool is full of art that the last three frames or this one used",
    [TLB_VGA_NO_ORDER] = "the frame's load orders are spent; load it in an earlier frame",
    [TLB_VGA_NO_BYTES] = "the frame's load bytes are spent; load it in an earlier frame"};

static int32_t bytes_of(const tlb_bitmap *bitmap) {
    return bitmap->image.width * bitmap->image.height;
}

static void note_loss(const tlb_vga *vga, tlb_vga_loss *loss, int32_t id) {
    if (!loss->count)
        *loss = (tlb_vga_loss){0, id, tlb_report_here(vga->console.desc.report)};
    loss->count += loss->count < INT32_MAX;
}

tlb_sprite_fate tlb_vga_add_sprite(tlb_console *console, int32_t id, const tlb_bitmap *bitmap, int32_t x, int32_t y,
                                   tlb_flags flags) {
    tlb_vga *vga = (tlb_vga *)console;
    if (vga->sprite_count == TLB_VGA_MAX_SPRITES) {
        note_loss(vga, &vga->dropped, id);
        tlb_console_lose(console, bitmap, x, y, flags, list_is_full);
        return TLB_SPRITE_DROPPED;
    }
    tlb_vga_answer answer = tlb_vga_pool_request(&vga->pool, id, bytes_of(bitmap));
    if (answer != TLB_VGA_READY) {
        note_loss(vga, &vga->missing[answer], id);
        tlb_console_lose(console, bitmap, x, y, flags, why_missing[answer]);
        return TLB_SPRITE_MISSING;
    }
    vga->sprites[vga->sprite_count++] =
        (tlb_vga_sprite){tlb_report_here(console->desc.report), (uint16_t)id, (int16_t)x, (int16_t)y,
                         (uint8_t)(flags & (TLB_FLIP_H | TLB_FLIP_V))};
    return TLB_SPRITE_LISTED;
}

void tlb_vga_forget_art(tlb_vga *vga) {
    memset(&vga->pool, 0, sizeof vga->pool);
    memset(vga->missing, 0, sizeof vga->missing);
    vga->dropped = (tlb_vga_loss){0};
    int32_t kept = 0;
    for (int32_t i = 0; i < vga->sprite_count; i++)
        if (vga->sprites[i].id < TLB_FIRST_REGION_ID)
            vga->sprites[kept++] = vga->sprites[i];
    vga->sprite_count = kept;
}

tlb_list tlb_vga_list_sprites(tlb_vga *vga) {
    tlb_list list = {.memory = vga->sprite_list, .capacity = sizeof vga->sprite_list};
    for (const tlb_vga_sprite *sprite = vga->sprites; sprite < vga->sprites + vga->sprite_count; sprite++) {
        if (sprite->tag != list.tag)
            tlb_list_tag(&list, sprite->tag);
        tlb_list_blit_inline(&list, tlb_console_bitmap(&vga->console, sprite->id), sprite->x, sprite->y, sprite->flags);
    }
    return list;
}

static void report_loss(const tlb_vga *vga, const tlb_vga_loss *loss, const tlb_budget *budget, int64_t figure,
                        const char *why) {
    if (!loss->count)
        return;
    char glyph[] = {(char)(' ' + loss->first_id % TLB_GLYPHS), 0}, others[48] = "", what[256];
    bool is_glyph = loss->first_id < TLB_FIRST_REGION_ID;
    if (loss->count > 1)
        snprintf(others, sizeof others, " and %ld more", (long)loss->count - 1);
    snprintf(what, sizeof what, "%s '%.100s'%s not drawn: %s", is_glyph ? "character" : "sprite",
             is_glyph ? glyph : vga->console.bundle->regions[loss->first_id - TLB_FIRST_REGION_ID].name, others, why);
    tlb_report_overrun(vga->console.desc.report, budget, figure, loss->first_cause, what);
}

static void report_frame(const tlb_vga *vga, const tlb_report *report) {
    const tlb_vga_pool_state *pool = &vga->pool;
    int64_t asked = (int64_t)vga->sprite_count + vga->dropped.count;
    tlb_report_use(report, &sprites_budget, asked);
    tlb_report_use(report, &pool_budget, pool->used_pages * TLB_VGA_PAGE_BYTES);
    tlb_report_use(report, &orders_budget, pool->orders);
    tlb_report_use(report, &bytes_budget, pool->sent_bytes);

    int64_t needed_pages = (int64_t)pool->used_pages - pool->evictable_pages + pool->refused_pages;
    report_loss(vga, &vga->dropped, &sprites_budget, asked, list_is_full);
    report_loss(vga, &vga->missing[TLB_VGA_NO_PAGES], &pool_budget, needed_pages * TLB_VGA_PAGE_BYTES,
                why_missing[TLB_VGA_NO_PAGES]);
    report_loss(vga, &vga->missing[TLB_VGA_NO_ORDER], &orders_budget, pool->orders + pool->refused_orders,
                why_missing[TLB_VGA_NO_ORDER]);
    report_loss(vga, &vga->missing[TLB_VGA_NO_BYTES], &bytes_budget, pool->sent_bytes + pool->refused_bytes,
                why_missing[TLB_VGA_NO_BYTES]);
}

void tlb_vga_end_sprites(tlb_vga *vga) {
    if (vga->console.desc.report)
        report_frame(vga, vga->console.desc.report);
    vga->sprite_count = 0;
    vga->dropped = (tlb_vga_loss){0};
    memset(vga->missing, 0, sizeof vga->missing);
    tlb_vga_pool_next_frame(&vga->pool);
}

bool tlb_vga_load(tlb_vga *vga, int32_t id) {
    const tlb_bitmap *bitmap = tlb_console_bitmap(&vga->console, id);
    return bitmap && tlb_vga_pool_request(&vga->pool, id, bytes_of(bitmap)) == TLB_VGA_READY;
}

bool tlb_vga_resident(const tlb_vga *vga, int32_t id) {
    return tlb_console_bitmap(&vga->console, id) && tlb_vga_pool_holds(&vga->pool, id);
}

bool tlb_vga_unload(tlb_vga *vga, int32_t id) {
    bool was_resident = tlb_vga_resident(vga, id);
    if (tlb_console_bitmap(&vga->console, id))
        tlb_vga_pool_unload(&vga->pool, id);
    return was_resident;
}

tlb_vga_pool_use tlb_vga_pool(const tlb_vga *vga) {
    tlb_vga_pool_use use = {vga->pool.used_pages * TLB_VGA_PAGE_BYTES, TLB_VGA_POOL_BYTES, 0};
    for (int32_t id = 0; id < vga->pool.slot_count; id++)
        use.resident += tlb_vga_pool_holds(&vga->pool, id);
    return use;
}
