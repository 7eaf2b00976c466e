/* The scenes through Tilebeam's public API, listing included. */
#include "workload.h"

#include "tilebeam/scene.h"

#include <math.h>

typedef struct side {
    bench_workload *work;
    tlb_surface target;
    tlb_renderer *renderer;
    tlb_scene *scene;
    tlb_layer *layers[MAX_LAYERS];
    tlb_bank *sprites;
    const tlb_palette *palettes[MAX_PALETTES];
} side;

static tlb_bank *add_bank(side *self, const bench_sheet *sheet) {
    tlb_bank *bank;
    tlb_bank_desc desc = {.sheet = sheet->image, .tile_width = sheet->size, .tile_height = sheet->size};
    bench_check(tlb_scene_add_bank(self->scene, &desc, &bank, &bench_error));
    return bank;
}

static void *create(bench_workload *work, const tlb_surface *target, tlb_renderer *renderer) {
    side *self = bench_alloc(work, 1, sizeof *self);
    *self = (side){.work = work, .target = *target, .renderer = renderer};
    tlb_scene_desc desc = {target->width, target->height, target->format, .allocator = bench_counting_allocator()};
    bench_check(tlb_scene_create(&desc, &self->scene, &bench_error));
    tlb_scene_set_backdrop(self->scene, BACKDROP);
    for (int i = 0; i < MAX_PALETTES; i++)
        self->palettes[i] = &work->palettes[i];
    tlb_scene_set_palettes(self->scene, self->palettes, MAX_PALETTES);
    tlb_bank *bank = NULL;
    for (int32_t i = 0; i < work->layer_count; i++) {
        const bench_layer *layer = &work->layers[i];
        bank = !i || layer->is_hud ? add_bank(self, &layer->sheet) : bank;
        tlb_layer_desc shown = {layer->is_hud ? TLB_HUD : i, tlb_bank_tileset(bank), layer->columns, layer->rows,
                                .cells = layer->cells};
        bench_check(tlb_scene_add_layer(self->scene, &shown, &self->layers[i], &bench_error));
        tlb_layer_set_lines(self->layers[i], layer->lines, target->height);
    }
    if (work->scene.effect == EFFECT_BLEND)
        tlb_layer_set_paint(self->layers[BLENDED_LAYER], (tlb_paint){.blend = TLB_BLEND_HALF});
    if (work->scene.sprites)
        self->sprites = add_bank(self, &work->sheet);
    return self;
}

static void list_warps(side *self) {
    const bench_workload *work = self->work;
    for (int32_t i = 0; i < work->scene.sprites; i++) {
        bench_turn turn = work->turns[i];
        float c = cosf(turn.angle) / turn.scale * TLB_ONE, s = sinf(turn.angle) / turn.scale * TLB_ONE;
        float h = work->flags[i] & TLB_FLIP_H ? -1 : 1, v = work->flags[i] & TLB_FLIP_V ? -1 : 1;
        tlb_warp warp = {.bitmap = tlb_bank_bitmap(self->sprites, work->pictures[i] + 1u),
                         .u_per_x = (int32_t)(c * h),
                         .u_per_y = (int32_t)(s * h),
                         .v_per_x = (int32_t)(-s * v),
                         .v_per_y = (int32_t)(c * v),
                         .smooth = work->scene.effect == EFFECT_SMOOTH};
        warp.u = (32 << 16) - (int64_t)turn.x * warp.u_per_x - (int64_t)turn.y * warp.u_per_y;
        warp.v = (32 << 16) - (int64_t)turn.x * warp.v_per_x - (int64_t)turn.y * warp.v_per_y;
        warp.paint =
            (tlb_paint){.tinted = work->scene.effect == EFFECT_GLASS, .tint = TLB_RGBA(255, 255, 255, GLASS_ALPHA)};
        tlb_list_warp(tlb_scene_sprites(self->scene, 0), &warp);
    }
}

static void list_sprites(side *self) {
    const uint16_t *pictures = self->work->pictures;
    const tlb_flags *flags = self->work->flags;
    const int16_t *x = self->work->x, *y = self->work->y;
    const tlb_bitmap *const *bitmaps = tlb_bank_tileset(self->sprites).tiles + 1;
    tlb_scene *scene = self->scene;
    for (int32_t i = 0, count = self->work->scene.sprites; i < count; i++)
        tlb_scene_sprite(scene, bitmaps[pictures[i]], x[i], y[i], flags[i]);
}

static void draw(void *state) {
    side *self = state;
    const bench_workload *work = self->work;
    for (int32_t i = 0; i < work->layer_count; i++)
        tlb_layer_scroll(self->layers[i], work->layers[i].scroll_x, work->layers[i].scroll_y);
    if (work->scene.changing_art)
        tlb_bank_changed(self->sprites);
    if (bench_is_affine(&work->scene))
        list_warps(self);
    else if (self->sprites)
        list_sprites(self);
    if (work->scene.effect == EFFECT_BLEND)
        tlb_list_fade(tlb_scene_sprites(self->scene, 0), tlb_rect_everywhere(), FADE_PARTS, FADE_COLOR);
    bench_check(tlb_scene_draw(self->scene, self->renderer, &self->target, &bench_error));
}

static void destroy(void *state) {
    tlb_scene_destroy(((side *)state)->scene);
}

const bench_engine bench_tilebeam = {"tilebeam", create, draw, destroy};
