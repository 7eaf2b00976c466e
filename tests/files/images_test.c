/* PNG, GIF and the quantiser. What we write is read back by libspng and giflib. */
#include "fixture.h"

#include "tilebeam/assets/gif.h"
#include "tilebeam/assets/quantize.h"

#include <spng.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* Each kind of picture favours another filter, and the large ones span several bands. */
static void a_png_comes_back_unchanged(void **state) {
    (void)state;
    static const int32_t sizes[][2] = {{1, 1}, {7, 3}, {8, 300}, {701, 300}};
    static tlb_color colors[701 * 300];
    const char *folder = test_folder();
    test_random random = {1};
    for (size_t i = 0; i < COUNT_OF(sizes) * 4; i++) {
        int32_t width = sizes[i / 4][0], height = sizes[i / 4][1];
        for (int32_t at = 0; at < width * height; at++) {
            uint32_t x = at % width, y = at / width, noise = test_next(&random);
            tlb_color kinds[] = {
                noise, x ? colors[at - 1] + 0x01020305 : noise, y ? colors[at - width] : noise,
                TLB_RGB(x * y / 97 & 255, (x * x + y * y) / 211 & 255, (x * y / 13 + noise % 2) & 255)};
            colors[at] = kinds[i % 4];
        }
        assert_png(write_png(folder, "a.png", width, height, colors), width, height, colors);
    }
}

/* Two bits a pixel: indices 0, 1, 2, 3, 1 over 3, 2, 1, 0, 0. */
static const char *write_packed_png(uint8_t alpha_of_2) {
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(png, &(struct spng_ihdr){5, 2, 2, SPNG_COLOR_TYPE_INDEXED});
    spng_set_plte(png, &(struct spng_plte){4, {{255, 0, 0}, {1, 1, 1}, {0, 255, 0}, {0, 0, 255}}});
    spng_set_trns(png, &(struct spng_trns){.n_type3_entries = 3, .type3_alpha = {255, 0, alpha_of_2}});
    assert_int_equal(spng_encode_image(png, "\x1B\x40\xE4\x00", 4, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE), 0);
    size_t size;
    int error;
    void *file = spng_get_png_buffer(png, &size, &error);
    const char *path = test_write(test_folder(), "packed.png", file, size);
    free(file);
    spng_ctx_free(png);
    return path;
}

static void a_palette_is_kept_unless_its_alpha_is_partial(void **state) {
    (void)state;
    tlb_loaded_image loaded;
    assert_ok(tlb_png_load(disk_loader(), write_packed_png(0), TLB_PNG_AS_SHOWN, &loaded, &test_error));
    assert_int_equal(loaded.image.format, TLB_INDEX8);
    assert_image(&loaded.image, 5, 2, COLORS(RED, 0, 0, BLUE, 0, BLUE, 0, 0, RED, RED));
    tlb_loaded_image_release(&loaded);

    assert_ok(tlb_png_load(disk_loader(), write_packed_png(9), TLB_PNG_AS_SHOWN, &loaded, &test_error));
    assert_int_equal(tlb_image_color(&loaded.image, 2, 0), 0x0900FF00);
    tlb_loaded_image_release(&loaded);

    const char *path = write_packed_png(9);
    for (int round = 0; round < 2; round++) {
        assert_ok(tlb_png_load(disk_loader(), path, TLB_PNG_INDICES, &loaded, &test_error));
        assert_memory_equal(loaded.image.pixels, "\0\1\2\3\1\3\2\1\0\0", 10);
        assert_int_equal(tlb_image_color(&loaded.image, 0, 0), 0);
        assert_int_equal(tlb_image_color(&loaded.image, 3, 0), BLUE);
        assert_ok(tlb_png_save_indexed(tlb_heap_allocator(), path, &loaded.image, &test_error));
        tlb_loaded_image_release(&loaded);
    }
}

static tlb_status load_png(const tlb_loader *loader, const char *path) {
    tlb_loaded_image loaded;
    tlb_status status = tlb_png_load(loader, path, TLB_PNG_AS_SHOWN, &loaded, &test_error);
    tlb_loaded_image_release(&loaded);
    return status;
}

static const char *claim_size(const char *folder, uint8_t high_byte) {
    size_t size;
    uint8_t *file = (uint8_t *)test_read(write_png(folder, "a.png", 1, 1, COLORS(RED)), &size);
    file[18] = file[22] = high_byte;
    uint32_t check = __builtin_bswap32(crc32(0, file + 12, 17));
    memcpy(file + 29, &check, 4);
    return test_write(folder, "a.png", file, size);
}

static void a_bad_png_is_refused_by_name(void **state) {
    (void)state;
    const char *folder = test_folder(), *path = write_png(folder, "a.png", 1, 1, COLORS(RED));
    tlb_loaded_image loaded;
    assert_refused(tlb_png_load(disk_loader(), path, TLB_PNG_INDICES, &loaded, &test_error), "has no palette");
    assert_true(check_truncations(load_png, path) > 40);
    assert_refused(load_png(disk_loader(), test_write_text(folder, "b.png", "\xFF\xD8\xFF\xE0")), "is a JPEG");
    assert_refused(load_png(disk_loader(), claim_size(folder, 200)), "51201x51201 is over the limit");
    test_heap heap = {0};
    assert_refused(load_png(&(tlb_loader){tlb_disk_files(), test_allocator(&heap)}, claim_size(folder, 60)),
                   "cut short");
    assert_true(heap.peak_bytes < 4096);
    assert_refused(tlb_png_load_beside(disk_loader(), path_in(folder, "cave.tmx"), 4, "art\\rock.png", TLB_PNG_RGBA,
                                       &loaded, &test_error),
                   test_format("cave.tmx:4: %s/art/rock.png: no such file", folder));
}

static void a_png_with_rows_missing_is_not_written(void **state) {
    (void)state;
    const char *path = path_in(test_folder(), "a.png");
    tlb_png_writer *writer;
    assert_ok(tlb_png_writer_open(tlb_heap_allocator(), path, 1, 2, &writer, &test_error));
    tlb_png_writer_add(writer, &(tlb_image){"abcd", NULL, 1, 1, 4, TLB_RGBA8888});
    assert_refused(tlb_png_writer_commit(writer, &test_error), "do not make up");
    assert_null(test_read(path, NULL));
}

static shown_gif write_gif(int32_t width, int32_t height, const tlb_color *colors, int count, uint64_t microseconds) {
    tlb_gif_desc desc = {path_in(test_folder(), "a.gif"), width, height, .allocator = tlb_heap_allocator()};
    tlb_gif_writer *writer;
    assert_ok(tlb_gif_writer_open(&desc, &writer, &test_error));
    for (int i = 0; i < count; i++) {
        tlb_loaded_image frame = image_of(width, height, colors + i * width * height);
        tlb_gif_writer_add(writer, &frame.image, microseconds);
        tlb_loaded_image_release(&frame);
    }
    assert_ok(tlb_gif_writer_commit(writer, &test_error));
    return show_gif(desc.path);
}

/* Frames change a little, open holes, stay the same, and use all 256 colours. */
static void a_gif_shows_every_frame_exactly(void **state) {
    (void)state;
    enum { WIDTH = 20, HEIGHT = 16, SIZE = WIDTH * HEIGHT, COUNT = 60 };
    static tlb_color colors[COUNT * SIZE];
    test_random random = {2};
    for (int i = 1; i < COUNT; i++) {
        tlb_color *frame = colors + i * SIZE;
        memcpy(frame, frame - SIZE, sizeof *frame * SIZE);
        for (int at = 0; at < SIZE && i % 10 < 2; at++)
            frame[at] = i % 10 ? TLB_RGB(at % 5, 9, 9) : TLB_RGB(at & 255, i, 0);
        for (int changes = i % 10 < 2 ? 0 : test_between(&random, 0, 5); changes > 0; changes--)
            frame[test_between(&random, 0, SIZE - 1)] = test_chance(&random, 15) ? 0 : TLB_RGB(i, changes, 7);
    }
    shown_gif gif = write_gif(WIDTH, HEIGHT, colors, COUNT, 50000);
    assert_int_equal(gif.count, COUNT);
    assert_true(gif.loops);
    assert_memory_equal(gif.frames, colors, sizeof colors);
    free(gif.frames);
}

static void delays_add_up_and_none_is_too_short(void **state) {
    (void)state;
    static const tlb_color colors[120];
    static const struct {
        int count, microseconds, hundredths, frames;
    } cases[] = {
        {120, 16667, 200, 100}, {30, 33333, 100, 30}, {8, 125000, 100, 8}, {1, 0, 2, 1}, {1, 700000000, 70000, 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        shown_gif gif = write_gif(1, 1, colors, cases[i].count, cases[i].microseconds);
        int total = 0;
        for (int frame = 0; frame < gif.count; frame++) {
            assert_true(gif.delays[frame] >= 2);
            total += gif.delays[frame];
        }
        assert_in_range(total, cases[i].hundredths, cases[i].hundredths + 1);
        assert_in_range(gif.count, cases[i].frames, cases[i].frames + (cases[i].count > cases[i].frames));
        free(gif.frames);
    }
}

/* 16 x 16 even squares would be off by 8 at most, and by 4 on average, in each channel that varies. */
static void many_colors_come_out_near(void **state) {
    (void)state;
    static tlb_color colors[256 * 256];
    for (int at = 0; at < 256 * 256; at++)
        colors[at] = TLB_RGB(at & 255, 77, at >> 8);
    shown_gif gif = write_gif(256, 256, colors, 1, 0);
    int total = 0;
    for (int at = 0; at < 256 * 256; at++) {
        int red = abs((int)(gif.frames[at] >> 16 & 255) - (at & 255)),
            blue = abs((int)(gif.frames[at] & 255) - (at >> 8));
        assert_true(red <= 16 && blue <= 16 && (gif.frames[at] & 0xFF00FF00) == 0xFF004D00);
        total += red + blue;
    }
    assert_true(total < 256 * 256 * 9);
    free(gif.frames);
}

static void the_quantiser_merges_the_nearest_colors(void **state) {
    (void)state;
    tlb_loaded_image art = image_of(5, 1, COLORS(0xFF0A0000, 0x7FFFFFFF, 0x800000FF, 0xFF0E0000, 0xFF0000FF));
    tlb_quantizer *quantizer;
    assert_ok(tlb_quantizer_create(tlb_heap_allocator(), &quantizer, &test_error));
    assert_true(tlb_quantizer_add(quantizer, &art.image));
    tlb_palette palette = {0};
    uint8_t indices[5];
    tlb_surface out = {indices, 5, 1, 5, TLB_INDEX8};
    assert_true(tlb_quantizer_choose(quantizer, 10, 3, &palette).exact);
    tlb_quantizer_map(quantizer, &art.image, 99, &out);
    assert_memory_equal(indices, ((uint8_t[]){10, 99, 11, 12, 11}), 5);
    assert_false(tlb_quantizer_choose(quantizer, 1, 2, &palette).exact);
    tlb_quantizer_map(quantizer, &art.image, 0, &out);
    assert_image((&(tlb_image){indices, &palette, 5, 1, 5, TLB_INDEX8, 0, true}), 5, 1,
                 COLORS(0xFF0C0000, 0, BLUE, 0xFF0C0000, BLUE));
    tlb_quantizer_destroy(quantizer);
    tlb_loaded_image_release(&art);
}

static const tlb_image dot = {"abcd", NULL, 1, 1, 4, TLB_RGBA8888};

static tlb_status save_png(const tlb_loader *loader, const char *path) {
    return tlb_png_save(loader->allocator, path, &dot, &test_error);
}

static tlb_status save_gif(const tlb_loader *loader, const char *path) {
    tlb_gif_writer *writer;
    tlb_status status = tlb_gif_writer_open(&(tlb_gif_desc){path, 1, 1, true, loader->allocator}, &writer, &test_error);
    if (status != TLB_OK)
        return status;
    tlb_gif_writer_add(writer, &dot, 0);
    return tlb_gif_writer_commit(writer, &test_error);
}

static void running_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    const char *path = path_in(test_folder(), "out");
    check_allocation_failures(save_gif, path);
    check_allocation_failures(save_png, path);
    check_allocation_failures(load_png, path);
    check_allocation_failures(load_png, write_packed_png(0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_comes_back_unchanged),
        cmocka_unit_test(a_palette_is_kept_unless_its_alpha_is_partial),
        cmocka_unit_test(a_bad_png_is_refused_by_name),
        cmocka_unit_test(a_png_with_rows_missing_is_not_written),
        cmocka_unit_test(a_gif_shows_every_frame_exactly),
        cmocka_unit_test(delays_add_up_and_none_is_too_short),
        cmocka_unit_test(many_colors_come_out_near),
        cmocka_unit_test(the_quantiser_merges_the_nearest_colors),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
