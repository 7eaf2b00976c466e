/* The stage inside a program's own 3D scene: flames and outlined text among spinning cubes, then a HUD over a blurred
 * texture layer.
 *
 *     example-cubes            in a window
 *     example-cubes OUT.png    one frame, with no window */
#include "cubes.h"
#include "show.h"
#include "tilebeam/assets/png.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdio.h>

/* From 620 units in front of the origin and a little above it, with y down. Depth runs from 100 to 1900 units. */
static const float camera[16] = {1.35f, 0,      0,      0,     0, -2.256f, 0.379f, 0.341f,
                                 0,     0.818f, 1.044f, 0.94f, 0, 150,     477.8f, 620};

static void draw_frame(show *s, const cubes *scene, float seconds) {
    show_go_to(s, seconds);
    cubes_draw(scene, camera, seconds);
    check(tlb_gpu_draw(s->gpu, &error));
}

static int save_picture(const char *path) {
    tlb_headless_gl *context;
    tlb_surface picture;
    show s;
    check(tlb_headless_gl_open(tlb_heap_allocator(), WIDTH, HEIGHT, &context, &error));
    const cubes scene = cubes_create();
    show_open(&s, tlb_headless_gl_loader(context), camera);
    draw_frame(&s, &scene, 2.4f);
    check(tlb_surface_create(tlb_pool_allocator(&s.pool), WIDTH, HEIGHT, TLB_ARGB8888, &picture, &error));
    check(tlb_headless_gl_read(context, 0, 0, &picture, &error));
    const tlb_image image = tlb_surface_image(&picture);
    check(tlb_png_save(tlb_heap_allocator(), path, &image, &error));
    const tlb_gpu_stats stats = tlb_gpu_get_stats(s.gpu);
    printf("%s: %zu draw calls on %s\n", path, stats.draw_calls, stats.device);
    show_close(&s);
    tlb_headless_gl_close(context);
    return 0;
}

static tlb_gl_function ask_sdl(const char *name) {
    return (tlb_gl_function)SDL_GL_GetProcAddress(name);
}

static bool is_still_wanted(void) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
    return true;
}

static int play_in_window(void) {
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
        window =
            SDL_CreateWindow("Cubes", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    }
    if (!window || !SDL_GL_CreateContext(window)) {
        fprintf(stderr, "no window with OpenGL ES 3: %s\n", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);
    const cubes scene = cubes_create();
    show s;
    show_open(&s, ask_sdl, camera);
    while (is_still_wanted()) {
        draw_frame(&s, &scene, (float)SDL_GetTicks() / 1000);
        SDL_GL_SwapWindow(window);
    }
    show_close(&s);
    SDL_Quit();
    return 0;
}

int main(int argc, char **argv) {
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fprintf(stderr, "usage: %s [OUT.png]\n", argv[0]);
        return 2;
    }
    return argc == 2 ? save_picture(argv[1]) : play_in_window();
}
