/* What a scene with every effect allocates, and what it does when it cannot. */
#include "base_internal.h"
#include "support.h"
#include "tilebeam/consoles/open.h"
#include "tilebeam/consoles/prometeu.h"
#include "tilebeam/shapes.h"

static const uint8_t indices[16 * 8] = {1, 2, 3};
static tlb_palette palette;
static const tlb_console_bank_desc art = {{indices, &palette, 16, 8, 16, TLB_INDEX8}, 8, 8, .keyed = true};

static void wave(void *user, int32_t y, tlb_line_effects *effects) {
    (void)user;
    effects->line.scroll_x = y % 3;
}

static tlb_status add_everything(tlb_console *console, int32_t *id) {
    static const int32_t columns[] = {0, 2};
    static const tlb_offset offsets[] = {{1, 1}};
    static const tlb_color colors[] = {1, 2, 3};
    tlb_error *err = &test_error;
    tlb_scene *scene = tlb_console_scene(console);
    tlb_bank *bank;
    tlb_layer *layer;
    uint32_t offset;
    TLB_TRY(tlb_console_add_bank(console, &art, &bank, id, err));
    TLB_TRY(tlb_console_add_layer(console, TLB_HUD, bank, 4, 4, &layer, err));
    TLB_TRY(tlb_console_add_layer(console, 2, bank, 4, 4, &layer, err));
    TLB_TRY(tlb_console_add_layer(console, 2, bank, 9, 9, &layer, err));
    TLB_TRY(tlb_layer_animate(layer, 1, (tlb_tile_frame[]){{1, 1}, {2, 1}}, 2, err));
    TLB_TRY(tlb_layer_add_tileset(layer, tlb_bank_tileset(bank), &offset, err));
    TLB_TRY(tlb_layer_set(layer, 0, 0, TLB_CELL(offset + 1, TLB_FRONT), err));
    TLB_TRY(tlb_layer_set_mode7(layer, &(tlb_mode7){.height = TLB_ONE}, err));
    TLB_TRY(tlb_layer_on_line(layer, wave, NULL, err));
    TLB_TRY(tlb_layer_set_columns(layer, columns, 2, 0, err));
    TLB_TRY(tlb_layer_set_displacement(layer, &(tlb_displacement){offsets, 1, 1}, err));
    TLB_TRY(tlb_layer_set_mosaic(layer, 2, 2, err));
    TLB_TRY(tlb_layer_set_window(layer, &(tlb_window){{4, 4, 20, 20}, .inverted = true}, err));
    TLB_TRY(tlb_scene_set_sprite_window(scene, &(tlb_window){{0, 0, 30, 30}}, err));
    TLB_TRY(tlb_scene_set_backdrop_lines(scene, colors, 3, err));
    TLB_TRY(tlb_scene_cycle(scene, &palette, 1, 3, 1, err));
    TLB_TRY(tlb_scene_fade(scene, 20, 0, err));
    return tlb_scene_set_glow(scene, 100, 200, err);
}

static tlb_status draw_frame(tlb_console *console, int32_t id, int32_t frame) {
    tlb_console_camera(console, frame * 8, frame);
    tlb_console_sprite(console, id, frame, 3, TLB_UNDER(1));
    tlb_sprite sprite = tlb_sprite_at(tlb_open_bitmap(console, id), 9, 9);
    sprite.place.angle = frame * 999 + 1;
    tlb_open_draw(console, &sprite);
    tlb_open_label(console, 0, 0, "hi", 2, &(tlb_label_style){.color = TLB_RGB(1, 2, 3)});
    tlb_list_circle(tlb_scene_sprites(tlb_console_scene(console), 0), 5, 5, frame, ~0u, TLB_BLEND_HALF);
    return tlb_console_present(console, &test_error);
}

static void a_frame_allocates_nothing_once_its_lists_have_grown(void **state) {
    (void)state;
    test_heap heap = {0};
    tlb_console *console;
    int32_t id;
    assert_ok(tlb_open_create(&(tlb_open_desc){{test_allocator(&heap)}, 64, 48}, &console, &test_error));
    assert_ok(add_everything(console, &id));
    assert_ok(draw_frame(console, id, 0));
    size_t calls = heap.calls;
    for (int32_t frame = 1; frame < 30; frame++)
        assert_ok(draw_frame(console, id, frame));
    assert_int_equal(heap.calls, calls);
    tlb_console_destroy(console);
    assert_int_equal(heap.live_bytes, 0);
}

static void a_reserved_scene_allocates_in_no_frame(void **state) {
    (void)state;
    test_heap heap = {0};
    tlb_console *console;
    tlb_bank *bank;
    tlb_layer *layer;
    int32_t id;
    assert_ok(tlb_prometeu_create(&(tlb_console_desc){test_allocator(&heap)}, &console, &test_error));
    assert_ok(tlb_console_add_bank(console, &art, &bank, &id, &test_error));
    for (int32_t slot = TLB_HUD; slot < TLB_PROMETEU_LAYERS; slot++) {
        assert_ok(tlb_console_add_layer(console, slot, bank, 4, 4, &layer, &test_error));
        assert_ok(tlb_layer_set(layer, 0, 0, TLB_CELL(1, TLB_FRONT), &test_error));
    }
    assert_ok(tlb_scene_fade(tlb_console_scene(console), 9, 0, &test_error));
    assert_ok(tlb_scene_reserve(tlb_console_scene(console), 0, 300, &test_error));
    assert_ok(tlb_scene_reserve(tlb_console_scene(console), TLB_UNDER(0), 300, &test_error));
    size_t calls = heap.calls;
    for (int32_t i = 0; i < 600; i++)
        tlb_console_sprite(console, id, i / 2, 0, i % 2 ? TLB_UNDER(0) : 0);
    assert_ok(tlb_console_present(console, &test_error));
    assert_int_equal(heap.calls, calls);
    tlb_console_destroy(console);
}

static void each_failed_allocation_is_an_error_and_leaves_the_console_usable(void **state) {
    (void)state;
    for (int is_open = 0; is_open < 2; is_open++) {
        for (size_t fail_at = 1, failed = true; failed; fail_at++) {
            test_heap heap = {.fail_at = fail_at};
            tlb_open_desc desc = {{test_allocator(&heap)}, 64, 48};
            tlb_console *console;
            int32_t id = 0;
            tlb_status status = is_open ? tlb_open_create(&desc, &console, &test_error)
                                        : tlb_prometeu_create(&desc.console, &console, &test_error);
            if (status == TLB_OK)
                status = add_everything(console, &id);
            if (status == TLB_OK)
                status = draw_frame(console, id, 0);
            failed = heap.calls >= fail_at;
            require(status == (failed ? TLB_ERR_MEMORY : TLB_OK), "allocation %zu gave status %d", fail_at, status);
            heap.fail_at = 0;
            if (console)
                assert_ok(draw_frame(console, id, 1));
            tlb_console_destroy(console);
            assert_int_equal(heap.live_bytes, 0);
        }
    }
}

static void a_cell_takes_four_bytes_and_a_removed_bank_none(void **state) {
    (void)state;
    test_heap heap = {0};
    tlb_console *console;
    tlb_bank *bank;
    tlb_layer *layer;
    int32_t id;
    assert_ok(tlb_open_create(&(tlb_open_desc){{test_allocator(&heap)}, 8, 8}, &console, &test_error));
    size_t after_first = 0;
    for (int round = 0; round < 5; round++) {
        assert_ok(tlb_console_add_bank(console, &art, &bank, &id, &test_error));
        size_t before = heap.live_bytes;
        assert_ok(tlb_console_add_layer(console, 0, bank, 1000, 1000, &layer, &test_error));
        assert_in_range(heap.live_bytes - before, 4000000, 4001000);
        tlb_scene_remove_layer(tlb_console_scene(console), layer);
        tlb_console_sprite(console, id, 0, 0, 0);
        tlb_console_remove_bank(console, bank);
        assert_ok(tlb_console_present(console, &test_error));
        after_first = round ? after_first : heap.live_bytes;
        assert_int_equal(heap.live_bytes, after_first);
    }
    tlb_console_destroy(console);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_allocates_nothing_once_its_lists_have_grown),
        cmocka_unit_test(a_reserved_scene_allocates_in_no_frame),
        cmocka_unit_test(each_failed_allocation_is_an_error_and_leaves_the_console_usable),
        cmocka_unit_test(a_cell_takes_four_bytes_and_a_removed_bank_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
