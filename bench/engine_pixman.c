/* The scenes in pixman, at its best: art premultiplied, with any half blend
 * already in its alpha, flipped ahead, layers drawn whole ahead of time, and tight boxes for rotated sprites. */
#include "workload.h"

#include <math.h>
#include <pixman.h>

typedef struct side {
    bench_workload *work;
    pixman_image_t *screen, *veil;
    pixman_image_t *rgb565; /* composing in 32 bits and converting once is twice as fast as composing in 16 */
    pixman_image_t *layers[MAX_LAYERS];
    pixman_image_t **variants, **live_variants; /* art that changes is converted again for each frame */
    pixman_indexed_t colors;
    pixman_image_t **owned;
    size_t owned_count;
} side;

static pixman_image_t *own(side *self, pixman_image_t *image) {
    bench_check(image ? TLB_OK : TLB_ERR_MEMORY);
    return self->owned[self->owned_count++] = image;
}

static pixman_color_t color_of(tlb_color color, uint32_t alpha) {
    return (pixman_color_t){(uint16_t)((color >> 16 & 255) * alpha * 257 / 255),
                            (uint16_t)((color >> 8 & 255) * alpha * 257 / 255),
                            (uint16_t)((color & 255) * alpha * 257 / 255), (uint16_t)(alpha * 257)};
}

static void copy(pixman_image_t *from, pixman_image_t *to) {
    pixman_image_composite32(PIXMAN_OP_SRC, from, NULL, to, 0, 0, 0, 0, 0, 0, pixman_image_get_width(to),
                             pixman_image_get_height(to));
}

static pixman_image_t *wrap_indexed(side *self, const tlb_image *image) {
    pixman_image_t *art = own(self, pixman_image_create_bits(PIXMAN_c8, image->width, image->height,
                                                             (uint32_t *)image->pixels, image->stride));
    pixman_image_set_indexed(art, &self->colors);
    return art;
}

static pixman_image_t *prepare(side *self, const tlb_image *image, bool has_holes, uint32_t opacity) {
    pixman_image_t *art = own(self, pixman_image_create_bits(PIXMAN_a8r8g8b8, image->width, image->height, NULL, 0));
    uint32_t *pixels = pixman_image_get_data(art);
    for (int32_t i = 0; i < image->width * image->height; i++) {
        tlb_color color = tlb_image_color(image, i % image->width, i / image->width);
        pixman_color_t c = color_of(color, (color >> 24) * opacity / 255);
        pixels[i] = TLB_RGBA(c.red >> 8, c.green >> 8, c.blue >> 8, c.alpha >> 8);
    }
    if (has_holes)
        return art;
    pixman_image_t *opaque = own(self, pixman_image_create_bits(PIXMAN_x8r8g8b8, image->width, image->height, NULL, 0));
    copy(art, opaque);
    return opaque;
}

static void prepare_sprite(side *self, int32_t sprite) {
    bench_workload *work = self->work;
    size_t variant = bench_variant_of(work, sprite);
    if (self->variants[variant])
        return;
    tlb_image image = bench_variant(work, sprite);
    bool half = TLB_BLEND_OF(work->flags[sprite]) || work->scene.effect == EFFECT_GLASS;
    self->variants[variant] = prepare(self, &image, true, half ? GLASS_ALPHA : 255);
    if (work->scene.effect == EFFECT_SMOOTH)
        pixman_image_set_filter(self->variants[variant], PIXMAN_FILTER_BILINEAR, NULL, 0);
    if (work->scene.changing_art)
        image = tlb_image_crop(&work->sheet.image,
                               (tlb_rect){0, work->pictures[sprite] * image.height, image.width, image.height});
    if (work->scene.changing_art || work->scene.effect == EFFECT_PALETTE)
        self->live_variants[variant] = wrap_indexed(self, &image);
}

static void *create(bench_workload *work, const tlb_surface *target, tlb_renderer *renderer) {
    (void)renderer;
    side *self = bench_alloc(work, 1, sizeof *self);
    self->work = work;
    self->owned = bench_alloc(work, 2 * bench_variant_count(work) + 16, sizeof(pixman_image_t *));
    self->variants = bench_alloc(work, bench_variant_count(work), sizeof(pixman_image_t *));
    self->live_variants = bench_alloc(work, bench_variant_count(work), sizeof(pixman_image_t *));
    bool narrow = target->format == TLB_RGB565;
    self->screen = own(self, pixman_image_create_bits(PIXMAN_x8r8g8b8, target->width, target->height,
                                                      narrow ? NULL : target->pixels, target->stride));
    if (narrow)
        self->rgb565 = own(self, pixman_image_create_bits(PIXMAN_r5g6b5, target->width, target->height, target->pixels,
                                                          target->stride));
    bool blends = work->scene.effect == EFFECT_BLEND;
    pixman_color_t fade = color_of(FADE_COLOR, 255 * FADE_PARTS / 31);
    self->veil = blends ? own(self, pixman_image_create_solid_fill(&fade)) : NULL;
    for (int32_t i = 0; i < work->layer_count; i++) {
        tlb_image whole = bench_whole_layer(work, &work->layers[i]);
        self->layers[i] = work->scene.effect == EFFECT_PALETTE
                              ? wrap_indexed(self, &whole)
                              : prepare(self, &whole, i > 0, blends && i == BLENDED_LAYER ? 128 : 255);
    }
    for (int32_t i = 0; i < work->scene.sprites; i++)
        prepare_sprite(self, i);
    return self;
}

static void draw_layer(side *self, int32_t index) {
    const bench_layer *layer = &self->work->layers[index];
    const bench_scene *scene = &self->work->scene;
    bool is_floor = scene->effect == EFFECT_MODE7;
    int32_t height = layer->lines || is_floor ? 1 : scene->height;
    for (int32_t y = 0; y < scene->height; y += height) {
        bench_ray ray = self->work->rays[y];
        if (is_floor)
            pixman_image_set_transform(
                self->layers[index],
                &(pixman_transform_t){{{ray.u_per_x, 0, ray.u}, {ray.v_per_x, 0, ray.v}, {0, 0, TLB_ONE}}});
        pixman_image_composite32(index ? PIXMAN_OP_OVER : PIXMAN_OP_SRC, self->layers[index], NULL, self->screen,
                                 layer->scroll_x + (layer->lines ? layer->lines[y].scroll_x : 0), layer->scroll_y + y,
                                 0, 0, 0, y, scene->width, height);
    }
}

static void draw_sprite(side *self, int32_t i) {
    const bench_workload *work = self->work;
    pixman_image_t *art = self->variants[bench_variant_of(work, i)];
    int32_t size = work->scene.sprite_size, x = work->x[i], y = work->y[i];
    if (bench_is_affine(&work->scene)) {
        bench_turn turn = work->turns[i];
        double c = cos((double)turn.angle), s = sin((double)turn.angle), middle = size / 2.0;
        int32_t reach = (int32_t)ceil((fabs(c) + fabs(s)) * middle * turn.scale);
        c /= turn.scale, s /= turn.scale;
        pixman_f_transform_t exact = {{{c, s, middle - (c + s) * reach}, {-s, c, middle - (c - s) * reach}, {0, 0, 1}}};
        pixman_transform_t transform;
        pixman_transform_from_pixman_f_transform(&transform, &exact);
        pixman_image_set_transform(art, &transform);
        x = (int32_t)turn.x - reach, y = (int32_t)turn.y - reach, size = 2 * reach;
    }
    pixman_image_composite32(PIXMAN_OP_OVER, art, NULL, self->screen, 0, 0, 0, 0, x, y, size, size);
}

static void draw(void *state) {
    side *self = state;
    const bench_scene *scene = &self->work->scene;
    if (scene->changing_art || scene->effect == EFFECT_PALETTE) {
        for (int i = 1; i < 256; i++)
            self->colors.rgba[i] = tlb_palette_get(&self->work->palettes[0], (uint8_t)i);
        for (size_t i = 0; i < bench_variant_count(self->work); i++)
            if (self->live_variants[i])
                copy(self->live_variants[i], self->variants[i]);
    }
    pixman_color_t backdrop = color_of(BACKDROP, 255);
    if (!scene->layers)
        pixman_image_fill_boxes(PIXMAN_OP_SRC, self->screen, &backdrop, 1,
                                &(pixman_box32_t){0, 0, scene->width, scene->height});
    for (int32_t i = 0; i < scene->layers; i++)
        draw_layer(self, i);
    for (int32_t i = 0; i < scene->sprites; i++)
        draw_sprite(self, i);
    if (self->veil)
        pixman_image_composite32(PIXMAN_OP_OVER, self->veil, NULL, self->screen, 0, 0, 0, 0, 0, 0, scene->width,
                                 scene->height);
    if (scene->hud)
        draw_layer(self, scene->layers);
    if (self->rgb565)
        copy(self->screen, self->rgb565);
}

static void destroy(void *state) {
    side *self = state;
    while (self->owned_count)
        pixman_image_unref(self->owned[--self->owned_count]);
}

const bench_engine bench_pixman = {"pixman", create, draw, destroy};
