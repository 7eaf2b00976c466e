/* Glow. The picture is halved three times, with its dim parts taken off at the first. Each
 * level is then added to the next larger one, and the largest is added to the picture. */
#include "effects_internal.h"
#include "octave.h"

enum { LEVELS = 3, LIST_WORDS = 16 };

typedef struct tlb_glow {
    tlb_extra_pass pass;
    tlb_surface levels[LEVELS];
    uint8_t threshold, strength;
} tlb_glow;

static tlb_status flush(tlb_renderer *renderer, tlb_list *list, const tlb_surface *target, tlb_error *err) {
    tlb_status status = tlb_render(renderer, &(tlb_pass){.list = list, .target = *target}, 1, err);
    tlb_list_clear(list);
    return status;
}

static tlb_status draw_glow(void *user, tlb_renderer *renderer, const tlb_surface *target, tlb_error *err) {
    tlb_glow *glow = user;
    uint64_t memory[LIST_WORDS];
    tlb_list list = {.memory = (uint8_t *)memory, .capacity = sizeof memory};
    tlb_image last = tlb_surface_image(target);
    for (int level = 0; level < LEVELS; level++) {
        tlb_list_halved(&list, &last, level ? 0 : glow->threshold, level ? 255 : glow->strength);
        TLB_TRY(flush(renderer, &list, &glow->levels[level], err));
        last = tlb_surface_image(&glow->levels[level]);
    }
    for (int level = LEVELS - 1; level >= 0; level--) {
        last = tlb_surface_image(&glow->levels[level]);
        tlb_list_tag(&list, tlb_part_tag(TLB_PART_GLOW, 0));
        tlb_list_doubled(&list, &last);
        TLB_TRY(flush(renderer, &list, level ? &glow->levels[level - 1] : target, err));
    }
    return TLB_OK;
}

static tlb_status ready_glow(tlb_scene *scene, tlb_error *err) {
    TLB_TRY(tlb_scene_ready_effects(scene, err));
    tlb_allocator allocator = tlb_pool_allocator(&scene->pool);
    if (!scene->effects->glow)
        scene->effects->glow = tlb_new(allocator, 1, sizeof(tlb_glow));
    tlb_glow *glow = scene->effects->glow;
    if (!glow)
        return tlb_fail_memory(err, "the glow");
    int32_t width = scene->desc.width, height = scene->desc.height;
    for (int level = 0; level < LEVELS; level++) {
        width = (width + 1) / 2;
        height = (height + 1) / 2;
        if (!glow->levels[level].pixels)
            TLB_TRY(tlb_surface_create(allocator, width, height, TLB_XRGB8888, &glow->levels[level], err));
    }
    glow->pass = (tlb_extra_pass){draw_glow, glow, TLB_BEFORE_FADE, glow->pass.next};
    return TLB_OK;
}

tlb_status tlb_scene_set_glow(tlb_scene *scene, int32_t threshold, int32_t strength, tlb_error *err) {
    if (threshold < 0 || threshold > 255 || strength < 0 || strength > 255)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "a glow's threshold %ld or strength %ld is outside 0..255",
                        (long)threshold, (long)strength);
    if (!strength) {
        if (scene->effects && scene->effects->glow)
            tlb_scene_remove_pass(scene, &scene->effects->glow->pass);
        return TLB_OK;
    }
    if (scene->desc.format == TLB_INDEX8)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "an indexed scene cannot glow");
    TLB_TRY(ready_glow(scene, err));
    scene->effects->glow->threshold = (uint8_t)threshold;
    scene->effects->glow->strength = (uint8_t)strength;
    tlb_scene_add_pass(scene, &scene->effects->glow->pass);
    return TLB_OK;
}
