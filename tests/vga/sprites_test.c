/* The display list, text as sprites, and what a bundle may hold. */
#include "rig.h"

#include <string.h>

static bool print(rig *r, int x, int y, const char *text, int size) {
    return tlb_console_print(r->console, x, y, text, strlen(text), size);
}

static void assert_same_area(const rig *r, int y, int other_y, int width, int height) {
    for (int at = 0; at < width * height; at++)
        assert_int_equal(rig_pixel(r, at % width, y + at / width), rig_pixel(r, at % width, other_y + at / width));
}

static void the_last_sprite_is_in_front_and_lasts_one_frame(void **state) {
    rig *r = *state;
    rig_add(r, 1, 8, 8, 50);
    rig_add(r, 1, 8, 8, 60)[0] = 0;
    rig_install(r);
    tlb_console_sprite(r->console, 128, 0, 0, 0);
    tlb_console_sprite(r->console, 129, 0, 0, 0);
    rig_frames(r, 1);
    assert_int_equal(rig_pixel(r, 0, 0), 50);
    assert_int_equal(rig_pixel(r, 1, 0), 60);
    rig_frames(r, 1);
    assert_int_equal(rig_pixel(r, 1, 0), 3);
}

static void flips_mirror_and_the_camera_leaves_sprites_alone(void **state) {
    rig *r = *state;
    rig_add(r, 1, 5, 3, 50)[0] = 60;
    rig_install(r);
    tlb_console_camera(r->console, 33, 17);
    for (int flags = 0; flags < 4; flags++) {
        tlb_console_sprite(r->console, 128, 10, 20, flags);
        rig_frames(r, 1);
        assert_int_equal(rig_pixel(r, flags & 1 ? 14 : 10, flags & 2 ? 22 : 20), 60);
    }
}

static void faults_are_counted_once_and_in_order(void **state) {
    rig *r = *state;
    rig_add(r, 3, 8, 8, 50);
    rig_install(r);
    const int off[][2] = {{-8, 0}, {0, -8}, {640, 0}, {0, 480}, {INT32_MIN, INT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(off); i++)
        tlb_console_sprite(r->console, 129, off[i][0], off[i][1], 0);
    assert_false(tlb_vga_resident(r->vga, 129));
    for (int i = 0; i < 256; i++)
        assert_true(tlb_console_sprite(r->console, 128, i % 2 ? -7 : 639, i % 2 ? -7 : 479, 0));
    r->line = 41;
    assert_false(tlb_console_sprite(r->console, 130, 100, 100, 0));
    assert_false(tlb_vga_resident(r->vga, 130));
    r->line = 42;
    assert_false(print(r, 0, 0, "A", 1));
    tlb_console_sprite(r->console, 131, -100, 0, 0);
    tlb_console_sprite(r->console, -1, 0, 0, 0);
    tlb_console_sprite(r->console, 128, -100, 0, 0);
    assert_int_equal(tlb_console_stats(r->console).used, 0);
    rig_frames(r, 1);

    tlb_sprite_stats stats = tlb_console_stats(r->console), want = {256, 2, 6, 2, 0};
    assert_memory_equal(&stats, &want, sizeof want);
    assert_int_equal(rig_pixel(r, 639, 479), 50);
    assert_int_not_equal(rig_pixel(r, 100, 100), 50);
    assert_int_equal(r->overrun_count, 1);
    assert_string_equal(r->overrun.budget, "sprites");
    assert_int_equal(r->overrun.figure, 258);
    assert_int_equal(r->overrun.cause, 41);
    assert_contains(r->overrun.what, "'game/r0002' and 1 more");
    rig_frames(r, 1);
    assert_int_equal(tlb_console_stats(r->console).used, 0);
    assert_int_equal(tlb_console_stats(r->console).dropped, 2);
}

static void a_full_list_with_a_tag_for_each_sprite_is_drawn(void **state) {
    rig *r = *state;
    for (r->line = 1; r->line <= 256; r->line++)
        tlb_console_sprite(r->console, 63, (int)r->line, 0, 0);
    rig_frames(r, 1);
    assert_int_equal(rig_pixel(r, 263, 0), WHITE);
}

static void text_prints_in_white_with_no_bundle(void **state) {
    rig *r = *state;
    assert_true(print(r, 0, 0, "_ _", 1));
    assert_true(print(r, 0, 100, "_ _", 2));
    rig_frames(r, 1);
    assert_int_equal(tlb_console_stats(r->console).used, 4);
    for (int x = 0; x < 64; x++) {
        assert_int_equal(rig_pixel(r, x, 7), x / 8 == 0 || x / 8 == 2 ? WHITE : 0);
        assert_int_equal(rig_pixel(r, x, 115), x / 16 == 0 || x / 16 == 2 ? WHITE : 0);
    }
    assert_ok(tlb_console_color(r->console, TLB_INK, TLB_RGB(0, 255, 0), &test_error));
    print(r, 0, 0, "_", 1);
    rig_frames(r, 1);
    assert_int_equal(rig_pixel(r, 0, 0), RGB565(0, 63, 0));
}

static void lower_case_folds_and_any_other_character_is_one_block(void **state) {
    rig *r = *state;
    print(r, 0, 0, "az\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80\n{\xE9x", 1);
    print(r, 0, 8, "AZ______X", 1);
    rig_frames(r, 1);
    assert_same_area(r, 0, 8, 100, 8);
}

static void tile_text_has_the_same_glyphs_and_all_differ(void **state) {
    rig *r = *state;
    for (int size = 1; size <= 2; size++) {
        uint64_t hashes[64] = {0};
        for (int glyph = 0; glyph < 64; glyph++) {
            char text[] = {(char)(' ' + glyph), 0};
            print(r, 0, 0, text, size);
            assert_ok(tlb_vga_text(r->vga, 0, 2, text, 1, size, &test_error));
            rig_frames(r, 1);
            assert_same_area(r, 0, 16, 8 * size, 8 * size);
            for (int at = 0; at < 256; at++)
                hashes[glyph] = hashes[glyph] * 1000003 + rig_pixel(r, at % 16, at / 16);
            for (int earlier = 0; earlier < glyph; earlier++)
                assert_int_not_equal(hashes[earlier], hashes[glyph]);
        }
    }
}

static void ids_follow_the_fonts(void **state) {
    rig *r = *state;
    rig_add(r, 3, 5, 9, 1);
    rig_install(r);
    assert_int_equal(tlb_console_id(r->console, "game/r0000"), 128);
    assert_int_equal(tlb_console_id(r->console, "game/r0002"), 130);
    assert_int_equal(tlb_console_id(r->console, "r0002"), TLB_NO_ID);
    const int sizes[][3] = {{0, 8, 8}, {63, 8, 8}, {64, 16, 16}, {127, 16, 16}, {130, 5, 9}};
    int32_t width, height;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_ok(tlb_console_size(r->console, sizes[i][0], &width, &height, &test_error));
        assert_int_equal(width, sizes[i][1]);
        assert_int_equal(height, sizes[i][2]);
    }
    assert_refused(tlb_console_size(r->console, 131, &width, &height, &test_error), "131");
}

static void a_bundle_at_every_limit_is_taken_and_one_past_is_refused(void **state) {
    rig *r = *state;
    rig_add(r, 895, 32, 64, 1);
    rig_add(r, 1, 2048, 129, 1);
    for (int i = 0; i < 17; i++) {
        r->palettes[i].name = test_format("p%02d", i);
        r->backgrounds[i] = r->backgrounds[0];
        r->backgrounds[i].name = test_format("p00-%02d", i);
    }
    r->bundle.palette_count = 12;
    r->bundle.background_count = 16;
    rig_install(r);

    tlb_bundle past = r->bundle;
    past.palette_count++;
    assert_refused(tlb_console_bundle(r->console, &past, &test_error), "13 palettes");
    past = r->bundle;
    past.background_count++;
    assert_refused(tlb_console_bundle(r->console, &past, &test_error), "17 backgrounds");
    rig_add(r, 1, 1, 1, 1);
    assert_refused(tlb_console_bundle(r->console, &r->bundle, &test_error), "1025 sprites");
    r->bundle.region_count--;
    r->regions[0].image = (tlb_image){r->regions[895].image.pixels, NULL, 2049, 1, 2049, TLB_INDEX8};
    assert_refused(tlb_console_bundle(r->console, &r->bundle, &test_error), "2097153 bytes");
}

static void after_a_refusal_or_a_failed_allocation_nothing_has_moved(void **state) {
    rig *r = *state;
    rig_add(r, 1, 8, 8, 50);
    rig_install(r);
    assert_ok(tlb_console_color(r->console, 50, TLB_RGB(0, 255, 0), &test_error));
    tlb_bundle other = {r->palettes + 1, NULL, r->backgrounds + 1, 1, 0, 1};
    size_t failures = 0;
    for (;; failures++) {
        tlb_console_sprite(r->console, 128, 8, 8, 0);
        r->heap.fail_at = r->heap.calls + failures + 1;
        if (tlb_console_bundle(r->console, &other, &test_error) == TLB_OK)
            break;
        rig_frames(r, 1);
        assert_int_equal(rig_pixel(r, 0, 0), 3);
        assert_int_equal(rig_pixel(r, 8, 8), RGB565(0, 63, 0));
    }
    assert_true(failures > 5);
    /* The old bundle's sprite went with it. */
    rig_frames(r, 1);
    assert_int_equal(rig_pixel(r, 0, 0), RGB565(31, 0, 10));
    assert_int_equal(rig_pixel(r, 8, 8), 0);
}

static void a_console_that_cannot_be_made_leaks_nothing(void **state) {
    (void)state;
    tlb_vga *vga = NULL;
    for (size_t fail_at = 1; !vga; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        tlb_status status = tlb_vga_create(&(tlb_console_desc){test_allocator(&heap)}, &vga, NULL);
        assert_int_equal(status, vga ? TLB_OK : TLB_ERR_MEMORY);
        tlb_console_destroy(tlb_vga_console(vga));
        assert_int_equal(heap.live_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(the_last_sprite_is_in_front_and_lasts_one_frame),
        rig_test(flips_mirror_and_the_camera_leaves_sprites_alone),
        rig_test(faults_are_counted_once_and_in_order),
        rig_test(a_full_list_with_a_tag_for_each_sprite_is_drawn),
        rig_test(text_prints_in_white_with_no_bundle),
        rig_test(lower_case_folds_and_any_other_character_is_one_block),
        rig_test(tile_text_has_the_same_glyphs_and_all_differ),
        rig_test(ids_follow_the_fonts),
        rig_test(a_bundle_at_every_limit_is_taken_and_one_past_is_refused),
        rig_test(after_a_refusal_or_a_failed_allocation_nothing_has_moved),
        rig_test(a_console_that_cannot_be_made_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
