/* The active palette, its edits and its fades. Colours are worked in the picture's own depth: 5, 6 and 5 bits on an
 * RGB565 console. */
#include "common_internal.h"

enum { MAX_RECOLOR_SLOT = 255 };

static tlb_palette *active(const tlb_console *console) {
    return &console->art.edited[console->active_palette];
}

tlb_status tlb_console_palette(tlb_console *console, const char *name, tlb_error *err) {
    TLB_TRY(tlb_names_require(TLB_NAMES(console->bundle, palette), name, &console->active_palette, err));
    console->fading = (tlb_fading){0};
    return TLB_OK;
}

tlb_status tlb_console_fade(tlb_console *console, const char *name, int32_t frames, tlb_error *err) {
    if (frames < 0)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "a fade cannot last %ld frames", (long)frames);
    if (frames == 0)
        return tlb_console_palette(console, name, err);
    uint32_t to;
    TLB_TRY(tlb_names_require(TLB_NAMES(console->bundle, palette), name, &to, err));
    console->fading = (tlb_fading){.to = to, .frames = frames};
    return TLB_OK;
}

tlb_status tlb_console_check_index(const tlb_console *console, int32_t index, tlb_error *err) {
    int last = console->machine->last_color ? console->machine->last_color : 255;
    if (index < 1 || index > last)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "colour index %ld is outside the %s console's 1..%d", (long)index,
                        console->info.name, last);
    return TLB_OK;
}

tlb_status tlb_console_color(tlb_console *console, int32_t index, tlb_color color, tlb_error *err) {
    TLB_TRY(tlb_console_check_index(console, index, err));
    tlb_palette_set(active(console), (uint8_t)index, color);
    return TLB_OK;
}

tlb_status tlb_console_color_get(const tlb_console *console, int32_t index, tlb_color *out, tlb_error *err) {
    TLB_TRY(tlb_console_check_index(console, index, err));
    *out = console->picture.format == TLB_RGB565 ? tlb_color_from_rgb565(active(console)->rgb565[index])
                                                 : tlb_palette_get(active(console), (uint8_t)index);
    return TLB_OK;
}

tlb_status tlb_console_recolor(const tlb_console *console, const char *name, tlb_flags *out, tlb_error *err) {
    uint32_t index;
    TLB_TRY(tlb_names_require(TLB_NAMES(console->bundle, palette), name, &index, err));
    if (index >= MAX_RECOLOR_SLOT)
        return tlb_fail(err, TLB_ERR_LIMIT, "palette '%s' is number %lu, and only the first %d can recolour", name,
                        (unsigned long)index + 1, MAX_RECOLOR_SLOT);
    *out = TLB_RECOLOR(index + 1);
    return TLB_OK;
}

/* `moved[d]` is how far a channel has come of a distance d, so that no colour needs a division. */
static uint32_t fade_channel(uint32_t from, uint32_t to, int shift, uint32_t top, const uint8_t *moved) {
    from = from >> shift & top;
    to = to >> shift & top;
    return (to >= from ? from + moved[to - from] : from - moved[from - to]) << shift;
}

static void show_fade(tlb_console *console) {
    const tlb_palette *from = active(console), *to = &console->art.edited[console->fading.to];
    bool narrow = console->picture.format == TLB_RGB565;
    uint8_t moved[256];
    for (int64_t distance = 0; distance < (narrow ? 64 : 256); distance++)
        moved[distance] = (uint8_t)(distance * console->fading.shown / console->fading.frames);
    for (int i = 0; i < 256; i++) {
        uint32_t a = narrow ? from->rgb565[i] : from->rgb888[i], b = narrow ? to->rgb565[i] : to->rgb888[i];
        uint32_t mixed = narrow ? fade_channel(a, b, 11, 31, moved) | fade_channel(a, b, 5, 63, moved) |
                                      fade_channel(a, b, 0, 31, moved)
                                : fade_channel(a, b, 16, 255, moved) | fade_channel(a, b, 8, 255, moved) |
                                      fade_channel(a, b, 0, 255, moved);
        tlb_palette_set(&console->shown, (uint8_t)i, narrow ? tlb_color_from_rgb565((uint16_t)mixed) : mixed);
    }
}

void tlb_console_step_palette(tlb_console *console) {
    tlb_fading *fading = &console->fading;
    if (fading->frames && ++fading->shown == fading->frames) {
        console->active_palette = fading->to;
        *fading = (tlb_fading){0};
    }
    if (fading->frames)
        show_fade(console);
    else
        tlb_palette_copy(&console->shown, active(console));
}
