/* How a probe listens to its console and to the renderer. */
#include "layered/layered_internal.h"
#include "probe_internal.h"

#include <string.h>

/* A sprite with an unknown id has no size, so it counts as here if its corner is this near. */
enum { UNKNOWN_SIDE = 32 };

static bool is_looking(const tlb_probe *probe) {
    return probe->console->frame == probe->frame;
}

static void note_lost(void *user, const tlb_bitmap *bitmap, tlb_rect area, const char *why) {
    tlb_probe *probe = user;
    if (!is_looking(probe))
        return;
    tlb_probe_step loss = tlb_probe_step_on("sprites", tlb_report_here(probe->console->desc.report));
    loss.absent = why;
    tlb_probe_name_sprite(probe, &loss, bitmap, &area);
    if (!bitmap)
        area.width = area.height = UNKNOWN_SIDE;
    tlb_probe_add_loss(tlb_probe_is_in(probe, area) ? &probe->result.here : &probe->result.elsewhere, &loss);
}

static void note_shown(void *user) {
    tlb_probe *probe = user;
    if (is_looking(probe))
        (strcmp(probe->console->info.name, "msx2") ? tlb_probe_fpga : tlb_probe_msx2)(probe);
}

static void note_item(void *user, const tlb_item *item) {
    tlb_probe *probe = user;
    tlb_probe_step step = tlb_probe_step_on(item->plane == TLB_ITEM_ON_SPRITES ? "sprites" : "background", item->tag);
    const tlb_layer *layer = probe->scene ? tlb_probe_place_in_scene(probe, item, &step) : NULL;
    if (item->type != TLB_ITEM_RESOLVE)
        tlb_probe_item(probe, item, layer, step);
}

static bool note_pass(void *user, const tlb_pass *pass) {
    tlb_probe *probe = user;
    const tlb_surface *target = &pass->target;
    if (target->pixels != probe->console->picture.pixels &&
        !(probe->scene && target->pixels == tlb_layered_of(probe->console)->back.pixels))
        return true;
    if (!is_looking(probe))
        return false;
    if (probe->scene && !probe->result.count)
        tlb_probe_scene_losses(probe);
    tlb_surface pixel = tlb_surface_crop(target, tlb_probe_pixel(probe));
    probe->format = target->format;
    memcpy(&probe->pixels[TLB_ITEM_ON_TARGET], pixel.pixels, (size_t)tlb_format_bytes(target->format));
    probe->has_depth = pass->depth;
    probe->depth = 1;
    tlb_list_visit(pass->list, tlb_probe_pixel(probe), note_item, probe, NULL);
    return true;
}

static tlb_sprite_fate tagged_sprite(tlb_console *console, int32_t id, const tlb_bitmap *bitmap, int32_t x, int32_t y,
                                     tlb_flags flags) {
    const tlb_probe *probe = console->watcher->user;
    if (is_looking(probe))
        tlb_layered_tag(console);
    return probe->untagged_sprite(console, id, bitmap, x, y, flags);
}

tlb_status tlb_probe_attach(tlb_console *console, tlb_allocator allocator, int32_t x, int32_t y, tlb_probe **out,
                            tlb_error *err) {
    *out = NULL;
    const tlb_console_info *info = &console->info;
    if (!console->desc.renderer || console->watcher)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "a probe needs a console with a renderer, and with no other probe");
    if (x < 0 || y < 0 || x >= info->width || y >= info->height)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "pixel %ld,%ld is outside the picture, which is %ldx%ld", (long)x,
                        (long)y, (long)info->width, (long)info->height);
    tlb_probe *probe = tlb_new(allocator, 1, sizeof *probe);
    if (!probe)
        return tlb_fail_memory(err, "a probe");
    probe->watcher = (tlb_console_watcher){note_lost, note_shown, probe};
    probe->console = console;
    probe->scene = tlb_console_scene(console);
    probe->allocator = allocator;
    probe->x = x;
    probe->y = y;
    if (probe->scene) {
        probe->untagged_sprite = console->machine->sprite;
        tlb_layered_of(console)->machine.sprite = tagged_sprite;
    }
    console->watcher = &probe->watcher;
    tlb_renderer_watch(console->desc.renderer, note_pass, probe);
    *out = probe;
    return TLB_OK;
}

void tlb_probe_detach(tlb_probe *probe) {
    if (!probe)
        return;
    if (probe->scene)
        tlb_layered_of(probe->console)->machine.sprite = probe->untagged_sprite;
    probe->console->watcher = NULL;
    tlb_renderer_watch(probe->console->desc.renderer, NULL, NULL);
    tlb_delete(probe->allocator, probe, 1, sizeof *probe);
}

const tlb_probe_result *tlb_probe_next_frame(tlb_probe *probe) {
    probe->frame = probe->console->frame;
    memset(probe->pixels, 0, sizeof probe->pixels);
    return memset(&probe->result, 0, sizeof probe->result);
}
