/* A frame as batches. An object that has not changed, and would be written where it already lies, is stepped over,
 * and a sprite that has only moved has its four positions rewritten. */
#include "painter.h"

#include <string.h>

static bool same_look(const tlb_node *node, tlb_pose a, tlb_pose b) {
    float hiding = node->body->animation ? node->body->animation->hide_on_stop : 0;
    return a.key == b.key && a.next_key == b.next_key && a.mix == b.mix &&
           tlb_lesser(a.since_stop, hiding) == tlb_lesser(b.since_stop, hiding);
}

/* Marks it as changed if something outside it has, on which its vertices depend. */
static void notice_changes(const tlb_stage_layer *layer, tlb_node *node) {
    const tlb_stage *stage = layer->stage;
    bool changed = node->effects && node->effects->extras[0] && layer->extra_changed > node->batched;
    if (node->body) {
        tlb_pose pose = tlb_playback_pose(&node->body->playback, stage->clock);
        changed |= !same_look(node, pose, node->body->batched_pose);
        changed |= node->body->figures.count && layer->camera_changed > node->batched;
        changed |= node->body->glyphs.count && stage->glyphs_trimmed > node->batched;
        node->body->batched_pose = pose;
    }
    if (changed)
        node->changed = stage->frame;
}

static bool is_rigid(const tlb_painter *painter, tlb_node *node) {
    const tlb_effects *effects = tlb_effects_of(node);
    const bool is_flat = effects->tilt[0][1] == 0 && effects->tilt[1][1] == 0;
    const bool is_sprite = node->kind == TLB_KIND_PICTURE || node->kind == TLB_KIND_ANIMATION;
    if (node->vertex_count != 4 || !is_sprite || !is_flat || effects->plane_mask || effects->extras[0])
        return false;
    for (int i = 0; i < 4; i++) {
        node->box[i] = (float)painter->last_box[i];
        if (node->box[i] != painter->last_box[i])
            return false;
    }
    return true;
}

static void set_positions_apart(tlb_painter *painter, size_t first) {
    tlb_batch_store *store = painter->store;
    if (!tlb_array_room(painter->stage->allocator, store->positions, store->vertices.count * 3)) {
        tlb_painter_out_of_memory(painter);
        return;
    }
    for (size_t i = first; i < store->vertices.count; i++)
        memcpy(&store->positions.items[3 * i], store->vertices.items[i].position, 3 * sizeof(float));
}

static void repaint(tlb_painter *painter, tlb_node *node) {
    tlb_batch_store *store = painter->store;
    node->first_batch = (uint32_t)store->batches.count;
    node->first_vertex = (uint32_t)store->vertices.count;
    tlb_paint_node(painter, node);
    node->batch_count = (uint32_t)store->batches.count - node->first_batch;
    node->vertex_count = (uint32_t)store->vertices.count - node->first_vertex;
    node->is_rigid = is_rigid(painter, node);
    store->is_rearranged |= node->batch_count != 0;
    if (store->is_apart)
        set_positions_apart(painter, node->first_vertex);
}

static inline void note_moved(tlb_painter *painter, uint32_t first_vertex) {
    if (!tlb_spans_add(&painter->stage->allocator, &painter->store->moved, (tlb_vertex_span){first_vertex, 4}))
        tlb_painter_out_of_memory(painter);
}

/* The same positions as painting gives. */
static void move_quad(tlb_painter *painter, const tlb_node *node) {
    tlb_batch_store *store = painter->store;
    double axes[2][2];
    tlb_flat_axes(node, axes);
    float corners[4][2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        const double origin = tlb_origin_along(node, i, axes[0][i], axes[1][i]);
        const double left = origin + axes[0][i] * node->box[0], top = axes[1][i] * node->box[1];
        const double right = origin + axes[0][i] * node->box[2], bottom = axes[1][i] * node->box[3];
        corners[0][i] = (float)(left + top);
        corners[1][i] = (float)(right + top);
        corners[2][i] = (float)(right + bottom);
        corners[3][i] = (float)(left + bottom);
    }
    const float z = node->position[2];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const size_t vertex = node->first_vertex + (size_t)i;
        float *position =
            store->is_apart ? &store->positions.items[3 * vertex] : store->vertices.items[vertex].position;
        position[0] = corners[i][0];
        position[1] = corners[i][1];
        position[2] = z;
    }
    note_moved(painter, node->first_vertex);
}

/* Empties what lies before an object's old place, so that it can stay there, unless the gaps would pass `most`. */
static void leave_gap(tlb_painter *painter, const tlb_node *node, size_t most) {
    static const uint8_t nowhere[sizeof(float[4][3])] = {0};
    tlb_batch_store *store = painter->store;
    if (!node->vertex_count || node->first_batch < store->batches.count || node->first_vertex < store->vertices.count ||
        store->gap_vertices + (node->first_vertex - store->vertices.count) > most)
        return;
    for (; store->batches.count < node->first_batch; store->batches.count++) {
        tlb_batch *batch = &store->batches.items[store->batches.count];
        store->is_rearranged |= batch->count != 0;
        batch->first = batch->count = 0;
    }
    for (; store->vertices.count < node->first_vertex; store->vertices.count += 4, store->gap_vertices += 4) {
        void *quad = &store->positions.items[3 * store->vertices.count];
        if (memcmp(quad, nowhere, sizeof nowhere) != 0) {
            memset(quad, 0, sizeof nowhere);
            note_moved(painter, (uint32_t)store->vertices.count);
        }
    }
}

static bool is_in_place(const tlb_batch_store *store, const tlb_node *node) {
    return node->first_batch == store->batches.count && node->first_vertex == store->vertices.count;
}

static tlb_status rebuild(const tlb_planned_pass *pass, tlb_error *err) {
    tlb_batch_store *store = pass->store;
    const uint64_t frame = pass->layer->stage->frame, last_whole = store->whole_at;
    const size_t last_count = store->batches.count;
    /* Once a quarter is gaps, one build closes them all. */
    const size_t most_gaps =
        store->is_apart && store->gap_vertices <= store->vertices.count / 4 ? store->vertices.count / 2 : 0;
    tlb_painter painter;
    tlb_painter_start(&painter, pass, NULL, err);
    store->last_frame = last_whole;
    store->is_rearranged = !last_whole;
    store->whole_at = store->moved.count = store->gap_vertices = 0;
    for (tlb_node *node = pass->first; node && painter.status == TLB_OK; node = node->next) {
        notice_changes(pass->layer, node);
        const bool is_good = last_whole && node->batched == last_whole && node->changed <= node->batched &&
                             (!node->has_moved || node->is_rigid);
        if (is_good && most_gaps && !is_in_place(store, node))
            leave_gap(&painter, node, most_gaps);
        if (node->has_moved)
            node->changed = frame;
        if (is_good && is_in_place(store, node)) {
            if (node->has_moved)
                move_quad(&painter, node);
            store->batches.count += node->batch_count;
            store->vertices.count += node->vertex_count;
        } else {
            repaint(&painter, node);
        }
        node->has_moved = false;
        node->batched = frame;
    }
    store->is_rearranged |= store->batches.count != last_count;
    if (painter.status == TLB_OK)
        store->whole_at = frame;
    return painter.status;
}

static tlb_status hand_over(const tlb_planned_pass *pass, bool apart, tlb_batches *out, tlb_error *err) {
    tlb_stage *stage = pass->layer->stage;
    tlb_batch_store *store = pass->store;
    if (!store->id)
        store->id = ++stage->serial;
    if (store->is_apart != apart)
        store->whole_at = 0;
    store->is_apart = apart;
    /* A layer's glow pass and its own share their batches. */
    if (store->whole_at != stage->frame)
        TLB_TRY(rebuild(pass, err));
    *out = (tlb_batches){.vertices = store->vertices.items,
                         .positions = apart ? store->positions.items : NULL,
                         .batches = store->batches.items,
                         .vertex_count = store->vertices.count,
                         .batch_count = store->batches.count,
                         .id = store->id,
                         .frame = stage->frame,
                         .view = pass->view,
                         .last_frame = store->last_frame,
                         .is_rearranged = store->is_rearranged,
                         .moved = store->moved.items,
                         .moved_count = store->moved.count};
    return TLB_OK;
}

tlb_status tlb_stage_layer_batches(tlb_stage_layer *layer, tlb_batches *out, tlb_error *err) {
    tlb_stage *stage = layer->stage;
    const uint64_t serial = layer->serial;
    *out = (tlb_batches){0};
    TLB_TRY(tlb_stage_begin_frame(stage, layer, err));
    for (layer = stage->layers; layer && layer->serial != serial;)
        layer = layer->next;
    if (!layer)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "a draw callback removed the layer that was being handed over");
    tlb_planned_pass pass = {
        .layer = layer, .first = layer->first, .store = &layer->store, .view = tlb_layer_view(layer)};
    return hand_over(&pass, false, out, err);
}

static tlb_status hand_over_frame(tlb_stage *stage, bool apart, const tlb_batch_pass **passes, size_t *count,
                                  tlb_error *err) {
    *passes = NULL;
    *count = 0;
    TLB_TRY(tlb_stage_begin_frame(stage, NULL, err));
    TLB_TRY(tlb_stage_plan(stage, err));
    if (!tlb_array_room(stage->allocator, stage->batch_passes, stage->plan.count))
        return tlb_fail_memory(err, "a frame of the stage");
    for (size_t i = 0; i < stage->plan.count; i++) {
        const tlb_planned_pass *pass = &stage->plan.items[i];
        tlb_batch_pass *out = &stage->batch_passes.items[i];
        *out = (tlb_batch_pass){.layer = pass->layer,
                                .place = pass->target ? TLB_IN_TEXTURE : pass->layer->place,
                                .target = pass->target ? &pass->target->bitmap : NULL,
                                .clears = pass->clears,
                                .clear = pass->clear};
        TLB_TRY(hand_over(pass, apart, &out->batches, err));
    }
    *passes = stage->batch_passes.items;
    *count = stage->plan.count;
    return TLB_OK;
}

tlb_status tlb_stage_batches(tlb_stage *stage, const tlb_batch_pass **passes, size_t *count, tlb_error *err) {
    return hand_over_frame(stage, false, passes, count, err);
}

tlb_status tlb_stage_batches_apart(tlb_stage *stage, const tlb_batch_pass **passes, size_t *count, tlb_error *err) {
    return hand_over_frame(stage, true, passes, count, err);
}
