/* A console's life, its frames and its sprites. */
#include "common_internal.h"
#include "kinds.h"

static tlb_status make_fonts(tlb_console *console, tlb_error *err) {
    tlb_allocator allocator = console->desc.allocator;
    console->font_pixels = tlb_new_pixels(allocator, TLB_FONT_PIXELS, 1);
    if (!console->font_pixels)
        return tlb_fail_memory(err, "the system fonts");
    tlb_image glyphs[2 * TLB_GLYPHS];
    tlb_font_images(tlb_console_ink(console), &console->shown, console->font_pixels, glyphs);
    tlb_bank_desc desc = {
        .images = glyphs, .image_count = 2 * TLB_GLYPHS, .cache_format = console->art_format, .allocator = allocator};
    return tlb_bank_create(&desc, &console->fonts, err);
}

static void release_shared(tlb_console *console) {
    tlb_allocator allocator = console->desc.allocator;
    tlb_console_art_release(&console->art);
    tlb_bank_destroy(console->fonts);
    tlb_delete(allocator, console->font_pixels, TLB_FONT_PIXELS, 1);
    tlb_delete(allocator, console->added, console->added_capacity, sizeof *console->added);
    tlb_surface_destroy(allocator, &console->picture);
}

static tlb_status make_shared(tlb_console *console, tlb_format picture_format, tlb_error *err) {
    TLB_TRY(tlb_surface_create(console->desc.allocator, console->info.width, console->info.height, picture_format,
                               &console->picture, err));
    tlb_palette_set(&console->shown, tlb_console_ink(console), TLB_RGB(255, 255, 255));
    TLB_TRY(make_fonts(console, err));
    return tlb_console_start_art(console, err);
}

tlb_status tlb_console_init(tlb_console *console, const tlb_machine *machine, const tlb_console_desc *desc,
                            tlb_console_info info, tlb_format picture_format, tlb_format art_format, tlb_error *err) {
    console->machine = machine;
    console->desc = *desc;
    console->info = info;
    console->art_format = art_format;
    console->backdrop = TLB_RGB(0, 0, 0);
    console->frame = 1;
    tlb_status status = make_shared(console, picture_format, err);
    if (status != TLB_OK)
        release_shared(console);
    return status;
}

void tlb_console_destroy(tlb_console *console) {
    if (!console)
        return;
    release_shared(console);
    console->machine->destroy(console);
}

tlb_console_info tlb_console_about(const tlb_console *console) {
    return console->info;
}

void tlb_console_set_report(tlb_console *console, const tlb_report *report) {
    console->desc.report = report;
}

TLB_APART void tlb_console_lose(const tlb_console *console, const tlb_bitmap *bitmap, int32_t x, int32_t y,
                                tlb_flags flags, const char *why) {
    if (console->watcher)
        console->watcher->lost(console->watcher->user, bitmap,
                               bitmap ? tlb_placed_rect(bitmap, x, y, flags) : (tlb_rect){x, y, 0, 0}, why);
}

bool tlb_console_sprite(tlb_console *console, int32_t id, int32_t x, int32_t y, tlb_flags flags) {
    const tlb_bitmap *bitmap = tlb_console_bitmap(console, id);
    if (!bitmap) {
        console->stats.unknown++;
        tlb_console_lose(console, NULL, x, y, flags, TLB_LOST_UNKNOWN);
        return false;
    }
    int32_t width = flags & TLB_FLIP_D ? bitmap->image.height : bitmap->image.width;
    int32_t height = flags & TLB_FLIP_D ? bitmap->image.width : bitmap->image.height;
    if (x <= -width || y <= -height || x >= console->info.width || y >= console->info.height) {
        console->stats.offscreen++;
        if (console->watcher)
            tlb_console_lose(console, bitmap, x, y, flags, TLB_LOST_OFFSCREEN);
        return true;
    }
    tlb_sprite_fate fate = console->machine->sprite(console, id, bitmap, x, y, flags);
    if (fate == TLB_SPRITE_LISTED) {
        console->listed++;
        return true;
    }
    ++*(fate == TLB_SPRITE_DROPPED ? &console->stats.dropped : &console->stats.missing);
    return false;
}

bool tlb_console_print(tlb_console *console, int32_t x, int32_t y, const char *text, size_t length, int32_t size) {
    int32_t first_id = size == 2 ? TLB_GLYPHS : 0, advance = size == 2 ? 16 : 8;
    bool whole = true;
    for (size_t at = 0; at < length; x = tlb_saturate((int64_t)x + advance)) {
        int32_t glyph = tlb_font_next_glyph(text, length, &at);
        if (glyph != TLB_SPACE_GLYPH)
            whole &= tlb_console_sprite(console, first_id + glyph, x, y, 0);
    }
    return whole;
}

tlb_sprite_stats tlb_console_stats(const tlb_console *console) {
    return console->stats;
}

void tlb_console_backdrop(tlb_console *console, tlb_color color) {
    console->backdrop = color | 0xFF000000u;
    console->backdrop_tag = console->watcher ? tlb_report_here(console->desc.report) : 0;
}

void tlb_console_camera(tlb_console *console, int32_t x, int32_t y) {
    int32_t step = tlb_max(console->machine->camera_step, 1);
    console->camera_x = tlb_saturate(x - tlb_floor_mod(x, step));
    console->camera_y = tlb_saturate(y - tlb_floor_mod(y, step));
}

void tlb_console_camera_get(const tlb_console *console, int32_t *x, int32_t *y) {
    *x = console->camera_x;
    *y = console->camera_y;
}

tlb_status tlb_console_present(tlb_console *console, tlb_error *err) {
    tlb_console_step_palette(console);
    size_t pixels = (size_t)console->info.width * (size_t)console->info.height;
    pixels = tlb_bank_refresh(console->fonts, console->desc.renderer, pixels);
    tlb_bank_refresh(console->art.regions, console->desc.renderer, pixels);
    tlb_status status = console->machine->present(console, err);
    console->stats.used = console->listed;
    console->listed = 0;
    console->frame++;
    return status;
}

const tlb_surface *tlb_console_picture(const tlb_console *console) {
    return &console->picture;
}
