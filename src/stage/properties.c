/* What can be set on an object. */
#include "stage_internal.h"
#include "tilebeam/math.h"
#include "turn.h"

#include <string.h>

const tlb_effects tlb_plain_effects = {
    .params = {0, 0.5f}, .light = {2, 2}, .tilt = {{1, 0}, {1, 0}}, .second_color = TLB_RGB(0, 0, 0)};

static inline tlb_status edit(tlb_stage *stage, tlb_object object, tlb_node **node, tlb_error *err) {
    return tlb_node_edit(stage, object, TLB_ANY_KIND, node, err);
}

static inline tlb_status move(tlb_stage *stage, tlb_object object, tlb_node **node, tlb_error *err) {
    TLB_TRY(tlb_node_find(stage, object, TLB_ANY_KIND, node, err));
    (*node)->has_moved = true;
    return TLB_OK;
}

static tlb_status edit_effects(tlb_stage *stage, tlb_object object, unsigned kinds, tlb_effects **out, tlb_error *err) {
    tlb_node *node;
    TLB_TRY(tlb_node_edit(stage, object, kinds, &node, err));
    if (!node->effects) {
        node->effects = tlb_new(stage->allocator, 1, sizeof *node->effects);
        if (!node->effects)
            return tlb_fail_memory(err, "an object's effects");
        *node->effects = tlb_plain_effects;
    }
    *out = node->effects;
    return TLB_OK;
}

static inline tlb_status set_pair(float pair[2], float x, float y, const char *what, tlb_error *err) {
    TLB_TRY(tlb_check_finite((const float[]){x, y}, 2, what, err));
    pair[0] = x;
    pair[1] = y;
    return TLB_OK;
}

tlb_status tlb_object_set_position(tlb_stage *stage, tlb_object object, float x, float y, float z, tlb_error *err) {
    tlb_node *node;
    TLB_TRY(move(stage, object, &node, err));
    TLB_TRY(tlb_check_finite(&z, 1, "a position", err));
    TLB_TRY(set_pair(node->position, x, y, "a position", err));
    node->position[2] = z;
    return TLB_OK;
}

tlb_status tlb_object_set_pivot(tlb_stage *stage, tlb_object object, float x, float y, tlb_error *err) {
    tlb_node *node;
    TLB_TRY(move(stage, object, &node, err));
    return set_pair(node->pivot, x, y, "a pivot", err);
}

tlb_status tlb_object_set_scale(tlb_stage *stage, tlb_object object, float x, float y, tlb_error *err) {
    tlb_node *node;
    TLB_TRY(move(stage, object, &node, err));
    return set_pair(node->scale, x, y, "a scale", err);
}

tlb_status tlb_object_set_rotation(tlb_stage *stage, tlb_object object, float radians, tlb_error *err) {
    tlb_node *node;
    TLB_TRY(move(stage, object, &node, err));
    TLB_TRY(tlb_check_finite(&radians, 1, "a rotation", err));
    if (radians != node->rotation) {
        node->rotation = radians;
        tlb_turn(radians, &node->cosine, &node->sine);
    }
    return TLB_OK;
}

tlb_status tlb_object_set_tilt(tlb_stage *stage, tlb_object object, float about_x, float about_y, tlb_error *err) {
    const float angles[2] = {about_x, about_y};
    tlb_effects *effects;
    TLB_TRY(tlb_check_finite(angles, 2, "a tilt", err));
    TLB_TRY(edit_effects(stage, object, TLB_ANY_KIND, &effects, err));
    for (int i = 0; i < 2; i++)
        tlb_turn(angles[i], &effects->tilt[i][0], &effects->tilt[i][1]);
    return TLB_OK;
}

tlb_status tlb_object_set_color(tlb_stage *stage, tlb_object object, tlb_color color, tlb_error *err) {
    tlb_node *node;
    TLB_TRY(edit(stage, object, &node, err));
    node->color = color;
    return TLB_OK;
}

tlb_status tlb_object_set_second_color(tlb_stage *stage, tlb_object object, tlb_color color, tlb_error *err) {
    tlb_effects *effects;
    TLB_TRY(edit_effects(stage, object, TLB_ANY_KIND, &effects, err));
    effects->second_color = color;
    return TLB_OK;
}

tlb_status tlb_object_set_program(tlb_stage *stage, tlb_object object, tlb_program program, tlb_error *err) {
    tlb_node *node;
    TLB_TRY(edit(stage, object, &node, err));
    if ((unsigned)program >= TLB_PROGRAM_COUNT)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "unknown program %d", (int)program);
    node->program = (uint8_t)program;
    return TLB_OK;
}

tlb_status tlb_object_set_params(tlb_stage *stage, tlb_object object, float x, float y, tlb_error *err) {
    const tlb_node *node = tlb_node_of(stage, object);
    if (node && x == tlb_effects_of(node)->params[0] && y == tlb_effects_of(node)->params[1])
        return TLB_OK;
    tlb_effects *effects;
    TLB_TRY(edit_effects(stage, object, TLB_ANY_KIND, &effects, err));
    return set_pair(effects->params, x, y, "params", err);
}

tlb_status tlb_object_set_light(tlb_stage *stage, tlb_object object, float x, float y, tlb_error *err) {
    tlb_effects *effects;
    TLB_TRY(edit_effects(stage, object, TLB_ANY_KIND, &effects, err));
    return set_pair(effects->light, x, y, "a light", err);
}

tlb_status tlb_object_set_extra(tlb_stage *stage, tlb_object object, uint32_t index, const tlb_bitmap *bitmap,
                                tlb_error *err) {
    if (index >= TLB_MAX_EXTRAS)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "extra texture %lu is outside 0..%d", (unsigned long)index,
                        TLB_MAX_EXTRAS - 1);
    tlb_effects *effects;
    TLB_TRY(edit_effects(stage, object, TLB_ANY_KIND, &effects, err));
    effects->extras[index] = bitmap && bitmap->image.width > 0 && bitmap->image.height > 0 ? bitmap : NULL;
    return TLB_OK;
}

tlb_status tlb_object_set_blend(tlb_stage *stage, tlb_object object, tlb_blend blend, tlb_error *err) {
    tlb_node *node;
    TLB_TRY(edit(stage, object, &node, err));
    if ((unsigned)blend >= TLB_BLEND_COUNT)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "%d is not a blend", (int)blend);
    node->blend = (uint8_t)blend;
    return TLB_OK;
}

tlb_status tlb_object_set_smooth(tlb_stage *stage, tlb_object object, bool smooth, tlb_error *err) {
    tlb_node *node;
    TLB_TRY(edit(stage, object, &node, err));
    node->smooth = smooth;
    return TLB_OK;
}

tlb_status tlb_object_set_visible(tlb_stage *stage, tlb_object object, bool visible, tlb_error *err) {
    tlb_node *node;
    TLB_TRY(edit(stage, object, &node, err));
    node->visible = visible;
    return TLB_OK;
}

tlb_status tlb_object_set_tag(tlb_stage *stage, tlb_object object, tlb_tag tag, tlb_error *err) {
    tlb_node *node;
    TLB_TRY(tlb_node_find(stage, object, TLB_ANY_KIND, &node, err));
    node->tag = tag;
    return TLB_OK;
}

static tlb_status normalise(tlb_clip_plane *plane, tlb_error *err) {
    TLB_TRY(tlb_check_finite(plane->point, 3, "a clip plane", err));
    TLB_TRY(tlb_check_finite(plane->normal, 3, "a clip plane", err));
    TLB_TRY(tlb_check_finite(&plane->softness, 1, "a clip plane", err));
    float *n = plane->normal;
    double length = tlb_sqrt((double)n[0] * n[0] + (double)n[1] * n[1] + (double)n[2] * n[2]);
    if (length == 0 || plane->softness < 0)
        return tlb_fail(err, TLB_ERR_ARGUMENT,
                        "a clip plane needs a normal that is not 0, and a softness of 0 or more");
    for (int axis = 0; axis < 3; axis++)
        n[axis] = (float)(n[axis] / length);
    return TLB_OK;
}

tlb_status tlb_object_set_clip(tlb_stage *stage, tlb_object object, uint32_t index, const tlb_clip_plane *plane,
                               tlb_error *err) {
    if (index >= TLB_CLIP_PLANES)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "clip plane %lu is outside 0..%d", (unsigned long)index,
                        TLB_CLIP_PLANES - 1);
    tlb_clip_plane unit = plane ? *plane : (tlb_clip_plane){.normal = {1}};
    tlb_effects *effects;
    TLB_TRY(normalise(&unit, err));
    TLB_TRY(edit_effects(stage, object, TLB_ANY_KIND, &effects, err));
    effects->planes[index] = unit;
    effects->plane_mask = (uint8_t)(plane ? effects->plane_mask | 1u << index : effects->plane_mask & ~(1u << index));
    return TLB_OK;
}

tlb_status tlb_object_set_local_clip(tlb_stage *stage, tlb_object object, const float area[4], tlb_error *err) {
    tlb_effects *effects;
    TLB_TRY(tlb_check_finite(area, area ? 4 : 0, "a local clip", err));
    TLB_TRY(edit_effects(stage, object, TLB_KINDS(ANIMATION) | TLB_KINDS(PICTURE) | TLB_KINDS(TEXT), &effects, err));
    effects->has_local_clip = area != NULL;
    if (area)
        memcpy(effects->local_clip, area, sizeof effects->local_clip);
    return TLB_OK;
}

tlb_status tlb_check_sprite(const tlb_stage_sprite *sprite, tlb_error *err) {
    TLB_TRY(tlb_check_finite(sprite->offset, 2, "a sprite's offset", err));
    TLB_TRY(tlb_check_finite(sprite->scale, 2, "a sprite's scale", err));
    return tlb_check_finite(sprite->coord, 4, "a sprite's coord", err);
}

tlb_status tlb_object_set_sprite(tlb_stage *stage, tlb_object object, const tlb_stage_sprite *sprite, tlb_error *err) {
    tlb_node *node;
    TLB_TRY(tlb_node_edit(stage, object, TLB_KINDS(PICTURE) | TLB_KINDS(TILES), &node, err));
    TLB_TRY(tlb_check_sprite(sprite, err));
    node->sprite = *sprite;
    return TLB_OK;
}

tlb_status tlb_object_set_coord(tlb_stage *stage, tlb_object object, const float coord[4], tlb_error *err) {
    tlb_node *node;
    TLB_TRY(tlb_node_find(stage, object, TLB_ANY_KIND, &node, err));
    tlb_stage_sprite sprite = node->sprite;
    memcpy(sprite.coord, coord, sizeof sprite.coord);
    return tlb_object_set_sprite(stage, object, &sprite, err);
}

tlb_status tlb_check_tile(const tlb_stage_tile *tile, tlb_error *err) {
    return tlb_check_finite((const float[]){tile->x, tile->y, tile->rotation, tile->scale}, 4, "a sprite's place", err);
}

tlb_status tlb_tiles_set(tlb_stage *stage, tlb_object object, size_t index, const tlb_stage_tile *tile,
                         tlb_error *err) {
    tlb_node *node;
    TLB_TRY(tlb_node_edit(stage, object, TLB_KINDS(TILES), &node, err));
    TLB_TRY(tlb_check_tile(tile, err));
    tlb_node_body *body = node->body;
    if (index > body->tiles.count)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "tile %lu is past the %lu that there are", (unsigned long)index,
                        (unsigned long)body->tiles.count);
    if (index == TLB_MAX_OBJECTS)
        return tlb_fail(err, TLB_ERR_LIMIT, "an object holds at most %d tiles", TLB_MAX_OBJECTS);
    if (index == body->tiles.count && !tlb_array_room(stage->allocator, body->tiles, 1))
        return tlb_fail_memory(err, "tiles");
    body->tiles.count += index == body->tiles.count;
    body->tiles.items[index] = *tile;
    return TLB_OK;
}

size_t tlb_tiles_count(const tlb_stage *stage, tlb_object object) {
    const tlb_node *node = tlb_node_of(stage, object);
    return node && node->body ? node->body->tiles.count : 0;
}

tlb_status tlb_object_clear(tlb_stage *stage, tlb_object object, tlb_error *err) {
    tlb_node *node;
    TLB_TRY(tlb_node_edit(stage, object, TLB_KINDS(TILES) | TLB_FIGURE_KINDS, &node, err));
    node->body->tiles.count = node->body->figures.count = node->body->points.count = node->body->indices.count = 0;
    return TLB_OK;
}
