/* Two scenes at once, each with its own thread and its own threaded renderer. tools/check-threads runs this under
 * ThreadSanitizer. */
#include "support.h"

#include "base_internal.h"
#include "thread_pool.h"
#include "tilebeam/shapes.h"
#include "tilebeam/sprite.h"

#include <pthread.h>
#include <string.h>

enum { WIDTH = 1280, HEIGHT = 720, SIDE = 32, FRAMES = 3 };

/* Both scenes read it. */
static uint32_t art[SIDE * SIDE];

typedef struct show {
    uint32_t thread_count;
    tlb_status status;
    uint32_t pixels[WIDTH * HEIGHT];
} show;

static tlb_status draw_frames(show *s, tlb_scene *scene, tlb_renderer *renderer) {
    tlb_bank *bank;
    tlb_layer *layers[2];
    const tlb_bank_desc tiles = {.sheet = {art, NULL, SIDE, SIDE, SIDE * 4, TLB_RGBA8888}, 16, 16};
    TLB_TRY(tlb_scene_add_bank(scene, &tiles, &bank, NULL));
    for (int32_t slot = 0; slot < 2; slot++) {
        TLB_TRY(tlb_scene_add_layer(scene, &(tlb_layer_desc){slot, tlb_bank_tileset(bank), 2, 2}, &layers[slot], NULL));
        for (int32_t i = slot; i < 4; i++)
            TLB_TRY(tlb_layer_set(layers[slot], i % 2, i / 2, (tlb_cell)i + 1, NULL));
        tlb_layer_set_wrap(layers[slot], true, true);
    }
    TLB_TRY(tlb_layer_set_mode7(layers[1], &(tlb_mode7){.height = 40 * TLB_ONE, .horizon = 400}, NULL));
    TLB_TRY(tlb_scene_set_glow(scene, 100, 100, NULL));
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        tlb_scene_set_camera(scene, frame, frame);
        for (int32_t i = 0; i < 500; i++) {
            tlb_sprite sprite = tlb_sprite_at(tlb_bank_bitmap(bank, 1), i * 37 % WIDTH, i * 91 % HEIGHT);
            sprite.place.angle = i % 2 * 9000;
            tlb_scene_add_sprite(scene, &sprite);
        }
        tlb_list_circle(tlb_scene_sprites(scene, 0), 600, 300, 200, 0x80FF0000, TLB_BLEND_NONE);
        TLB_TRY(
            tlb_scene_draw(scene, renderer, &(tlb_surface){s->pixels, WIDTH, HEIGHT, WIDTH * 4, TLB_XRGB8888}, NULL));
    }
    return TLB_OK;
}

static void *play(void *argument) {
    show *s = argument;
    const tlb_allocator heap = tlb_heap_allocator();
    tlb_thread_pool *pool = NULL;
    tlb_renderer *renderer = NULL;
    tlb_scene *scene = NULL;
    s->status = TLB_ERR_MEMORY;
    if (tlb_thread_pool_create(heap, s->thread_count, &pool, NULL) == TLB_OK &&
        tlb_renderer_create(&(tlb_renderer_desc){.threads = tlb_thread_pool_threads(pool), heap}, &renderer, NULL) ==
            TLB_OK &&
        tlb_scene_create(&(tlb_scene_desc){WIDTH, HEIGHT, TLB_XRGB8888, .allocator = heap}, &scene, NULL) == TLB_OK)
        s->status = draw_frames(s, scene, renderer);
    tlb_scene_destroy(scene);
    tlb_renderer_destroy(renderer);
    tlb_thread_pool_destroy(pool);
    return NULL;
}

static void two_scenes_on_threads_draw_what_one_does_alone(void **state) {
    (void)state;
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        art[i] = i * 0x9E3779B9u;
    static show shows[3];
    pthread_t threads[2];
    for (uint32_t i = 0; i < 2; i++) {
        shows[i].thread_count = 3 + i;
        assert_int_equal(pthread_create(&threads[i], NULL, play, &shows[i]), 0);
    }
    shows[2].thread_count = 1;
    play(&shows[2]);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_int_equal(shows[i].status, TLB_OK);
        assert_true(!memcmp(shows[i].pixels, shows[2].pixels, sizeof shows[i].pixels));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_scenes_on_threads_draw_what_one_does_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
