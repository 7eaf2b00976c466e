#include "race.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct runner {
    const bench_engine *engine;
    void *state;
    bench_workload *work;
    tlb_surface target;
    uint32_t frame;
} runner;

static void next_frame(void *context) {
    runner *self = context;
    bench_workload_move(self->work, ++self->frame);
    self->engine->draw(self->state);
}

typedef struct frame_copy {
    void *to, *from;
    size_t size;
} frame_copy;

static void copy_frame(void *context) {
    const frame_copy *copy = context;
    memcpy(copy->to, copy->from, copy->size);
}

static double mean_difference(const tlb_surface *a, const tlb_surface *b) {
    tlb_image first = tlb_surface_image(a), second = tlb_surface_image(b);
    int64_t sum = 0;
    for (int32_t y = 0; y < a->height; y++) {
        for (int32_t x = 0; x < a->width; x++) {
            tlb_color p = tlb_image_color(&first, x, y), q = tlb_image_color(&second, x, y);
            for (int shift = 0; shift < 24; shift += 8)
                sum += abs((int)(p >> shift & 255) - (int)(q >> shift & 255));
        }
    }
    return (double)sum / (3.0 * a->width * a->height);
}

static void check_pictures(const bench_scene *scene, runner *runners, uint32_t frame) {
    for (int i = 0; i < ENGINE_COUNT; i++) {
        runners[i].frame = frame;
        next_frame(&runners[i]);
        double allowed = i == SDL2 ? scene->sdl2_error : scene->pixman_error;
        double difference = i == TILEBEAM ? 0 : mean_difference(&runners[TILEBEAM].target, &runners[i].target);
        if (difference > allowed) {
            fprintf(stderr, "%s: %s's picture differs from Tilebeam's by %g a channel, over the %g allowed\n",
                    scene->name, runners[i].engine->name, difference, allowed);
            exit(1);
        }
    }
}

bench_result bench_race(const bench_scene *scene, const bench_race_options *options) {
    bench_workload *work = bench_workload_create(scene, options->seed);
    int32_t bytes = tlb_format_bytes(scene->format);
    int32_t stride = (scene->width * bytes + 3) & ~3; /* pixman needs whole words */
    size_t size = (size_t)stride * (size_t)scene->height;
    int count = options->alone ? 1 : ENGINE_COUNT;
    const bench_engine *engines[ENGINE_COUNT] = {bench_is_affine(scene) ? &bench_tilebeam_stage : &bench_tilebeam_scene,
                                                 &bench_sdl2, &bench_pixman};
    runner runners[ENGINE_COUNT];
    bench_peak_bytes();
    for (int i = 0; i < count; i++) {
        uint8_t *pixels = (uint8_t *)bench_alloc(work, size + 64, 1) + scene->misalign * bytes;
        runners[i] =
            (runner){engines[i], .work = work, .target = {pixels, scene->width, scene->height, stride, scene->format}};
        runners[i].state = engines[i]->create(work, &runners[i].target, options->renderer);
    }
    for (uint32_t frame = 0; !options->alone && frame < 100; frame += 77)
        check_pictures(scene, runners, frame);

    bench_result result = {{INFINITY, INFINITY, INFINITY}, INFINITY, 0};
    frame_copy floor = {bench_alloc(work, size, 1), runners[TILEBEAM].target.pixels, size};
    for (int round = 0; round < options->rounds; round++) {
        for (int i = 0; i < count; i++) {
            /* A peer that is far behind the other needs no finer figure. */
            if (i != TILEBEAM && round >= 3 && result.us[i] > 1.5 * result.us[SDL2 + PIXMAN - i])
                continue;
            result.us[i] = fmin(result.us[i], bench_round(next_frame, &runners[i], 8000, options->wall_time));
        }
        result.floor_us = fmin(result.floor_us, bench_round(copy_frame, &floor, 1000, options->wall_time));
    }
    result.peak_bytes = bench_peak_bytes();
    for (int i = 0; i < count; i++)
        engines[i]->destroy(runners[i].state);
    bench_workload_destroy(work);
    return result;
}

const bench_scene *bench_scene_named(const char *name) {
    for (size_t i = 0; i < bench_scene_count; i++)
        if (!strcmp(bench_scenes[i].name, name))
            return &bench_scenes[i];
    return NULL;
}

double bench_time_scene(const bench_run *run, const char *scene) {
    bench_race_options options = {.seed = run->seed, .renderer = run->renderer, .alone = true, .rounds = 9};
    return bench_race(bench_scene_named(scene), &options).us[TILEBEAM];
}
