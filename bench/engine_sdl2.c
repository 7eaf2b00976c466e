/* The scenes in SDL2's software paths, at their best: art in the target's format, flipped ahead, run-length coded,
 * and layers drawn whole ahead of time. A changing palette is met by composing indices and converting once. */
#include "workload.h"

#include <SDL.h>

#define KEY_COLOR TLB_RGB(255, 0, 255)

typedef struct side {
    bench_workload *work;
    SDL_Surface *screen, *canvas, *veil;
    SDL_Renderer *renderer;
    SDL_Surface *
        *layers[MAX_LAYERS]; /* one each, or one for each row: run-length code is slow to enter in the middle */
    SDL_Surface **variants;
    SDL_Texture **textures, *floor;
    SDL_Surface **owned;
    size_t owned_count;
} side;

static SDL_Surface *own(side *self, SDL_Surface *surface) {
    bench_check(surface ? TLB_OK : TLB_ERR_MEMORY);
    return self->owned[self->owned_count++] = surface;
}

static SDL_Surface *wrap(side *self, const tlb_image *image) {
    static const Uint32 formats[] = {[TLB_INDEX8] = SDL_PIXELFORMAT_INDEX8,
                                     [TLB_RGB565] = SDL_PIXELFORMAT_RGB565,
                                     [TLB_XRGB8888] = SDL_PIXELFORMAT_RGB888,
                                     [TLB_RGBA8888] = SDL_PIXELFORMAT_RGBA32};
    return own(self, SDL_CreateRGBSurfaceWithFormatFrom((void *)image->pixels, image->width, image->height, 0,
                                                        image->stride, formats[image->format]));
}

static Uint32 pixel_of(const SDL_Surface *surface, tlb_color color) {
    return SDL_MapRGB(surface->format, (Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color);
}

static void set_colors(SDL_Surface *surface, const tlb_palette *palette) {
    SDL_Color colors[256];
    for (int i = 0; i < 256; i++) {
        tlb_color color = palette->rgb888[i];
        colors[i] = (SDL_Color){(Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color, 255};
    }
    SDL_SetPaletteColors(surface->format->palette, colors, 0, 256);
}

static SDL_Surface *prepare(side *self, const tlb_image *image, bool has_holes, bool half) {
    SDL_Surface *art;
    Uint32 key = 0;
    if (self->canvas != self->screen) {
        art = wrap(self, image);
        SDL_SetSurfacePalette(art, self->canvas->format->palette);
    } else {
        art =
            own(self, SDL_CreateRGBSurfaceWithFormat(0, image->width, image->height, 0, self->screen->format->format));
        key = pixel_of(art, KEY_COLOR);
        size_t bytes = art->format->BytesPerPixel;
        for (int32_t y = 0; y < image->height; y++) {
            for (int32_t x = 0; x < image->width; x++) {
                tlb_color color = tlb_image_color(image, x, y);
                Uint32 pixel = color >> 24 ? pixel_of(art, color) : key;
                SDL_memcpy((Uint8 *)art->pixels + (ptrdiff_t)y * art->pitch + (size_t)x * bytes, &pixel, bytes);
            }
        }
    }
    SDL_SetColorKey(art, has_holes, key);
    SDL_SetSurfaceRLE(art, has_holes);
    SDL_SetSurfaceAlphaMod(art, half ? 128 : 255);
    SDL_SetSurfaceBlendMode(art, half ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
    return art;
}

static void prepare_layer(side *self, int32_t index) {
    const bench_layer *layer = &self->work->layers[index];
    tlb_image whole = bench_whole_layer(self->work, layer);
    int32_t parts = layer->lines ? whole.height : 1, height = whole.height / parts;
    self->layers[index] = bench_alloc(self->work, (size_t)parts, sizeof(SDL_Surface *));
    for (int32_t i = 0; i < parts; i++) {
        tlb_image part = tlb_image_crop(&whole, (tlb_rect){0, i * height, whole.width, height});
        self->layers[index][i] =
            prepare(self, &part, index > 0, self->work->scene.effect == EFFECT_BLEND && index == BLENDED_LAYER);
    }
}

static void prepare_sprite(side *self, int32_t sprite) {
    const bench_scene *scene = &self->work->scene;
    size_t variant = bench_variant_of(self->work, sprite);
    if (self->variants[variant])
        return;
    if (scene->changing_art) {
        int32_t size = scene->sprite_size;
        tlb_image live =
            tlb_image_crop(&self->work->sheet.image, (tlb_rect){0, self->work->pictures[sprite] * size, size, size});
        self->variants[variant] = wrap(self, &live);
        set_colors(self->variants[variant], live.palette);
        SDL_SetColorKey(self->variants[variant], SDL_TRUE, 0);
        return;
    }
    tlb_image image = bench_variant(self->work, sprite);
    if (!bench_is_affine(scene)) {
        self->variants[variant] = prepare(self, &image, true, TLB_BLEND_OF(self->work->flags[sprite]));
        return;
    }
    self->variants[variant] = wrap(self, &image);
    self->textures[variant] = SDL_CreateTextureFromSurface(self->renderer, self->variants[variant]);
    SDL_SetTextureScaleMode(self->textures[variant],
                            scene->effect == EFFECT_SMOOTH ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    SDL_SetTextureAlphaMod(self->textures[variant], scene->effect == EFFECT_GLASS ? GLASS_ALPHA : 255);
}

static void *create(bench_workload *work, const tlb_surface *target, tlb_renderer *renderer) {
    (void)renderer;
    side *self = bench_alloc(work, 1, sizeof *self);
    self->work = work;
    self->owned = bench_alloc(work, bench_variant_count(work) + 4096, sizeof(SDL_Surface *));
    self->variants = bench_alloc(work, bench_variant_count(work), sizeof(SDL_Surface *));
    self->textures = bench_alloc(work, bench_variant_count(work), sizeof(SDL_Texture *));
    tlb_image screen = tlb_surface_image(target);
    self->canvas = self->screen = wrap(self, &screen);
    self->renderer = SDL_CreateSoftwareRenderer(self->screen);
    if (work->scene.effect == EFFECT_PALETTE) {
        self->canvas =
            own(self, SDL_CreateRGBSurfaceWithFormat(0, target->width, target->height, 8, SDL_PIXELFORMAT_INDEX8));
        set_colors(self->canvas, &work->palettes[1]);
        screen = (tlb_image){self->canvas->pixels, NULL, target->width, target->height, self->canvas->pitch,
                             .format = TLB_INDEX8};
        /* A second view of the same pixels takes the new colours, so that the art's own palette never changes. */
        self->veil = wrap(self, &screen);
    }
    if (work->scene.effect == EFFECT_BLEND) {
        self->veil = own(self, SDL_ConvertSurface(self->screen, self->screen->format, 0));
        SDL_FillRect(self->veil, NULL, pixel_of(self->veil, FADE_COLOR));
        SDL_SetSurfaceBlendMode(self->veil, SDL_BLENDMODE_BLEND);
        SDL_SetSurfaceAlphaMod(self->veil, 255 * FADE_PARTS / 31);
    }
    for (int32_t i = 0; i < work->layer_count; i++)
        prepare_layer(self, i);
    for (int32_t i = 0; i < work->scene.sprites; i++)
        prepare_sprite(self, i);
    if (work->scene.effect == EFFECT_MODE7)
        self->floor = SDL_CreateTextureFromSurface(self->renderer, self->layers[0][0]);
    return self;
}

static void draw_layer(side *self, int32_t index) {
    const bench_layer *layer = &self->work->layers[index];
    int width = self->screen->w, height = self->screen->h;
    if (!layer->lines)
        SDL_BlitSurface(self->layers[index][0], &(SDL_Rect){layer->scroll_x, layer->scroll_y, width, height},
                        self->canvas, NULL);
    for (int y = 0; layer->lines && y < height; y++)
        SDL_LowerBlit(self->layers[index][layer->scroll_y + y],
                      &(SDL_Rect){layer->scroll_x + layer->lines[y].scroll_x, 0, width, 1}, self->canvas,
                      &(SDL_Rect){0, y, width, 1});
}

/* SDL has no matrices, so each line is a thin textured triangle pair. It cuts texture coordinates to whole texels. */
static void draw_floor(side *self) {
    const SDL_Surface *map = self->layers[0][0];
    for (int y = 0; y < self->screen->h; y++) {
        bench_ray ray = self->work->rays[y];
        SDL_Vertex corners[4];
        for (int i = 0; i < 4; i++) {
            int x = i % 2 * self->screen->w, row = y + i / 2;
            SDL_FPoint texel = {(float)(ray.u + x * ray.u_per_x) / TLB_ONE / (float)map->w,
                                (float)(ray.v + x * ray.v_per_x) / TLB_ONE / (float)map->h};
            corners[i] = (SDL_Vertex){{(float)x, (float)row}, {255, 255, 255, 255}, texel};
        }
        SDL_RenderGeometry(self->renderer, self->floor, corners, 4, (const int[]){0, 1, 2, 1, 3, 2}, 6);
    }
}

static void draw_sprite(side *self, int32_t i) {
    const bench_workload *work = self->work;
    size_t variant = bench_variant_of(work, i);
    if (!bench_is_affine(&work->scene)) {
        SDL_BlitSurface(self->variants[variant], NULL, self->canvas, &(SDL_Rect){work->x[i], work->y[i], 0, 0});
        return;
    }
    bench_turn turn = work->turns[i];
    float size = (float)work->scene.sprite_size * turn.scale;
    SDL_FRect place = {turn.x - size / 2, turn.y - size / 2, size, size};
    SDL_RenderCopyExF(self->renderer, self->textures[variant], NULL, &place, turn.angle * 180 / M_PI, NULL,
                      SDL_FLIP_NONE);
}

static void draw(void *state) {
    side *self = state;
    const bench_scene *scene = &self->work->scene;
    if (!scene->layers)
        SDL_FillRect(self->screen, NULL, pixel_of(self->screen, BACKDROP));
    for (int32_t i = 0; i < scene->layers; i++)
        self->floor ? draw_floor(self) : draw_layer(self, i);
    for (int32_t i = 0; i < scene->sprites; i++)
        draw_sprite(self, i);
    SDL_RenderFlush(self->renderer);
    if (scene->effect == EFFECT_PALETTE)
        set_colors(self->veil, &self->work->palettes[0]);
    if (self->veil)
        SDL_BlitSurface(self->veil, NULL, self->screen, NULL);
    if (scene->hud)
        draw_layer(self, scene->layers);
}

static void destroy(void *state) {
    side *self = state;
    SDL_DestroyRenderer(self->renderer);
    while (self->owned_count)
        SDL_FreeSurface(self->owned[--self->owned_count]);
}

const bench_engine bench_sdl2 = {"sdl2", create, draw, destroy};
