/* The stage and its layers. */
#include "stage_internal.h"

#include <stdio.h>

#define DEFAULT_GLYPH_LIMIT ((size_t)64 << 20)

static tlb_status check_size(int32_t width, int32_t height, tlb_error *err) {
    if (width < 1 || height < 1 || width > TLB_MAX_SIZE || height > TLB_MAX_SIZE)
        return tlb_fail(err, TLB_ERR_LIMIT, "a stage of %ldx%ld is outside 1..%d pixels a side", (long)width,
                        (long)height, TLB_MAX_SIZE);
    return TLB_OK;
}

tlb_status tlb_stage_create(const tlb_stage_desc *desc, tlb_stage **out, tlb_error *err) {
    *out = NULL;
    TLB_TRY(check_size(desc->width, desc->height, err));
    tlb_pool pool = {.parent = desc->allocator};
    tlb_stage *stage = tlb_new(tlb_pool_allocator(&pool), 1, sizeof *stage);
    if (!stage)
        return tlb_fail_memory(err, "a stage");
    stage->pool = pool;
    stage->allocator = tlb_pool_allocator(&stage->pool);
    stage->glyphs.allocator = stage->crops.allocator = stage->allocator;
    stage->whole.allocator = stage->scene.allocator = stage->overlay.allocator = stage->allocator;
    stage->width = desc->width;
    stage->height = desc->height;
    stage->glyph_limit = desc->glyph_cache_limit ? desc->glyph_cache_limit : DEFAULT_GLYPH_LIMIT;
    *out = stage;
    return TLB_OK;
}

void tlb_stage_destroy(tlb_stage *stage) {
    if (stage)
        tlb_pool_release(&stage->pool);
}

tlb_status tlb_stage_resize(tlb_stage *stage, int32_t width, int32_t height, tlb_error *err) {
    TLB_TRY(check_size(width, height, err));
    stage->width = width;
    stage->height = height;
    for (tlb_stage_layer *layer = stage->layers; layer; layer = layer->next)
        layer->camera_changed = stage->frame + 1;
    return TLB_OK;
}

void tlb_stage_advance(tlb_stage *stage, double seconds) {
    stage->clock += tlb_hold(seconds, 0, 1e15);
}

tlb_status tlb_target_create(tlb_stage *stage, int32_t width, int32_t height, tlb_stage_target *out, tlb_error *err) {
    TLB_TRY(tlb_surface_create(stage->allocator, width, height, TLB_ARGB8888, &out->surface, err));
    out->bitmap = (tlb_bitmap){.image = tlb_surface_image(&out->surface), .version = (uint32_t)++stage->serial};
    return TLB_OK;
}

void tlb_store_release(tlb_stage *stage, tlb_batch_store *store) {
    tlb_array_release(stage->allocator, store->vertices);
    tlb_array_release(stage->allocator, store->batches);
    tlb_array_release(stage->allocator, store->moved);
    tlb_array_release(stage->allocator, store->positions);
}

static bool draws_before(const tlb_stage_layer *a, const tlb_stage_layer *b) {
    return a->place != b->place   ? a->place > b->place
           : a->order != b->order ? a->order < b->order
                                  : a->serial < b->serial;
}

static void link_layer(tlb_stage_layer *layer) {
    tlb_stage_layer **link = &layer->stage->layers;
    while (*link && draws_before(*link, layer))
        link = &(*link)->next;
    layer->next = *link;
    *link = layer;
}

static void unlink_layer(tlb_stage_layer *layer) {
    tlb_stage_layer **link = &layer->stage->layers;
    while (*link != layer)
        link = &(*link)->next;
    *link = layer->next;
}

tlb_status tlb_stage_add_layer(tlb_stage *stage, const tlb_stage_layer_desc *desc, tlb_stage_layer **out,
                               tlb_error *err) {
    *out = NULL;
    if ((unsigned)desc->place > TLB_IN_TEXTURE)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "%d is not a place for a layer", (int)desc->place);
    if (stage->layer_count == TLB_MAX_STAGE_LAYERS)
        return tlb_fail(err, TLB_ERR_LIMIT, "a stage holds at most %d layers", TLB_MAX_STAGE_LAYERS);
    tlb_stage_layer *layer = tlb_new(stage->allocator, 1, sizeof *layer);
    if (!layer)
        return tlb_fail_memory(err, "a layer");
    *layer = (tlb_stage_layer){.stage = stage,
                               .place = desc->place,
                               .serial = ++stage->serial,
                               .visible = true,
                               .write_depth = desc->write_depth,
                               .clear = desc->clear,
                               .flat_camera = {0, 0, 1, 0},
                               .extra_scale = {1, 1}};
    if (desc->name)
        snprintf(layer->name, sizeof layer->name, "%s", desc->name);
    else
        snprintf(layer->name, sizeof layer->name, "layer %lu", (unsigned long)stage->layer_count + 1);
    tlb_status status = desc->place != TLB_IN_TEXTURE
                            ? TLB_OK
                            : tlb_target_create(stage, desc->width ? desc->width : stage->width,
                                                desc->height ? desc->height : stage->height, &layer->target, err);
    if (status != TLB_OK) {
        tlb_delete(stage->allocator, layer, 1, sizeof *layer);
        return status;
    }
    link_layer(layer);
    stage->layer_count++;
    *out = layer;
    return TLB_OK;
}

/* Clears what `context` points at if that is the bitmap. */
static void strike_out(void *context, const tlb_bitmap *bitmap) {
    const tlb_bitmap **sought = context;
    if (*sought == bitmap)
        *sought = NULL;
}

tlb_status tlb_stage_remove_layer(tlb_stage_layer *layer, tlb_error *err) {
    tlb_stage *stage = layer->stage;
    const tlb_bitmap *unused = tlb_stage_layer_texture(layer);
    for (const tlb_stage_layer *other = stage->layers; unused && other; other = other->next) {
        for (const tlb_node *node = other->first; other != layer && node; node = node->next)
            tlb_node_bitmaps(node, strike_out, &unused);
        if (!unused)
            return tlb_fail(err, TLB_ERR_ARGUMENT, "layer '%s' still uses the texture of layer '%s'", other->name,
                            layer->name);
    }
    while (layer->first)
        tlb_node_remove(layer->first);
    unlink_layer(layer);
    stage->layer_count--;
    tlb_layer_release_glow(layer);
    tlb_store_release(stage, &layer->store);
    tlb_surface_destroy(stage->allocator, &layer->target.surface);
    tlb_delete(stage->allocator, layer, 1, sizeof *layer);
    return TLB_OK;
}

void tlb_stage_layer_set_order(tlb_stage_layer *layer, int32_t order) {
    unlink_layer(layer);
    layer->order = order;
    link_layer(layer);
}

void tlb_stage_layer_set_visible(tlb_stage_layer *layer, bool visible) {
    layer->visible = visible;
}

void tlb_stage_layer_set_glow(tlb_stage_layer *layer, float strength) {
    layer->glow_strength = (float)tlb_hold(strength, 0, 1);
}

void tlb_stage_layer_map_extra(tlb_stage_layer *layer, float offset_x, float offset_y, float scale_x, float scale_y) {
    layer->extra_offset[0] = offset_x;
    layer->extra_offset[1] = offset_y;
    layer->extra_scale[0] = scale_x;
    layer->extra_scale[1] = scale_y;
    layer->extra_changed = layer->stage->frame + 1;
}

const tlb_bitmap *tlb_stage_layer_texture(const tlb_stage_layer *layer) {
    return layer->place == TLB_IN_TEXTURE ? &layer->target.bitmap : NULL;
}

size_t tlb_stage_layer_count(const tlb_stage_layer *layer) {
    return layer->count;
}
