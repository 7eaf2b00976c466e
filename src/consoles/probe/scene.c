/* The parts of a scene, as a probe names them. */
#include "effects_internal.h"
#include "probe_internal.h"

static tlb_probe_step step_on_layer(const tlb_layer *layer) {
    tlb_probe_step step = tlb_probe_step_on(layer->slot == TLB_HUD ? "HUD"
                                            : layer->slot < 0      ? "background"
                                                                   : "layer",
                                            layer->tag);
    if (layer->slot >= 0)
        TLB_APPEND(step.layer, " %ld", (long)layer->slot);
    if (layer->name && layer->name[0])
        TLB_APPEND(step.layer, " '%.64s'", layer->name);
    return step;
}

static tlb_probe_step step_on_sprites(int32_t under, tlb_tag tag) {
    tlb_probe_step step = tlb_probe_step_on("sprites", tag);
    if (under >= 0)
        TLB_APPEND(step.layer, " under %ld", (long)under);
    return step;
}

const tlb_layer *tlb_probe_place_in_scene(const tlb_probe *probe, const tlb_item *item, tlb_probe_step *step) {
    static const char *const names[] = {[TLB_PART_OTHER] = "stage",
                                        [TLB_PART_BACKDROP] = "backdrop",
                                        [TLB_PART_GLOW] = "glow",
                                        [TLB_PART_FADE] = "fade"};
    tlb_scene_part part = tlb_part_of_tag(item->outer_tag);
    int32_t slot = tlb_slot_of_tag(item->outer_tag);
    const tlb_layer *layer = part == TLB_PART_LAYER ? tlb_scene_layer(probe->scene, slot) : NULL;
    if (layer)
        *step = step_on_layer(layer);
    else if (part == TLB_PART_SPRITES)
        *step = step_on_sprites(slot, item->tag);
    else if (part != TLB_PART_LAYER)
        *step = tlb_probe_step_on(names[part], part == TLB_PART_OTHER ? item->tag : 0);

    if (part == TLB_PART_OTHER)
        TLB_APPEND(step->what, "object");
    else if (part == TLB_PART_GLOW)
        TLB_APPEND(step->what, "the blurred picture");
    else if (layer && (item->type == TLB_ITEM_SPRITE || item->type == TLB_ITEM_WARP))
        TLB_APPEND(step->what, "tile");
    if (item->type == TLB_ITEM_SPRITE && step->what[0])
        TLB_APPEND(step->what, " at %ld,%ld", (long)item->x, (long)item->y);
    return layer;
}

static void note_layer(tlb_probe *probe, const tlb_layer *layer) {
    if (!layer)
        return;
    tlb_probe_step loss = step_on_layer(layer);
    tlb_grid grid = tlb_layer_placed_grid(layer);
    if (layer->hidden || (tlb_layer_as_grid(layer, &grid) && !grid.cells))
        loss.absent = "it is not visible";
    else if (layer->steps[TLB_STEP_WINDOW] && !tlb_window_shows(&layer->effects->window, probe->x, probe->y))
        loss.absent = "its window leaves out this pixel";
    if (loss.absent)
        tlb_probe_add_loss(&probe->result.here, &loss);
}

static void note_cut_sprite(void *user, const tlb_item *item) {
    tlb_probe *probe = user;
    tlb_probe_step loss = tlb_probe_step_on("sprites", item->tag);
    loss.absent = "the sprites' window leaves out this pixel";
    if (item->bitmap)
        tlb_probe_name_sprite(probe, &loss, item->bitmap, item->warp ? NULL : &(tlb_rect){item->x, item->y, 0, 0});
    tlb_probe_add_loss(&probe->result.here, &loss);
}

void tlb_probe_scene_losses(tlb_probe *probe) {
    const tlb_scene *scene = probe->scene;
    bool is_cut = scene->list_sprites && !tlb_window_shows(&scene->effects->sprite_window, probe->x, probe->y);
    note_layer(probe, scene->background);
    for (size_t i = 0; i <= scene->slot_count; i++) {
        bool is_top = i == scene->slot_count;
        if (is_cut)
            tlb_list_visit(is_top ? &scene->sprites : &scene->slots[i].sprites, tlb_probe_pixel(probe), note_cut_sprite,
                           probe, NULL);
        note_layer(probe, is_top ? scene->hud : scene->slots[i].layer);
    }
}
