#include "fixture.h"

#include "base_internal.h"

#include <stdlib.h>
#include <string.h>

static void *keep(fixture *f, size_t size) {
    void *block = tlb_new(tlb_pool_allocator(&f->pool), 1, size);
    require(block, "out of memory");
    return block;
}

fixture *fixture_open(int32_t width, int32_t height, tlb_layer_place place) {
    fixture *f = calloc(1, sizeof *f);
    require(f, "out of memory");
    f->pool.parent = tlb_heap_allocator();
    assert_ok(tlb_stage_create(&(tlb_stage_desc){width, height, .allocator = test_allocator(&f->heap)}, &f->stage, E));
    assert_ok(tlb_stage_add_layer(f->stage, &(tlb_stage_layer_desc){.name = "main", .place = place}, &f->layer, E));
    assert_ok(tlb_surface_create(tlb_pool_allocator(&f->pool), width, height, TLB_ARGB8888, &f->picture, E));
    f->depth = (tlb_depth){keep(f, sizeof(float) * width * height), width};
    return f;
}

void fixture_close(fixture *f) {
    tlb_stage_destroy(f->stage);
    tlb_pool_release(&f->pool);
    assert_int_equal(f->heap.live_bytes, 0);
    free(f);
}

const tlb_bitmap *fixture_art(fixture *f, int32_t width, int32_t height, const tlb_color *colors, size_t count) {
    uint8_t *rgba = keep(f, (size_t)width * height * 4);
    for (size_t i = 0; i < (size_t)width * height; i++) {
        tlb_color c = colors[i % count];
        memcpy(rgba + 4 * i, (uint8_t[]){c >> 16, c >> 8, c, c >> 24}, 4);
    }
    tlb_bank *bank;
    tlb_bank_desc desc = {
        .sheet = {.pixels = rgba, .width = width, .height = height, .stride = width * 4, .format = TLB_RGBA8888},
        .cache_format = TLB_ARGB8888,
        .allocator = tlb_pool_allocator(&f->pool)};
    assert_ok(tlb_bank_create(&desc, &bank, E));
    return tlb_bank_bitmap(bank, 1);
}

const tlb_bitmap *fixture_solid(fixture *f, int32_t width, int32_t height, tlb_color color) {
    return fixture_art(f, width, height, &color, 1);
}

const tlb_bitmap *fixture_noise(fixture *f, int32_t width, int32_t height, uint64_t seed) {
    test_random random = {seed};
    tlb_color *colors = keep(f, sizeof *colors * width * height);
    for (int i = 0; i < width * height; i++)
        colors[i] = test_next(&random) | (test_chance(&random, 30) ? 0xFF000000u : 0);
    return fixture_art(f, width, height, colors, (size_t)width * height);
}

tlb_object fixture_picture(fixture *f, const tlb_bitmap *bitmap, float x, float y) {
    tlb_object object;
    assert_ok(tlb_stage_add_picture(f->layer, &(tlb_stage_sprite){.bitmap = bitmap}, &object, E));
    assert_ok(tlb_object_set_position(f->stage, object, x, y, 0, E));
    return object;
}

static size_t clear(fixture *f) {
    size_t pixels = (size_t)f->picture.width * f->picture.height;
    memset(f->picture.pixels, 0, pixels * 4);
    for (size_t i = 0; i < pixels; i++)
        f->depth.values[i] = 1;
    return pixels * 4;
}

void fixture_draw_once(fixture *f) {
    clear(f);
    assert_ok(tlb_stage_draw(f->stage, NULL, &f->picture, &f->depth, E));
}

static void draw_in_parts(fixture *f) {
    tlb_stage_lists lists;
    assert_ok(tlb_stage_list(f->stage, &f->depth, &lists, E));
    assert_ok(tlb_render(NULL, lists.passes, lists.pass_count, E));
    for (int32_t y = 0; y < f->picture.height; y += 7) {
        for (int32_t x = 0; x < f->picture.width; x += 19) {
            tlb_pass part = {lists.list,
                             tlb_surface_crop(&f->picture, (tlb_rect){x, y, 19, 7}),
                             x,
                             y,
                             f->depth.values + y * f->depth.stride + x,
                             f->depth.stride};
            assert_ok(tlb_render(NULL, &part, 1, E));
        }
    }
}

void fixture_draw(fixture *f) {
    size_t bytes = clear(f);
    draw_in_parts(f);
    void *in_parts = memcpy(keep(f, bytes), f->picture.pixels, bytes);
    for (tlb_renderer *const *renderer = test_renderers(); *renderer; renderer++) {
        clear(f);
        assert_ok(tlb_stage_draw(f->stage, *renderer, &f->picture, &f->depth, E));
        require(!memcmp(in_parts, f->picture.pixels, bytes), "%s differs from the picture drawn in parts",
                tlb_isa_name(tlb_renderer_isa(*renderer)));
    }
}

uint32_t fixture_pixel(const fixture *f, int32_t x, int32_t y) {
    return ((const uint32_t *)f->picture.pixels)[y * f->picture.width + x];
}

double fixture_ink(const fixture *f) {
    double sum = 0;
    for (int32_t i = 0; i < f->picture.width * f->picture.height; i++)
        sum += fixture_pixel(f, i, 0) >> 24;
    return sum / 255;
}

int channel_distance(uint32_t a, uint32_t b) {
    int most = 0;
    for (int shift = 0; shift < 32; shift += 8)
        most = tlb_max(most, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return most;
}
