/* What the game's logic paints on the pages, at no cost to the units' time: the background as it scrolls in, and the
 * status window. */
#include "../common/font.h"
#include "kinds.h"
#include "msx2_internal.h"

#include <string.h>

/* Further than any bitmap reaches, and near enough that sums of places cannot overflow. */
enum { FAR_AWAY = 1 << 20 };

void tlb_msx2_paint(const tlb_msx2 *msx, const tlb_surface *on, int32_t top, tlb_rect area, const tlb_list *list) {
    area = tlb_rect_intersect(area, (tlb_rect){0, top, on->width, on->height});
    if (tlb_rect_is_empty(area))
        return;
    tlb_canvas canvas = tlb_canvas_of(on, tlb_renderer_isa(msx->console.desc.renderer));
    canvas.y = top;
    canvas.clip = area;
    tlb_draw_list(&canvas, list);
}

void tlb_msx2_paint_art(const tlb_msx2 *msx, const tlb_surface *on, int32_t top, tlb_rect area, tlb_placed art) {
    TLB_SHORT_LIST(list);
    tlb_list_blit(&list, tlb_console_bitmap(&msx->console, art.id), art.x, art.y, art.flags);
    tlb_msx2_paint(msx, on, top, area, &list);
}

void tlb_msx2_copy(const tlb_msx2 *msx, const tlb_surface *on, int32_t top, tlb_rect area, tlb_image from,
                   int32_t from_top) {
    TLB_SHORT_LIST(list);
    tlb_bitmap page = {.image = from, .coverage = TLB_OPAQUE, .few_colors = true};
    tlb_list_blit(&list, &page, 0, from_top, 0);
    tlb_msx2_paint(msx, on, top, area, &list);
}

tlb_placed tlb_msx2_on_screen(const tlb_msx2 *msx, tlb_placed unit) {
    unit.x = (int32_t)tlb_clamp((int64_t)unit.x - msx->camera_x, -FAR_AWAY, FAR_AWAY);
    unit.y = (int32_t)tlb_clamp((int64_t)unit.y - msx->camera_y, -FAR_AWAY, FAR_AWAY);
    return unit;
}

tlb_rect tlb_msx2_rect(const tlb_msx2 *msx, tlb_placed art) {
    const tlb_bitmap *bitmap = tlb_console_bitmap(&msx->console, art.id);
    return bitmap ? tlb_placed_rect(bitmap, art.x, art.y, art.flags) : (tlb_rect){0};
}

void tlb_msx2_list_background(const tlb_msx2 *msx, tlb_list *list, tlb_rect area) {
    const tlb_bundle_background *background = msx->console.background;
    tlb_grid grid = {.has_backdrop = true};
    if (background) {
        grid = (tlb_grid){background->cells, background->columns, background->rows, 8, 8, .has_backdrop = true};
        grid.tileset = tlb_bank_tileset(msx->tile_banks[background - msx->console.bundle->backgrounds]);
        grid.scroll_x = msx->camera_x;
        grid.scroll_y = msx->camera_y;
    }
    tlb_list_grid(list, &grid, area);
}

static void paint_background(tlb_msx2 *msx, tlb_rect area) {
    TLB_SHORT_LIST(list);
    tlb_msx2_list_background(msx, &list, area);
    tlb_msx2_paint(msx, &msx->pages[TLB_CLEAN_PAGE], 0, area, &list);
}

/* The chip scrolls by starting its scan elsewhere on the page. Moving the lines shows the same, and keeps every place
 * in the screen's terms. */
static void shift_page(const tlb_msx2 *msx, const tlb_surface *page, int32_t up) {
    uint8_t *pixels = page->pixels;
    size_t kept = (size_t)(msx->desc.lines - tlb_max(up, -up)) * (size_t)page->stride;
    memmove(pixels + tlb_max(-up, 0) * page->stride, pixels + tlb_max(up, 0) * page->stride, kept);
}

void tlb_msx2_follow_camera(tlb_msx2 *msx) {
    const tlb_console *console = &msx->console;
    const int32_t lines = msx->desc.lines;
    bool anew = msx->must_load || console->camera_x != msx->camera_x;
    int32_t up = anew ? lines : (int32_t)tlb_clamp((int64_t)console->camera_y - msx->camera_y, -lines, lines);
    msx->figures.scrolled = msx->must_load ? 0 : tlb_max(up, -up);
    msx->must_load = false;
    msx->camera_x = console->camera_x;
    msx->camera_y = console->camera_y;
    if (!up)
        return;

    for (size_t i = 0; i < msx->queue_count; i++) {
        tlb_vdp_command *command = &msx->queue[i];
        command->area.y -= up;
        command->clip.y -= up;
        command->art.y -= up;
        command->scratch_top -= up;
        command->clip = tlb_rect_intersect(command->clip, tlb_msx2_screen(msx));
    }
    tlb_rect fresh = {0, up > 0 ? lines - up : 0, TLB_MSX2_WIDTH, tlb_max(up, -up)};
    shift_page(msx, &msx->pages[TLB_CLEAN_PAGE], up);
    paint_background(msx, fresh);
    for (int page = msx->desc.redraw == TLB_MSX2_FLIP ? 0 : TLB_SHOWN_PAGE; page <= TLB_SHOWN_PAGE; page++) {
        shift_page(msx, &msx->pages[page], up);
        tlb_msx2_copy(msx, &msx->pages[page], 0, fresh, tlb_surface_image(&msx->pages[TLB_CLEAN_PAGE]), 0);
        for (int32_t i = 0; i < msx->unit_count; i++)
            tlb_msx2_paint_art(msx, &msx->pages[page], 0, fresh, tlb_msx2_on_screen(msx, msx->units[i].drawn));
    }
}

static const tlb_rect status_area = {0, 0, TLB_MSX2_WIDTH, TLB_MSX2_MAX_STATUS_LINES};

static tlb_status with_status(tlb_console *console, tlb_msx2 **msx, tlb_error *err) {
    TLB_TRY(tlb_msx2_of(console, msx, err));
    if ((*msx)->desc.redraw == TLB_MSX2_FLIP)
        return tlb_fail(err, TLB_ERR_LIMIT, "msx2 has no status window with redraw \"flip\", which takes its page");
    return TLB_OK;
}

tlb_status tlb_msx2_status(tlb_console *console, int32_t top, int32_t lines, tlb_error *err) {
    tlb_msx2 *msx;
    TLB_TRY(with_status(console, &msx, err));
    if (lines < 0 || lines > TLB_MSX2_MAX_STATUS_LINES)
        return tlb_fail(err, TLB_ERR_LIMIT, "a status window of %ld lines is outside msx2's 0..%d", (long)lines,
                        TLB_MSX2_MAX_STATUS_LINES);
    if (top < 0 || top > msx->desc.lines - lines)
        return tlb_fail(err, TLB_ERR_LIMIT, "a status window of %ld lines at line %ld leaves the picture's %ld",
                        (long)lines, (long)top, (long)msx->desc.lines);
    msx->status_top = top;
    msx->status_lines = lines;
    return TLB_OK;
}

tlb_status tlb_msx2_status_fill(tlb_console *console, tlb_rect area, int32_t index, tlb_error *err) {
    tlb_msx2 *msx;
    TLB_TRY(with_status(console, &msx, err));
    if (index < 0 || index >= TLB_MSX2_COLORS)
        return tlb_fail(err, TLB_ERR_LIMIT, "colour index %ld is outside msx2's 0..15", (long)index);
    TLB_SHORT_LIST(list);
    tlb_list_set(&list, area, (tlb_color)index);
    tlb_msx2_paint(msx, &msx->pages[TLB_STATUS_PAGE], 0, status_area, &list);
    return TLB_OK;
}

tlb_status tlb_msx2_status_draw(tlb_console *console, int32_t id, int32_t x, int32_t y, tlb_flags flags,
                                tlb_error *err) {
    tlb_msx2 *msx;
    TLB_TRY(with_status(console, &msx, err));
    tlb_placed art = {id, x, y, flags};
    TLB_TRY(tlb_msx2_check_art(msx, art, err));
    tlb_msx2_paint_art(msx, &msx->pages[TLB_STATUS_PAGE], 0, status_area, art);
    return TLB_OK;
}

tlb_status tlb_msx2_status_print(tlb_console *console, int32_t x, int32_t y, const char *text, size_t length,
                                 int32_t size, tlb_error *err) {
    tlb_msx2 *msx;
    TLB_TRY(with_status(console, &msx, err));
    if (size != 1 && size != 2)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "a text size of %ld is neither 1 nor 2", (long)size);
    for (size_t at = 0; at < length && x < TLB_MSX2_WIDTH; x += 8 * size) {
        tlb_placed glyph = {(size - 1) * TLB_GLYPHS + tlb_font_next_glyph(text, length, &at), x, y, 0};
        tlb_msx2_paint_art(msx, &msx->pages[TLB_STATUS_PAGE], 0, status_area, glyph);
    }
    return TLB_OK;
}
