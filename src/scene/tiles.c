/* A tileset of the layer's own, which joins several and animates tiles by changing its entries. */
#include "effects_internal.h"

#include <string.h>

tlb_status tlb_layer_add_tileset(tlb_layer *layer, tlb_tileset tileset, uint32_t *offset, tlb_error *err) {
    TLB_TRY(tlb_layer_ready_effects(layer, err));
    tlb_layer_effects *effects = layer->effects;
    tlb_tileset old = layer->grid.tileset;
    size_t kept = old.count ? old.count : 1, added = tileset.count ? tileset.count - 1 : 0, count = kept + added;
    if (added > TLB_MAX_TILE || count - 1 > TLB_MAX_TILE)
        return tlb_fail(err, TLB_ERR_LIMIT, "%lu more tiles would pass a layer's limit of %lu", (unsigned long)added,
                        (unsigned long)TLB_MAX_TILE);
    tlb_allocator allocator = tlb_pool_allocator(&layer->pool);
    const tlb_bitmap **tiles = tlb_new(allocator, 2 * count, sizeof *tiles);
    if (!tiles)
        return tlb_fail_memory(err, "a layer's tileset");
    for (size_t tile = 1; tile < count; tile++)
        tiles[tile] =
            tile >= kept ? tileset.tiles[tile - kept + 1] : (effects->tiles ? effects->tiles : old.tiles)[tile];
    memcpy(tiles + count, tiles, count * sizeof *tiles);
    tlb_delete(allocator, effects->tiles, 2 * kept, sizeof *tiles);
    effects->tiles = tiles;
    layer->grid.tileset = (tlb_tileset){tiles + count, (uint32_t)count};
    *offset = (uint32_t)kept - 1;
    return TLB_OK;
}

static void show(const tlb_layer *layer, uint32_t tile, uint32_t as) {
    layer->effects->tiles[layer->grid.tileset.count + tile] = layer->effects->tiles[as];
}

static void animate(tlb_layer *layer) {
    for (size_t i = 0; i < layer->effects->animation_count; i++) {
        const tlb_tile_animation *animation = &layer->effects->animations[i];
        const tlb_tile_frame *frame = animation->frames;
        uint64_t time = (layer->scene->clock - animation->start) % animation->length;
        for (; time >= (uint64_t)frame->duration; frame++)
            time -= (uint64_t)frame->duration;
        show(layer, animation->tile, frame->tile);
    }
}

static void stop(tlb_layer *layer, uint32_t tile) {
    tlb_layer_effects *effects = layer->effects;
    for (size_t i = 0; i < effects->animation_count; i++) {
        tlb_tile_animation *animation = &effects->animations[i];
        if (animation->tile == tile) {
            tlb_delete(tlb_pool_allocator(&layer->pool), animation->frames, (size_t)animation->count,
                       sizeof *animation->frames);
            *animation = effects->animations[--effects->animation_count];
            show(layer, tile, tile);
            return;
        }
    }
}

static tlb_status check_tile(const tlb_layer *layer, uint32_t tile, uint32_t least, tlb_error *err) {
    uint32_t count = layer->grid.tileset.count;
    if (tile < least || tile >= count)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "tile %lu is outside the tileset (%lu tiles)", (unsigned long)tile,
                        (unsigned long)(count ? count - 1 : 0));
    return TLB_OK;
}

tlb_status tlb_layer_animate(tlb_layer *layer, uint32_t tile, const tlb_tile_frame *frames, int32_t count,
                             tlb_error *err) {
    TLB_TRY(check_tile(layer, tile, 1, err));
    tlb_tile_animation animation = {.tile = tile, .count = count, .start = layer->scene->clock};
    for (int32_t i = 0; i < count; i++) {
        TLB_TRY(check_tile(layer, frames[i].tile, 0, err));
        if (frames[i].duration < 1)
            return tlb_fail(err, TLB_ERR_ARGUMENT, "a duration of %ld frames is under 1", (long)frames[i].duration);
        animation.length += (uint64_t)frames[i].duration;
    }
    uint32_t offset;
    if (!layer->effects || !layer->effects->tiles)
        TLB_TRY(tlb_layer_add_tileset(layer, (tlb_tileset){0}, &offset, err));
    if (count < 1) {
        stop(layer, tile);
        return TLB_OK;
    }
    tlb_layer_effects *effects = layer->effects;
    tlb_allocator allocator = tlb_pool_allocator(&layer->pool);
    if (tlb_reserve(allocator, &effects->animations, &effects->animation_capacity, effects->animation_count + 1,
                    sizeof animation))
        animation.frames = tlb_new(allocator, (size_t)count, sizeof *frames);
    if (!animation.frames)
        return tlb_fail_memory(err, "a tile's animation");
    memcpy(animation.frames, frames, (size_t)count * sizeof *frames);
    stop(layer, tile);
    effects->animations[effects->animation_count++] = animation;
    layer->animate = animate;
    return TLB_OK;
}
