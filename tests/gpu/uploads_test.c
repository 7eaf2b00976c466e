/* Draw calls and uploads, counted at the GL entry points themselves. */
#include "rig.h"

#include <string.h>

static struct {
    tlb_gl_loader loader;
    PFNGLDRAWELEMENTSPROC draw_elements;
    PFNGLBUFFERSUBDATAPROC buffer_sub_data;
    size_t draws, bytes;
} spy;

static void count_draw(GLenum mode, GLsizei count, GLenum type, const void *indices) {
    spy.draws++;
    spy.draw_elements(mode, count, type, indices);
}

static void count_upload(GLenum target, GLintptr offset, GLsizeiptr size, const void *data) {
    spy.bytes += size;
    spy.buffer_sub_data(target, offset, size, data);
}

static tlb_gl_function spying_loader(const char *name) {
    return !strcmp(name, "glDrawElements")    ? (tlb_gl_function)count_draw
           : !strcmp(name, "glBufferSubData") ? (tlb_gl_function)count_upload
                                              : spy.loader(name);
}

static rig *open_spied(int32_t width, int32_t height, size_t atlas_limit) {
    rig *r = rig_open(width, height, TLB_IN_OVERLAY);
    spy.loader = tlb_headless_gl_loader(r->context);
    spy.draw_elements = GL(r, DrawElements, DRAWELEMENTS);
    spy.buffer_sub_data = GL(r, BufferSubData, BUFFERSUBDATA);
    tlb_gpu_destroy(r->gpu);
    assert_ok(
        tlb_gpu_create(&(tlb_gpu_desc){r->stage, spying_loader, atlas_limit, test_allocator(&r->heap)}, &r->gpu, E));
    return r;
}

static void a_hundred_thousand_sprites_take_one_draw_call(void **state) {
    (void)state;
    rig *r = open_spied(400, 250, 0);
    const tlb_bitmap *images[64];
    for (int i = 0; i < 64; i++)
        images[i] = fixture_solid(r->f, i % 8 ? 4 : 1024, i % 8 ? 4 : 1024 - i, TLB_RGB(4 * i, 255 - i, i));
    for (int i = 0; i < 100000; i++) {
        const tlb_image *image = &images[i % 64]->image;
        const int x = i % 400, y = i / 400;
        tlb_object object = fixture_picture(r->f, images[i % 64], (float)x, (float)y);
        assert_ok(tlb_object_set_scale(r->stage, object, 1.0f / image->width, 1.0f / image->height, E));
    }
    spy.draws = 0;
    assert_int_equal(rig_draw(r).draw_calls, 1);
    assert_int_equal(spy.draws, 1);
    for (int i = 0; i < 100000; i++)
        assert_int_equal(rig_pixel(r, i, 0), TLB_RGB(i % 64 * 4, 255 - i % 64, i % 64));
    rig_close(r);
}

static size_t bytes_to_draw(rig *r, const char *what) {
    spy.bytes = 0;
    tlb_gpu_stats stats = rig_compare(r, what);
    assert_int_equal(stats.texture_bytes, 0);
    return spy.bytes;
}

static void only_what_changed_is_uploaded(void **state) {
    (void)state;
    enum { POSITIONS = 4 * 12, VERTICES = POSITIONS + 4 * 40, NUMBERS = 4 * 4 };
    rig *r = open_spied(64, 64, 0);
    const tlb_bitmap *art[] = {rig_waves(r, 8, 8, 1), rig_waves(r, 6, 9, 2)};
    tlb_object objects[100];
    for (int i = 0; i < 100; i++)
        objects[i] = fixture_picture(r->f, art[i % 2], (float)(i * 7 % 56), (float)(i * 13 % 56));
    rig_draw(r);
    assert_int_equal(bytes_to_draw(r, "nothing"), 0);
    tlb_stage_layer_set_camera(r->f->layer, 3, -2, 1, 0);
    assert_int_equal(bytes_to_draw(r, "the camera"), 0);
    assert_ok(tlb_object_set_position(r->stage, objects[10], 30, 31, 0, E));
    assert_ok(tlb_object_set_rotation(r->stage, objects[90], 1, E));
    assert_int_equal(bytes_to_draw(r, "two moved"), 2 * POSITIONS);
    assert_ok(tlb_object_set_color(r->stage, objects[50], 0xFFFF0000, E));
    assert_int_equal(bytes_to_draw(r, "a colour"), VERTICES + NUMBERS);
    assert_ok(tlb_object_remove(r->stage, objects[0], E));
    assert_int_equal(bytes_to_draw(r, "the first removed"), POSITIONS); /* which empty its place */
    assert_ok(tlb_object_replace(r->stage, objects[70], TLB_BEHIND, 0, E));
    assert_int_equal(bytes_to_draw(r, "one sent behind"), POSITIONS);
    assert_ok(tlb_object_replace(r->stage, fixture_picture(r->f, art[0], 5, 5), TLB_BEHIND, objects[20], E));
    assert_int_equal(bytes_to_draw(r, "one added"), VERTICES + NUMBERS);
    /* Gaps are closed before they outgrow the objects. */
    for (int i = 0; i < 300; i++) {
        const tlb_batch_pass *passes;
        size_t count;
        assert_ok(tlb_object_replace(r->stage, objects[1 + i % 99], TLB_IN_FRONT, 0, E));
        assert_ok(tlb_stage_batches_apart(r->stage, &passes, &count, E));
        assert_in_range(passes[0].batches.vertex_count, 400, 560);
    }
    rig_compare(r, "gaps that the device never saw being made");
    rig_close(r);
}

static void change_something(rig *r, test_random *random, tlb_object *object, tlb_object other,
                             const tlb_bitmap *const art[8], tlb_stage_layer *const layers[2]) {
    const tlb_stage_sprite sprite = {art[test_between(random, 0, 7)]};
    const float x = (float)test_between(random, 0, 40), y = (float)test_between(random, 0, 40);
    if (!tlb_object_exists(r->stage, *object))
        assert_ok((test_chance(random, 20) ? tlb_stage_add_tiles : tlb_stage_add_picture)(
            layers[test_chance(random, 30)], &sprite, object, E));
    switch (test_between(random, 0, 9)) {
    case 0:
        assert_ok(tlb_object_remove(r->stage, *object, E));
        break;
    case 1:
        assert_ok(tlb_object_replace(r->stage, *object, test_chance(random, 50),
                                     tlb_object_exists(r->stage, other) ? other : 0, E));
        break;
    case 2:
        assert_ok(tlb_object_set_sprite(r->stage, *object, &sprite, E));
        break;
    case 3:
        assert_ok(tlb_object_set_visible(r->stage, *object, test_chance(random, 70), E));
        break;
    case 4:
        assert_ok(tlb_object_set_params(r->stage, *object, 0, x / 80, E));
        break;
    case 5: /* refused unless it is tiles */
        tlb_tiles_set(r->stage, *object, tlb_tiles_count(r->stage, *object), &(tlb_stage_tile){x / 4, 2, 0, 1, ~0u}, E);
        break;
    default:
        assert_ok(tlb_object_set_position(r->stage, *object, x, y, y * 8, E));
    }
}

static void the_device_follows_every_change(void **state) {
    (void)state;
    rig *r = rig_open(48, 48, TLB_IN_OVERLAY);
    tlb_stage_layer *layers[2] = {r->f->layer};
    assert_ok(tlb_stage_add_layer(r->stage, &(tlb_stage_layer_desc){.place = TLB_IN_SCENE, .write_depth = true},
                                  &layers[1], E));
    const tlb_bitmap *art[8];
    for (int i = 0; i < 8; i++)
        art[i] = fixture_solid(r->f, 4 + i, 9, TLB_RGB(i * 36, 255 - i * 30, i % 3 * 100));
    assert_ok(tlb_stage_add_layer(r->stage, &(tlb_stage_layer_desc){0}, &r->f->layer, E));
    fixture_picture(r->f, art[7], 0, 0);
    test_random random = {11};
    static tlb_object objects[900];
    for (int round = 0; round < 250; round++) {
        const int known = round < 230 ? 4 + round / 4 : (int)COUNT_OF(objects);
        for (int changes = test_between(&random, 0, round < 230 ? 5 : 3000); changes > 0; changes--)
            change_something(r, &random, &objects[test_between(&random, 0, known - 1)],
                             objects[test_between(&random, 0, known - 1)], art, layers);
        tlb_batches taken;
        tlb_stage_layer_set_visible(layers[1], round % 100 < 30 || round % 100 > 95);
        if (test_chance(&random, 5))
            assert_ok(tlb_stage_layer_batches(layers[0], &taken, E));
        else
            rig_compare(r, test_format("round %d", round));
    }
    rig_close(r);
}

static void a_full_atlas_drops_old_bitmaps_before_it_refuses(void **state) {
    (void)state;
    rig *r = open_spied(32, 32, (size_t)512 * 512 * 4);
    fixture_picture(r->f, rig_waves(r, 8, 8, 0), 0, 0);
    tlb_object slide = fixture_picture(r->f, NULL, 10, 10);
    const tlb_bitmap *slides[6];
    for (int i = 0; i < 6; i++) {
        slides[i] = fixture_solid(r->f, 300, 200, TLB_RGB(40 * i, 0, 255));
        assert_ok(tlb_object_set_sprite(r->stage, slide, &(tlb_stage_sprite){slides[i]}, E));
        rig_compare(r, "a slide");
    }
    fixture_picture(r->f, slides[0], 0, 20);
    tlb_object too_many = fixture_picture(r->f, slides[1], 0, 0);
    assert_refused(tlb_gpu_draw(r->gpu, E), "do not fit an atlas of 1048576 bytes");
    assert_ok(tlb_object_remove(r->stage, too_many, E));
    rig_compare(r, "after a refusal");
    rig_close(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_thousand_sprites_take_one_draw_call),
        cmocka_unit_test(only_what_changed_is_uploaded),
        cmocka_unit_test(the_device_follows_every_change),
        cmocka_unit_test(a_full_atlas_drops_old_bitmaps_before_it_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
