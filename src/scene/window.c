/* A window is a list that is called once for each rectangle that the window is made of. */
#include "effects_internal.h"

tlb_span tlb_window_span(const tlb_window *window, int32_t y) {
    tlb_rect line = tlb_rect_intersect(window->area, (tlb_rect){0, y, TLB_MAX_SIZE, 1});
    if (window->spans && line.width) {
        int64_t index = (int64_t)y - window->area.y;
        tlb_span span = index < window->span_count ? window->spans[index] : (tlb_span){0};
        line = tlb_rect_intersect(line, (tlb_rect){span.x, y, span.width, 1});
    }
    return (tlb_span){line.x, line.width};
}

static void list_band(tlb_list *list, const tlb_list *inner, bool inverted, tlb_rect band, tlb_rect clip) {
    if (inverted) {
        tlb_list_call(list, inner, tlb_rect_intersect(clip, (tlb_rect){0, band.y, band.x, band.height}));
        band = (tlb_rect){band.x + band.width, band.y, TLB_MAX_SIZE, band.height};
    }
    tlb_list_call(list, inner, tlb_rect_intersect(clip, band));
}

void tlb_list_window(tlb_list *list, const tlb_list *inner, const tlb_window *window, tlb_rect clip) {
    clip = tlb_rect_intersect(clip, tlb_rect_everywhere());
    tlb_rect band = {0, clip.y, 0, 0};
    for (int32_t y = clip.y; y < clip.y + clip.height; y++, band.height++) {
        tlb_span span = tlb_window_span(window, y);
        if (span.x != band.x || span.width != band.width) {
            list_band(list, inner, window->inverted, band, clip);
            band = (tlb_rect){span.x, y, span.width, 0};
        }
    }
    list_band(list, inner, window->inverted, band, clip);
}

static void list_layer_in_window(tlb_layer *layer, const tlb_grid *grid, tlb_rect clip, tlb_list *list) {
    tlb_list *inner = &layer->effects->inside_window[grid->choice == TLB_FRONT_CELLS];
    tlb_list_clear(inner);
    inner->allocator = tlb_pool_allocator(&layer->pool);
    inner->palettes = list->palettes;
    inner->palette_count = list->palette_count;
    tlb_layer_list_from(TLB_STEP_WINDOW + 1, layer, grid, clip, inner);
    tlb_list_window(list, inner, &layer->effects->window, clip);
}

tlb_status tlb_layer_set_window(tlb_layer *layer, const tlb_window *window, tlb_error *err) {
    if (window) {
        TLB_TRY(tlb_layer_ready_effects(layer, err));
        layer->effects->window = *window;
    }
    layer->steps[TLB_STEP_WINDOW] = window ? list_layer_in_window : NULL;
    return TLB_OK;
}

static void list_sprites_in_window(tlb_scene *scene, const tlb_list *sprites) {
    tlb_list_window(&scene->frame, sprites, &scene->effects->sprite_window, tlb_scene_screen(scene));
}

tlb_status tlb_scene_set_sprite_window(tlb_scene *scene, const tlb_window *window, tlb_error *err) {
    if (window) {
        TLB_TRY(tlb_scene_ready_effects(scene, err));
        scene->effects->sprite_window = *window;
    }
    scene->list_sprites = window ? list_sprites_in_window : NULL;
    return TLB_OK;
}
