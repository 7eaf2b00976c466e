/* The scenes of rotated sprites, as pictures on Tilebeam's stage, moving and listing included. */
#include "workload.h"

#include "tilebeam/objects.h"

typedef struct side {
    bench_workload *work;
    tlb_surface target;
    tlb_renderer *renderer;
    tlb_bank *bank;
    tlb_stage *stage;
    tlb_object *pictures;
    tlb_list frame;
} side;

static void add_picture(side *self, tlb_stage_layer *layer, int32_t i) {
    const bench_workload *work = self->work;
    tlb_stage_sprite sprite = {.bitmap = tlb_bank_bitmap(self->bank, work->pictures[i] + 1u)};
    bench_check(tlb_stage_add_picture(layer, &sprite, &self->pictures[i], &bench_error));
    const tlb_object picture = self->pictures[i];
    const float middle = (float)work->scene.sprite_size / 2, scale = work->turns[i].scale;
    bench_check(tlb_object_set_pivot(self->stage, picture, middle, middle, &bench_error));
    bench_check(tlb_object_set_scale(self->stage, picture, work->flags[i] & TLB_FLIP_H ? -scale : scale,
                                     work->flags[i] & TLB_FLIP_V ? -scale : scale, &bench_error));
    bench_check(tlb_object_set_smooth(self->stage, picture, work->scene.effect == EFFECT_SMOOTH, &bench_error));
    if (work->scene.effect == EFFECT_GLASS)
        bench_check(tlb_object_set_color(self->stage, picture, TLB_RGBA(255, 255, 255, GLASS_ALPHA), &bench_error));
}

static void *create(bench_workload *work, const tlb_surface *target, tlb_renderer *renderer) {
    side *self = bench_alloc(work, 1, sizeof *self);
    const tlb_allocator allocator = bench_counting_allocator();
    *self = (side){.work = work, .target = *target, .renderer = renderer, .frame.allocator = allocator};
    tlb_bank_desc art = {work->sheet.image, work->sheet.size, work->sheet.size, .cache_format = TLB_ARGB8888,
                         .allocator = allocator};
    bench_check(tlb_bank_create(&art, &self->bank, &bench_error));
    bench_check(tlb_stage_create(&(tlb_stage_desc){target->width, target->height, .allocator = allocator}, &self->stage,
                                 &bench_error));
    tlb_stage_layer *layer;
    bench_check(tlb_stage_add_layer(self->stage, &(tlb_stage_layer_desc){.name = "sprites"}, &layer, &bench_error));
    self->pictures = bench_alloc(work, (size_t)work->scene.sprites, sizeof *self->pictures);
    for (int32_t i = 0; i < work->scene.sprites; i++)
        add_picture(self, layer, i);
    return self;
}

static void draw(void *state) {
    side *self = state;
    const bench_workload *work = self->work;
    for (int32_t i = 0; i < work->scene.sprites; i++) {
        bench_check(tlb_object_set_position(self->stage, self->pictures[i], work->x[i], work->y[i], 0, &bench_error));
        bench_check(tlb_object_set_rotation(self->stage, self->pictures[i], work->turns[i].angle, &bench_error));
    }
    tlb_stage_lists lists;
    bench_check(tlb_stage_list(self->stage, NULL, &lists, &bench_error));
    tlb_list_clear(&self->frame);
    tlb_list_set(&self->frame, tlb_rect_everywhere(), BACKDROP);
    tlb_list_call(&self->frame, lists.list, tlb_rect_everywhere());
    bench_check(tlb_render(self->renderer, &(tlb_pass){.list = &self->frame, .target = self->target}, 1, &bench_error));
}

static void destroy(void *state) {
    side *self = state;
    tlb_list_release(&self->frame);
    tlb_stage_destroy(self->stage);
    tlb_bank_destroy(self->bank);
}

const bench_engine bench_tilebeam_stage = {"tilebeam", create, draw, destroy};
