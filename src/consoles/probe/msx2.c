/* msx2 keeps pages, not lists. So the probe lists what the pages should hold, and then looks at what the beam found. */
#include "msx2/msx2_internal.h"
#include "probe_internal.h"

#include <string.h>

typedef struct listing {
    tlb_probe *probe;
    tlb_probe_step step;
} listing;

static void note_item(void *user, const tlb_item *item) {
    listing *of = user;
    tlb_probe_item(of->probe, item, NULL, of->step);
}

static void add_list(tlb_probe *probe, const tlb_list *list, tlb_probe_step step) {
    tlb_list_visit(list, tlb_probe_pixel(probe), note_item, &(listing){probe, step}, NULL);
}

/* `lost` is why it is not drawn, or NULL if it is. */
static void add_art(tlb_probe *probe, tlb_placed art, tlb_probe_step step, const char *lost) {
    const tlb_bitmap *bitmap = tlb_console_bitmap(probe->console, art.id);
    tlb_rect area = tlb_msx2_rect((const tlb_msx2 *)probe->console, art);
    if (!lost) {
        TLB_SHORT_LIST(list);
        tlb_list_blit(&list, bitmap, art.x, art.y, art.flags);
        add_list(probe, &list, step);
    } else if (tlb_probe_is_in(probe, area)) {
        tlb_probe_name_sprite(probe, &step, bitmap, &area);
        step.absent = lost;
        tlb_probe_add_loss(&probe->result.here, &step);
    }
}

static int32_t index_at(const tlb_surface *page, int32_t x, int32_t y) {
    return ((const uint8_t *)page->pixels)[(ptrdiff_t)y * page->stride + x];
}

static void add_page(tlb_probe *probe, const tlb_msx2 *msx) {
    TLB_SHORT_LIST(list);
    tlb_msx2_list_background(msx, &list, tlb_probe_pixel(probe));
    add_list(probe, &list, tlb_probe_step_on("background", 0));
    for (int32_t i = 0; i < msx->unit_count; i++) {
        const tlb_unit *unit = &msx->units[i];
        tlb_probe_step step = tlb_probe_step_on("unit", unit->tag);
        TLB_APPEND(step.layer, " %ld", (long)i + 1);
        add_art(probe, tlb_msx2_on_screen(msx, unit->drawn), step, NULL);
        if (memcmp(&unit->wanted, &unit->drawn, sizeof unit->drawn) != 0)
            add_art(probe, tlb_msx2_on_screen(msx, unit->wanted), step, "its redrawing is put off to a later frame");
    }
}

static void add_status(tlb_probe *probe, const tlb_msx2 *msx) {
    tlb_probe_step step = tlb_probe_step_on("status window", 0);
    step.index = index_at(&msx->pages[TLB_STATUS_PAGE], probe->x, probe->y - msx->status_top);
    step.color = tlb_palette_get(probe->colors, (uint8_t)step.index);
    probe->pixels[TLB_ITEM_ON_TARGET] = (uint32_t)step.index;
    tlb_probe_hide_steps(probe, &step, false);
    tlb_probe_add_step(probe, &step);
}

void tlb_probe_msx2(tlb_probe *probe) {
    const tlb_msx2 *msx = (const tlb_msx2 *)probe->console;
    probe->format = TLB_INDEX8;
    probe->colors = &msx->colors;
    add_page(probe, msx);
    if (tlb_probe_is_in(probe, (tlb_rect){0, msx->status_top, TLB_MSX2_WIDTH, msx->status_lines}))
        add_status(probe, msx);
    for (int64_t i = 0, on_line = 0; i < msx->sprites_sent && i < TLB_MSX2_SPRITES; i++) {
        tlb_rect area = tlb_msx2_rect(msx, msx->sprites[i].art);
        on_line += probe->y >= area.y && probe->y < area.y + area.height;
        add_art(probe, msx->sprites[i].art, tlb_probe_step_on("sprites", msx->sprites[i].tag),
                on_line > TLB_MSX2_SPRITES_ON_A_LINE ? TLB_MSX2_LINE_IS_FULL : NULL);
    }

    tlb_probe_step step = tlb_probe_step_on("beam", 0);
    step.index = index_at(&msx->seen, probe->x, probe->y);
    TLB_APPEND(step.what, "the page as the beam found it, before the VDP had finished redrawing");
    if (probe->pixels[TLB_ITEM_ON_TARGET] == (uint32_t)step.index)
        step = tlb_probe_step_on("timeline", 0);
    tlb_probe_settle(probe, step);
}
