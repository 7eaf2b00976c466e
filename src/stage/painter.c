/* Places each object, and paints the kinds that are only sprites. */
#include "painter.h"

#include "tilebeam/math.h"

void tlb_painter_start(tlb_painter *painter, const tlb_planned_pass *pass, tlb_list *list, tlb_error *err) {
    tlb_stage *stage = pass->layer->stage;
    *painter = (tlb_painter){.stage = stage,
                             .layer = pass->layer,
                             .view = pass->view,
                             .list = list,
                             .store = list ? &stage->waiting : pass->store,
                             .err = err};
    painter->store->vertices.count = painter->store->batches.count = 0;
    for (size_t column = 0; column < 4; column++) {
        const double *clip = &pass->view.camera[4 * column];
        painter->to_screen[0][column] = (clip[3] + clip[0]) * 0.5 * pass->view.width;
        painter->to_screen[1][column] = (clip[3] - clip[1]) * 0.5 * pass->view.height;
        painter->to_screen[2][column] = clip[2];
        painter->to_screen[3][column] = clip[3];
    }
}

void tlb_painter_out_of_memory(tlb_painter *painter) {
    if (painter->status == TLB_OK)
        painter->status = tlb_fail_memory(painter->err, "a frame of the stage");
}

void tlb_painter_flush(tlb_painter *painter) {
    tlb_batch_store *store = painter->store;
    if (!painter->list)
        return;
    for (size_t i = 0; i < store->batches.count; i++) {
        const tlb_batch *batch = &store->batches.items[i];
        tlb_list_triangles(painter->list, &painter->view, &batch->material, store->vertices.items + batch->first,
                           batch->count);
    }
    store->vertices.count = store->batches.count = 0;
}

static void tilt(const tlb_effects *effects, double axis[3]) {
    const float *about_x = effects->tilt[0], *about_y = effects->tilt[1];
    double x = axis[0], y = axis[1] * about_x[0] - axis[2] * about_x[1],
           z = axis[1] * about_x[1] + axis[2] * about_x[0];
    axis[0] = x * about_y[0] + z * about_y[1];
    axis[1] = y;
    axis[2] = z * about_y[0] - x * about_y[1];
}

static void place(const tlb_node *node, tlb_node_placement *out) {
    double flat[2][2];
    tlb_flat_axes(node, flat);
    *out = (tlb_node_placement){.axes = {{flat[0][0], flat[0][1], 0}, {flat[1][0], flat[1][1], 0}, {0, 0, 1}}};
    for (int axis = 0; node->effects && axis < 3; axis++)
        tilt(node->effects, out->axes[axis]);
    for (int i = 0; i < 3; i++)
        out->origin[i] = tlb_origin_along(node, i, out->axes[0][i], out->axes[1][i]);
}

void tlb_paint_tile(tlb_painter *painter, const tlb_stage_sprite *sprite, const tlb_stage_tile *tile) {
    const tlb_node_placement whole = painter->placement;
    const bool turned = tile->rotation != 0;
    const double c = (turned ? tlb_cos(tile->rotation) : 1) * tile->scale;
    const double s = turned ? tlb_sin(tile->rotation) * tile->scale : 0;
    for (int i = 0; i < 3; i++) {
        painter->placement.origin[i] += whole.axes[0][i] * tile->x + whole.axes[1][i] * tile->y;
        painter->placement.axes[0][i] = whole.axes[0][i] * c + whole.axes[1][i] * s;
        painter->placement.axes[1][i] = whole.axes[1][i] * c - whole.axes[0][i] * s;
    }
    tlb_paint_sprites(painter, sprite, NULL, 0, 0, 0, tlb_color_product(painter->node->color, tile->color));
    painter->placement = whole;
}

static tlb_color color_between(tlb_color from, tlb_color to, double share) {
    tlb_color color = 0;
    for (int shift = 0; shift < 32; shift += 8)
        color |= (tlb_color)((from >> shift & 255) * (1 - share) + (to >> shift & 255) * share + 0.5) << shift;
    return color;
}

/* The parts of two composite frames are paired in their order. */
static void paint_animation(tlb_painter *painter) {
    const tlb_node_body *body = painter->node->body;
    const tlb_stage_animation *animation = body->animation;
    tlb_pose pose = tlb_playback_pose(&body->playback, painter->stage->clock);
    if (pose.key >= animation->key_count || pose.next_key >= animation->key_count)
        return;
    const tlb_stage_key *key = &animation->keys[pose.key], *next = &animation->keys[pose.next_key];
    tlb_color color = tlb_color_product(painter->node->color, color_between(key->color, next->color, pose.mix));
    if (animation->hide_on_stop > 0)
        color = tlb_color_faded(color, 1 - pose.since_stop / animation->hide_on_stop);
    for (uint32_t i = 0; i < key->part_count || i < next->part_count; i++)
        tlb_paint_sprites(painter, i < key->part_count ? &key->parts[i] : NULL,
                          i < next->part_count ? &next->parts[i] : NULL, pose.mix, 0, 0, color);
}

void tlb_paint_node(tlb_painter *painter, const tlb_node *node) {
    if (!node->visible)
        return;
    painter->node = node;
    painter->effects = tlb_effects_of(node);
    painter->first_batch = painter->store->batches.count;
    painter->program = node->program;
    painter->underlay_only = painter->is_mask = painter->has_extra_box = false;
    place(node, &painter->placement);
    switch ((tlb_kind)node->kind) {
    case TLB_KIND_PICTURE:
        tlb_paint_sprites(painter, &node->sprite, NULL, 0, 0, 0, node->color);
        break;
    case TLB_KIND_ANIMATION:
        paint_animation(painter);
        break;
    case TLB_KIND_TILES:
        for (size_t i = 0; i < node->body->tiles.count; i++)
            tlb_paint_tile(painter, &node->sprite, &node->body->tiles.items[i]);
        break;
    case TLB_KIND_TEXT:
        tlb_paint_text(painter);
        break;
    case TLB_KIND_SHAPE:
    case TLB_KIND_CUSTOM:
        tlb_paint_figures(painter);
        break;
    }
    if (painter->store->batches.count)
        tlb_painter_flush(painter);
}
