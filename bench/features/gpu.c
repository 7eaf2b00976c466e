/* The CPU time to move, turn and submit sprites, beside SDL2's opengles2 renderer. Both have an OpenGL ES context from
 * EGL with no window, and both draw into a framebuffer with nothing attached. So the driver takes every call and every
 * upload, and then drops the draw: it neither transforms nor rasterises. This leans toward SDL2, whose vertices stay in
 * its own memory until a draw needs them, while ours are copied. It says nothing of any GPU's speed. */
#include "feature.h"

#include "tilebeam/gpu.h"
#include "tilebeam/objects.h"

#define SDL_MAIN_HANDLED
#include <GLES3/gl3.h>
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720, SIDE = 16, ACROSS = 8, IMAGES = ACROSS * ACROSS, SHEET = SIDE * ACROSS };

typedef struct sprite {
    float x, y, angle, dx, dy, spin;
} sprite;

typedef struct swarm {
    sprite *sprites;
    int count, oldest;
    float time;
    uint32_t art[SHEET * SHEET];

    tlb_stage *stage;
    tlb_object *objects;
    tlb_gpu *gpu;

    SDL_Renderer *renderer;
    SDL_Texture *atlas, *textures[IMAGES];
} swarm;

static SDL_Rect cell_of(int index) {
    return (SDL_Rect){index % ACROSS * SIDE, index % IMAGES / ACROSS * SIDE, SIDE, SIDE};
}

static void drop_draws(tlb_gl_loader loader) {
    GLuint empty = 0;
    ((PFNGLGENFRAMEBUFFERSPROC)loader("glGenFramebuffers"))(1, &empty);
    ((PFNGLBINDFRAMEBUFFERPROC)loader("glBindFramebuffer"))(GL_FRAMEBUFFER, empty);
}

static tlb_gl_function ask_sdl(const char *name) {
    return (tlb_gl_function)SDL_GL_GetProcAddress(name);
}

static void tick(swarm *s) {
    s->time = s->time < 60 ? s->time + 1 : 0;
}

static void draw_still(void *context) {
    bench_check(tlb_gpu_draw(((swarm *)context)->gpu, &bench_error));
}

static void draw_ours(void *context) {
    swarm *s = context;
    tick(s);
    for (int i = 0; i < s->count; i++) {
        const sprite *at = &s->sprites[i];
        tlb_object_set_position(s->stage, s->objects[i], at->x + at->dx * s->time, at->y + at->dy * s->time, 0, NULL);
        tlb_object_set_rotation(s->stage, s->objects[i], at->angle + at->spin * s->time, NULL);
    }
    draw_still(s);
}

/* The hindmost sprite goes to the front, as when an old particle dies and a new one is born. */
static void draw_churning(void *context) {
    swarm *s = context;
    bench_check(tlb_object_replace(s->stage, s->objects[s->oldest++ % s->count], TLB_IN_FRONT, 0, &bench_error));
    draw_ours(s);
}

/* Any change but a move makes the stage paint the sprite again. */
static void draw_fading(void *context) {
    swarm *s = context;
    for (int i = 0; i < s->count; i++)
        tlb_object_set_color(s->stage, s->objects[i], TLB_RGBA(255, 255, 255, 255 - (int)s->time), NULL);
    draw_ours(s);
}

static void draw_with_sdl(swarm *s, bool from_atlas) {
    tick(s);
    for (int i = 0; i < s->count; i++) {
        const sprite *at = &s->sprites[i];
        const SDL_Rect cell = cell_of(i);
        const SDL_FRect place = {at->x + at->dx * s->time, at->y + at->dy * s->time, SIDE, SIDE};
        SDL_RenderCopyExF(s->renderer, from_atlas ? s->atlas : s->textures[i % IMAGES], from_atlas ? &cell : NULL,
                          &place, (at->angle + at->spin * s->time) * (180 / M_PI), NULL, SDL_FLIP_NONE);
    }
    SDL_RenderFlush(s->renderer);
}

static void draw_sdl_images(void *context) {
    draw_with_sdl(context, false);
}

static void draw_sdl_atlas(void *context) {
    draw_with_sdl(context, true);
}

static SDL_Texture *sdl_texture(const swarm *s, SDL_Rect area) {
    SDL_Texture *texture =
        SDL_CreateTexture(s->renderer, SDL_PIXELFORMAT_ABGR8888, SDL_TEXTUREACCESS_STATIC, area.w, area.h);
    SDL_UpdateTexture(texture, NULL, &s->art[area.y * SHEET + area.x], SHEET * 4);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return texture;
}

/* From 64 textures, and then from one atlas. */
static void time_sdl(swarm *s, const char *device, double us[2]) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, "opengles2", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_RENDER_BATCHING, "1", SDL_HINT_OVERRIDE);
    SDL_Window *window = SDL_Init(SDL_INIT_VIDEO) ? NULL : SDL_CreateWindow("", 0, 0, WIDTH, HEIGHT, 0);
    SDL_RendererInfo info;
    s->renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED) : NULL;
    if (!s->renderer || SDL_GetRendererInfo(s->renderer, &info) || strcmp(info.name, "opengles2") != 0) {
        fprintf(stderr, "gpu: SDL2 has no opengles2 renderer here: %s\n", SDL_GetError());
        exit(1);
    }
    const char *theirs = (const char *)((PFNGLGETSTRINGPROC)ask_sdl("glGetString"))(GL_RENDERER);
    if (strcmp(theirs, device) != 0) {
        fprintf(stderr, "gpu: SDL2 chose the device %s, and we chose %s\n", theirs, device);
        exit(1);
    }
    s->atlas = sdl_texture(s, (SDL_Rect){0, 0, SHEET, SHEET});
    for (int i = 0; i < IMAGES; i++)
        s->textures[i] = sdl_texture(s, cell_of(i));
    drop_draws(ask_sdl);
    us[0] = bench_time(draw_sdl_images, s);
    us[1] = bench_time(draw_sdl_atlas, s);
    SDL_DestroyRenderer(s->renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
}

static void set_stage(swarm *s, tlb_allocator allocator) {
    const tlb_bank_desc art = {.sheet = {s->art, NULL, SHEET, SHEET, SHEET * 4, TLB_RGBA8888, 0, false},
                               .tile_width = SIDE,
                               .tile_height = SIDE,
                               .allocator = allocator};
    tlb_bank *bank;
    tlb_stage_layer *layer;
    bench_check(tlb_bank_create(&art, &bank, &bench_error));
    bench_check(tlb_stage_create(&(tlb_stage_desc){WIDTH, HEIGHT, .allocator = allocator}, &s->stage, &bench_error));
    bench_check(tlb_stage_add_layer(s->stage, &(tlb_stage_layer_desc){0}, &layer, &bench_error));
    for (int i = 0; i < s->count; i++) {
        const tlb_stage_sprite picture = {.bitmap = tlb_bank_bitmap(bank, (uint32_t)(1 + i % IMAGES))};
        bench_check(tlb_stage_add_picture(layer, &picture, &s->objects[i], &bench_error));
        bench_check(tlb_object_set_pivot(s->stage, s->objects[i], SIDE / 2.0f, SIDE / 2.0f, &bench_error));
    }
}

static void compare(const bench_run *run, swarm *s) {
    tlb_pool pool = {.parent = tlb_heap_allocator()};
    const tlb_allocator allocator = tlb_pool_allocator(&pool);
    tlb_headless_gl *context;
    if (tlb_headless_gl_open(tlb_heap_allocator(), WIDTH, HEIGHT, &context, &bench_error) != TLB_OK) {
        fprintf(stderr, "gpu: not measured: %s\n", bench_error.message);
        return;
    }
    set_stage(s, allocator);
    const tlb_gpu_desc desc = {s->stage, tlb_headless_gl_loader(context), .allocator = allocator};
    bench_check(tlb_gpu_create(&desc, &s->gpu, &bench_error));
    drop_draws(desc.get_proc_address);
    const double moving = bench_time(draw_ours, s), still = bench_time(draw_still, s);
    s->oldest = 0;
    const double churning = bench_time(draw_churning, s), fading = bench_time(draw_fading, s);
    char device[128], input[192];
    snprintf(device, sizeof device, "%s", tlb_gpu_get_stats(s->gpu).device);
    tlb_gpu_destroy(s->gpu);
    tlb_headless_gl_close(context);
    tlb_pool_release(&pool);

    double sdl[2];
    time_sdl(s, device, sdl);
    snprintf(input, sizeof input, "%d moving, %s", s->count, device);
    bench_row(run, "gpu submit", input, moving, "SDL2 opengles2, 64 textures", sdl[0]);
    bench_row(run, "gpu submit", input, moving, "SDL2 opengles2, one atlas", sdl[1]);
    snprintf(input, sizeof input, "%d moving, one reordered, %s", s->count, device);
    bench_row(run, "gpu submit", input, churning, "SDL2 opengles2, one atlas", sdl[1]);
    snprintf(input, sizeof input, "%d moving and fading, %s", s->count, device);
    bench_row(run, "gpu submit", input, fading, NULL, 0);
    snprintf(input, sizeof input, "%d still, %s", s->count, device);
    bench_row(run, "gpu submit", input, still, NULL, 0);
}

void bench_feature_gpu(const bench_run *run) {
    enum { MOST = 100000 };
    static sprite sprites[MOST];
    static tlb_object objects[MOST];
    static swarm s = {.sprites = sprites, .objects = objects};
    uint64_t seed = run->seed;
    for (int i = 0; i < SHEET * SHEET; i++)
        s.art[i] = (uint32_t)bench_between(&seed, INT32_MIN, INT32_MAX);
    for (int i = 0; i < MOST; i++)
        sprites[i] = (sprite){(float)bench_between(&seed, 60, WIDTH - 80), (float)bench_between(&seed, 60, HEIGHT - 80),
                              (float)bench_between(&seed, 0, 628) / 100,   (float)bench_between(&seed, -99, 99) / 100,
                              (float)bench_between(&seed, -99, 99) / 100,  (float)bench_between(&seed, 1, 99) / 1000};
    for (s.count = MOST / 100; s.count <= MOST; s.count *= 100)
        compare(run, &s);
}
