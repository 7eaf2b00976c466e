/* A frame as draw lists. */
#include "painter.h"
#include "triangle.h"

/* Pixels; more than the blurs and the changes of size spread a glow. */
enum { GLOW_SPREAD = 40 };

static tlb_status list_nodes(const tlb_planned_pass *pass, tlb_list *list, tlb_error *err) {
    tlb_painter painter;
    tlb_painter_start(&painter, pass, list, err);
    for (const tlb_node *node = pass->first; node && painter.status == TLB_OK; node = node->next) {
        if (node->tag != list->tag)
            tlb_list_tag(list, node->tag);
        tlb_paint_node(&painter, node);
    }
    return painter.status;
}

static tlb_rect lit_area(const tlb_list *glow_pass) {
    tlb_rect lit = {0};
    for (const tlb_command *command = NULL; (command = tlb_list_next(glow_pass, command));) {
        const tlb_shading *shading = tlb_command_params(command);
        if (command->kind == &tlb_triangles_kind && tlb_program_has(shading->material.program, TLB_OP_GLOW))
            lit = tlb_rect_union(lit, command->clip);
    }
    return lit;
}

/* Away from what glows there is only nothing to blur and to add. */
static tlb_status list_glow_quad(const tlb_planned_pass *pass, tlb_list *list, tlb_error *err) {
    tlb_layer_glow *glow = pass->layer->glow;
    tlb_list *quad = &glow->lists[pass->first - glow->quads];
    const tlb_rect lit = glow->lit;
    const int32_t shrink = pass->shrink;
    if (tlb_rect_is_empty(lit))
        return TLB_OK;
    tlb_list_clear(quad);
    tlb_list_call(list, quad,
                  (tlb_rect){(lit.x - GLOW_SPREAD) / shrink, (lit.y - GLOW_SPREAD) / shrink,
                             (lit.width + 2 * GLOW_SPREAD) / shrink, (lit.height + 2 * GLOW_SPREAD) / shrink});
    TLB_TRY(list_nodes(pass, quad, err));
    return quad->overflowed ? tlb_fail_memory(err, "a glow") : TLB_OK;
}

static tlb_status list_pass(const tlb_planned_pass *pass, tlb_list *list, tlb_error *err) {
    if (pass->clears)
        tlb_list_set(list, tlb_rect_everywhere(), pass->clear);
    TLB_TRY(pass->shrink ? list_glow_quad(pass, list, err) : list_nodes(pass, list, err));
    if (pass->view.glow)
        pass->layer->glow->lit = lit_area(list);
    return list->overflowed ? tlb_fail_memory(err, "a frame of the stage") : TLB_OK;
}

/* The list for a pass into one of the stage's own textures. */
static tlb_list *add_pass(tlb_stage *stage, const tlb_planned_pass *pass, const tlb_depth *depth) {
    tlb_list *list = &stage->lists.items[stage->passes.count];
    list->allocator = stage->allocator;
    tlb_list_clear(list);
    bool deep = depth && pass->view.test_depth;
    stage->passes.items[stage->passes.count++] = (tlb_pass){.list = list,
                                                            .target = pass->target->surface,
                                                            .depth = deep ? depth->values : NULL,
                                                            .depth_stride = deep ? depth->stride : 0};
    pass->target->bitmap.version = (uint32_t)++stage->serial;
    return list;
}

tlb_status tlb_stage_list(tlb_stage *stage, const tlb_depth *depth, tlb_stage_lists *out, tlb_error *err) {
    *out = (tlb_stage_lists){.list = &stage->whole, .scene = &stage->scene, .overlay = &stage->overlay};
    TLB_TRY(tlb_stage_begin_frame(stage, NULL, err));
    tlb_list_clear(&stage->whole);
    tlb_list_clear(&stage->scene);
    tlb_list_clear(&stage->overlay);
    TLB_TRY(tlb_stage_plan(stage, err));
    stage->passes.count = 0;
    if (!tlb_array_room(stage->allocator, stage->passes, stage->plan.count) ||
        !tlb_array_room(stage->allocator, stage->lists, stage->plan.count))
        return tlb_fail_memory(err, "a frame of the stage");
    for (size_t i = 0; i < stage->plan.count; i++) {
        const tlb_planned_pass *pass = &stage->plan.items[i];
        tlb_list *on_screen = pass->layer->place == TLB_IN_SCENE ? &stage->scene : &stage->overlay;
        TLB_TRY(list_pass(pass, pass->target ? add_pass(stage, pass, depth) : on_screen, err));
        out->uses_depth |= pass->view.test_depth;
    }
    tlb_rect picture = {0, 0, stage->width, stage->height};
    tlb_list_call(&stage->whole, &stage->scene, picture);
    tlb_list_call(&stage->whole, &stage->overlay, picture);
    out->passes = stage->passes.items;
    out->pass_count = stage->passes.count;
    return stage->whole.overflowed ? tlb_fail_memory(err, "a frame of the stage") : TLB_OK;
}

tlb_status tlb_stage_draw(tlb_stage *stage, tlb_renderer *renderer, const tlb_surface *target, const tlb_depth *depth,
                          tlb_error *err) {
    if (target->format == TLB_INDEX8 || target->width != stage->width || target->height != stage->height)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "the stage needs a target of %ldx%ld that is not indexed",
                        (long)stage->width, (long)stage->height);
    tlb_stage_lists lists;
    TLB_TRY(tlb_stage_list(stage, depth, &lists, err));
    TLB_TRY(tlb_render(renderer, lists.passes, lists.pass_count, err));
    tlb_pass last = {.list = lists.list,
                     .target = *target,
                     .depth = depth ? depth->values : NULL,
                     .depth_stride = depth ? depth->stride : 0};
    return tlb_render(renderer, &last, 1, err);
}
