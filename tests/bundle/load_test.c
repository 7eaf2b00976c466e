/* Reading a bundle from a folder. */
#include "art.h"
#include "play.h"

#include <stdio.h>
#include <string.h>

static const tlb_palette ignored = {0};

static uint32_t by_place(int x, int y) {
    return x + 16 * y;
}

static void write_palette(const char *folder, const char *name, uint8_t level) {
    uint8_t bytes[768];
    test_write(folder, name, memset(bytes, level, sizeof bytes), sizeof bytes);
}

static const char *sample_game(void) {
    const char *folder = test_folder();
    write_palette(folder, "game.pal", 1);
    write_palette(folder, "game.night.pal", 2);
    write_palette(folder, "Game2.PAL", 3);
    art_write_indexed(folder, "a.png", 16, 16, by_place, &ignored, -1);
    art_write_indexed(folder, "b.png", 8, 4, by_place, &ignored, 5);
    test_write_text(folder, "game.atlas",
                    "{\"a.png\": {\"zebra\": [2, 1, 4, 3]},\n\"b.png\": {\"ant\": [0, 0, 8, 4]}}");
    test_write_text(folder, "game2.atlas", "{\"b.png\": {\"aardvark\": [0, 0, 1, 1]}}");
    art_write_indexed(folder, "game-cave-tiles.png", 16, 16, by_place, &ignored, 0);
    test_write_text(folder, "game-cave.map", "# a cave\n0, 1, 0x403\r\n\n2;1023;0x801\n");
    test_write_text(folder, "._game.pal", "left by macOS");
    test_write_text(folder, "main.lua", "");
    return folder;
}

static void groups_variants_pages_and_backgrounds_come_in_name_order(void **state) {
    (void)state;
    tlb_loaded_bundle loaded;
    assert_ok(art_load(sample_game(), &loaded));
    const tlb_bundle *bundle = &loaded.bundle;
    const char *palettes[] = {"game", "game.night", "game2"}, *regions[] = {"game/ant", "game/zebra", "game2/aardvark"};
    assert_int_equal(bundle->palette_count, 3);
    assert_int_equal(bundle->region_count, 3);
    for (int i = 0; i < 3; i++) {
        assert_string_equal(bundle->palettes[i].name, palettes[i]);
        assert_int_equal(bundle->palettes[i].colors.rgb888[TLB_INK], 0x010101 * (i + 1));
        assert_string_equal(bundle->regions[i].name, regions[i]);
    }
    /* y counts from the bottom of the page, and a PNG's own transparency counts for nothing. */
    assert_int_equal(*(const uint8_t *)bundle->regions[1].image.pixels, by_place(2, 12));
    assert_int_equal(tlb_image_color(&bundle->regions[0].image, 5, 0), TLB_RGB(1, 1, 1));
    assert_int_equal(tlb_image_color(&bundle->regions[0].image, 0, 0), 0);
    assert_int_equal(tlb_image_color(&bundle->regions[2].image, 0, 0), TLB_RGB(3, 3, 3));

    assert_int_equal(bundle->background_count, 1);
    assert_string_equal(bundle->backgrounds[0].name, "game-cave");
    const tlb_cell cells[] = {0, 1, TLB_CELL(3, TLB_FLIP_H), 2, 1023, TLB_CELL(1, TLB_FLIP_V)};
    assert_int_equal(bundle->backgrounds[0].rows, 2);
    assert_memory_equal(bundle->backgrounds[0].cells, cells, sizeof cells);
    tlb_loaded_bundle_release(&loaded);
}

static void a_folder_with_no_art_is_an_empty_bundle(void **state) {
    (void)state;
    tlb_loaded_bundle loaded;
    assert_ok(art_load(test_folder(), &loaded));
    assert_int_equal(loaded.bundle.palette_count + loaded.bundle.region_count + loaded.bundle.background_count, 0);
    tlb_loaded_bundle_release(&loaded);
}

static void a_short_palette_gets_white_ink(void **state) {
    (void)state;
    const char *folder = test_folder();
    test_write_text(folder, "game.pal", "JASC-PAL\n0100\n2\n0 0 0\n9 9 9\n");
    tlb_loaded_bundle loaded;
    assert_ok(art_load(folder, &loaded));
    assert_int_equal(loaded.bundle.palettes[0].colors.rgb888[TLB_INK], 0xFFFFFF);
    tlb_loaded_bundle_release(&loaded);
}

static void a_broken_file_is_named_with_its_line(void **state) {
    (void)state;
    const char *cases[][3] = {
        {"game-cave.map", "0 1\n\n2\n", "game-cave.map:3:"},
        {"game-cave.map", "0 1\n2 4\n", "game-cave.map:2:"},
        {"game-cave.map", "0x1001\n", "reserved"},
        {"game.atlas", "{\"a.png\": {\n\"off\": [9, 0, 8, 8]}}", "game.atlas:2:"},
        {"game-moon.map", "0\n", "game-moon-tiles.png"},
        {"other.atlas", "{}", "other.pal is missing"},
        {"other.night.pal", "", "other.pal is missing"},
        {"my game.pal", "", "must be named GROUP.pal"},
        {"game.map", "0\n", "must be named GROUP-BACKGROUND.map"},
        {"GAME.pal", "", "only in letter case"},
    };
    tlb_loaded_bundle loaded;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *folder = sample_game();
        test_write_text(folder, cases[i][0], cases[i][1]);
        assert_refused(art_load(folder, &loaded), cases[i][2]);
    }
    const char *folder = sample_game();
    art_write_indexed(folder, "game-cave-tiles.png", 8 * 705, 8, by_place, &ignored, 0);
    assert_refused(art_load(folder, &loaded), "705 tiles");
    art_write_indexed(folder, "game-cave-tiles.png", 33, 8, by_place, &ignored, 0);
    assert_refused(art_load(folder, &loaded), "33x8");
    art_write_rgba(folder, "a.png", 16, 16, by_place);
    assert_refused(art_load(folder, &loaded), "a.png");
}

static void regions_that_overlap_without_end_are_refused(void **state) {
    (void)state;
    const char *folder = sample_game();
    art_write_indexed(folder, "a.png", 1024, 256, by_place, &ignored, 0);
    static char atlas[32 * 1024];
    int length = sprintf(atlas, "{\"a.png\": {");
    for (int i = 0; i < 600; i++)
        length += sprintf(atlas + length, "\"%d\": [0, 0, 1024, 256]%s", i, i < 599 ? ", " : "}}");
    test_write_text(folder, "game.atlas", atlas);
    tlb_loaded_bundle loaded;
    assert_refused(art_load(folder, &loaded), "over the limit of 134217728");
}

static void a_failed_allocation_leaks_nothing(void **state) {
    (void)state;
    const char *folder = sample_game();
    tlb_status status = TLB_ERR_MEMORY;
    for (size_t fail_at = 1; status == TLB_ERR_MEMORY; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        tlb_loaded_bundle loaded;
        status = tlb_bundle_load(&(tlb_loader){tlb_disk_files(), test_allocator(&heap)}, folder, &loaded, NULL);
        if (status == TLB_OK)
            tlb_loaded_bundle_release(&loaded);
        assert_int_equal(heap.live_bytes, 0);
    }
    assert_int_equal(status, TLB_OK);
}

static uint32_t index_1(int x, int y) {
    (void)x, (void)y;
    return 1;
}

static void a_second_bundle_call_resets_the_palette_and_keeps_the_sprites(void **state) {
    (void)state;
    const char *folder = test_folder();
    art_write_indexed(folder, "page.png", 1, 1, index_1, &(tlb_palette){0}, -1);
    test_write_text(folder, "game.pal", "000000\nff0000\n");
    test_write_text(folder, "game.atlas", "{\"page.png\": {\"dot\": [0, 0, 1, 1]}}");
    const char *game = "assert(gfx.bundle()) gfx.color(1, 0, 0, 255) pcall(gfx.effect, 1, gfx.SHADOW)\n"
                       "gfx.sprite(128, 5, 5) assert(gfx.bundle())";
    static const char *const consoles[] = {"vga", "open", "prometeu", "msx2"};
    for (size_t i = 0; i < COUNT_OF(consoles); i++) {
        tlb_image picture = assert_plays(.folder = folder, .main = game, .console = consoles[i]).picture;
        assert_int_equal(tlb_image_color(&picture, 5, 5), TLB_RGB(255, 0, 0));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_second_bundle_call_resets_the_palette_and_keeps_the_sprites),
        cmocka_unit_test(groups_variants_pages_and_backgrounds_come_in_name_order),
        cmocka_unit_test(a_folder_with_no_art_is_an_empty_bundle),
        cmocka_unit_test(a_short_palette_gets_white_ink),
        cmocka_unit_test(a_broken_file_is_named_with_its_line),
        cmocka_unit_test(regions_that_overlap_without_end_are_refused),
        cmocka_unit_test(a_failed_allocation_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
