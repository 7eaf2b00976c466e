/* A frame as batches. An object that has not changed, and would be written where it already lies, is stepped over. */
#include "painter.h"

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

static tlb_status rebuild(const tlb_planned_pass *pass, tlb_error *err) {
    tlb_batch_store *store = pass->store;
    const uint64_t frame = pass->layer->stage->frame, last_whole = store->whole_at;
    tlb_painter painter;
    tlb_painter_start(&painter, pass, NULL, err);
    store->whole_at = 0;
    for (tlb_node *node = pass->first; node && painter.status == TLB_OK; node = node->next) {
        notice_changes(pass->layer, node);
        if (last_whole && node->batched == last_whole && node->changed <= node->batched &&
            node->first_batch == store->batches.count && node->first_vertex == store->vertices.count) {
            store->batches.count += node->batch_count;
            store->vertices.count += node->vertex_count;
        } else {
            node->first_batch = (uint32_t)store->batches.count;
            node->first_vertex = (uint32_t)store->vertices.count;
            tlb_paint_node(&painter, node);
            node->batch_count = (uint32_t)store->batches.count - node->first_batch;
            node->vertex_count = (uint32_t)store->vertices.count - node->first_vertex;
        }
        node->batched = frame;
    }
    if (painter.status == TLB_OK)
        store->whole_at = frame;
    return painter.status;
}

static tlb_status hand_over(const tlb_planned_pass *pass, tlb_batches *out, tlb_error *err) {
    tlb_stage *stage = pass->layer->stage;
    tlb_batch_store *store = pass->store;
    if (!store->id)
        store->id = ++stage->serial;
    /* A layer's glow pass and its own share their batches. */
    if (store->whole_at != stage->frame)
        TLB_TRY(rebuild(pass, err));
    *out = (tlb_batches){.vertices = store->vertices.items,
                         .batches = store->batches.items,
                         .vertex_count = store->vertices.count,
                         .batch_count = store->batches.count,
                         .id = store->id,
                         .frame = stage->frame,
                         .view = pass->view};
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
    return hand_over(&pass, out, err);
}

tlb_status tlb_stage_batches(tlb_stage *stage, const tlb_batch_pass **passes, size_t *count, tlb_error *err) {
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
        TLB_TRY(hand_over(pass, &out->batches, err));
    }
    *passes = stage->batch_passes.items;
    *count = stage->plan.count;
    return TLB_OK;
}
