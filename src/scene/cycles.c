/* Palettes that cycle and mix. */
#include "effects_internal.h"

void tlb_palette_mix(tlb_palette *palette, const tlb_palette *from, const tlb_palette *to, uint8_t share) {
    for (int index = 0; index < 256; index++) {
        tlb_color mixed = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            uint32_t a = from->rgb888[index] >> shift & 255, b = to->rgb888[index] >> shift & 255;
            mixed |= (a * (255u - share) + b * share + 127) / 255 << shift;
        }
        tlb_palette_set(palette, (uint8_t)index, mixed);
    }
}

static tlb_status check_range(int32_t first, int32_t count, tlb_error *err) {
    if (first < 0 || count < 1 || count > 256 - first)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "%ld colours from index %ld are outside a palette's 0..255", (long)count,
                        (long)first);
    return TLB_OK;
}

tlb_status tlb_palette_rotate(tlb_palette *palette, int32_t first, int32_t count, int32_t steps, tlb_error *err) {
    TLB_TRY(check_range(first, count, err));
    tlb_color moved[256];
    for (int32_t i = 0; i < count; i++)
        moved[i] = tlb_palette_get(palette, (uint8_t)(first + tlb_floor_mod((int64_t)i - steps, count)));
    for (int32_t i = 0; i < count; i++)
        tlb_palette_set(palette, (uint8_t)(first + i), moved[i]);
    return TLB_OK;
}

static void cycle_palettes(tlb_scene *scene) {
    for (size_t i = 0; i < scene->effects->cycle_count; i++) {
        tlb_palette_cycle *cycle = &scene->effects->cycles[i];
        int64_t period = cycle->period < 0 ? -(int64_t)cycle->period : cycle->period;
        int64_t steps = (int64_t)(scene->clock - cycle->moved) / period;
        cycle->moved += (uint64_t)(steps * period);
        if (steps)
            tlb_palette_rotate(cycle->palette, cycle->first, cycle->count,
                               (int32_t)((cycle->period < 0 ? -steps : steps) % cycle->count), NULL);
    }
}

/* A negative `first` stands for any. */
static void stop(tlb_scene_effects *effects, const tlb_palette *palette, int32_t first) {
    size_t kept = 0;
    for (size_t i = 0; i < effects->cycle_count; i++)
        if (effects->cycles[i].palette != palette || (first >= 0 && effects->cycles[i].first != first))
            effects->cycles[kept++] = effects->cycles[i];
    effects->cycle_count = kept;
}

tlb_status tlb_scene_cycle(tlb_scene *scene, tlb_palette *palette, int32_t first, int32_t count, int32_t period,
                           tlb_error *err) {
    TLB_TRY(check_range(first, count, err));
    TLB_TRY(tlb_scene_ready_effects(scene, err));
    tlb_scene_effects *effects = scene->effects;
    /* Asking again for a running cycle, as a game may on every frame, leaves it running. */
    for (size_t i = 0; i < effects->cycle_count; i++) {
        tlb_palette_cycle *cycle = &effects->cycles[i];
        if (cycle->palette == palette && cycle->first == first && period) {
            *cycle = (tlb_palette_cycle){palette, first, count, period, cycle->moved};
            return TLB_OK;
        }
    }
    stop(effects, palette, first);
    if (!period)
        return TLB_OK;
    if (!tlb_reserve(tlb_pool_allocator(&scene->pool), &effects->cycles, &effects->cycle_capacity,
                     effects->cycle_count + 1, sizeof *effects->cycles))
        return tlb_fail_memory(err, "a palette cycle");
    effects->cycles[effects->cycle_count++] = (tlb_palette_cycle){palette, first, count, period, scene->clock};
    scene->cycle_palettes = cycle_palettes;
    return TLB_OK;
}

void tlb_scene_stop_cycles(tlb_scene *scene, const tlb_palette *palette) {
    if (scene->effects)
        stop(scene->effects, palette, -1);
}
