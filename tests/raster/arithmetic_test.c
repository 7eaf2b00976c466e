/* docs/pixels.md, worked out by hand: the kernels and the model could share a misreading. */
#include "support.h"

#include <string.h>

enum { WIDEST = 70 };

typedef struct paint_case {
    const char *name;
    tlb_format target;
    uint32_t under;
    tlb_color over; /* straight alpha */
    tlb_paint paint;
    uint32_t want;
} paint_case;

#define RGB565(r, g, b) ((r) << 11 | (g) << 5 | (b))

static const paint_case cases[] = {
    {"opaque covers", TLB_XRGB8888, 0xFF102030, 0xFFC86432, {0}, 0xFFC86432},
    {"a hole leaves it", TLB_XRGB8888, 0xFF102030, 0x00C86432, {0}, 0xFF102030},
    /* 200, 100, 50 times 128/255 is 100, 50, 25; 16, 32, 48 times 127/255 is 8, 16, 24. */
    {"half alpha", TLB_XRGB8888, 0xFF102030, 0x80C86432, {0}, 0xFF6C4231},
    {"half alpha on nothing", TLB_ARGB8888, 0, 0x80C86432, {0}, 0x80643219},
    /* 128 + 128 * 127 / 255 = 192. */
    {"alpha adds up", TLB_ARGB8888, 0x80000000, 0x80000000, {0}, 0xC0000000},
    {"half", TLB_XRGB8888, 0xFF0100FF, 0xFF0201FF, {.blend = TLB_BLEND_HALF}, 0xFF0100FF},
    {"half plus stops at the top", TLB_XRGB8888, 0xFFF01000, 0xFF404103, {.blend = TLB_BLEND_HALF_PLUS}, 0xFFFF3001},
    {"half minus stops at 0", TLB_XRGB8888, 0xFFF01000, 0xFF404103, {.blend = TLB_BLEND_HALF_MINUS}, 0xFFD00000},
    {"full", TLB_XRGB8888, 0xFFF01000, 0xFF404103, {.blend = TLB_BLEND_FULL}, 0xFFFF5103},
    {"subtract", TLB_XRGB8888, 0xFFF01005, 0xFF404103, {.blend = TLB_BLEND_SUBTRACT}, 0xFFB00002},
    {"multiply", TLB_XRGB8888, 0xFFC8C8C8, 0xFFFF8000, {.blend = TLB_BLEND_MULTIPLY}, 0xFFC86400},
    {"tint", TLB_XRGB8888, 0xFF000000, 0xFFC8C8C8, {.tinted = true, .tint = 0xFFFF8000}, 0xFFC86400},
    /* 255 * 21 / 31 = 172, and 255 * 10 / 31 = 82. */
    {"fade", TLB_XRGB8888, 0xFF000000, 0xFFFF0000, {.fade = 10, .fade_color = 0xFF0000FF}, 0xFFAC0052},
    {"565 drops the low bits", TLB_RGB565, 0, 0xFF0F0707, {0}, RGB565(1, 1, 0)},
    {"565 half", TLB_RGB565, RGB565(31, 1, 0), 0xFF0008F8, {.blend = TLB_BLEND_HALF}, RGB565(15, 1, 15)},
    {"565 full", TLB_RGB565, RGB565(30, 60, 1), 0xFF102010, {.blend = TLB_BLEND_FULL}, RGB565(31, 63, 3)},
    /* 128 narrows to 16, and 63 * 127 / 255 = 31. */
    {"565 half alpha", TLB_RGB565, RGB565(0, 63, 0), 0x80FF0000, {0}, RGB565(16, 31, 0)},
    {"565 fade", TLB_RGB565, 0, 0xFFFFFFFF, {.fade = 10, .fade_color = 0xFF000000}, RGB565(21, 42, 21)},
};

/* A row `width` long, of a surface that is one longer. */
static void check(const paint_case *test, tlb_renderer *renderer, int32_t width, bool cached) {
    uint8_t art[WIDEST][4];
    uint32_t pixels[WIDEST + 1];
    const size_t bytes = (size_t)tlb_format_bytes(test->target);
    for (int32_t x = 0; x <= width; x++)
        memcpy((uint8_t *)pixels + x * bytes, &test->under, bytes);
    for (int32_t x = 0; x < width; x++)
        memcpy(art[x], (uint8_t[]){test->over >> 16, test->over >> 8, test->over, test->over >> 24}, 4);
    tlb_bank *bank;
    tlb_bank_desc desc = {{art, NULL, width, 1, sizeof art, TLB_RGBA8888},
                          .cache_format = cached ? test->target : TLB_FORMAT_NONE,
                          .allocator = tlb_heap_allocator()};
    assert_ok(tlb_bank_create(&desc, &bank, &test_error));
    _Alignas(8) uint8_t memory[256];
    tlb_list list = {memory, sizeof memory};
    tlb_list_grid(&list, &(tlb_grid){(tlb_cell[]){1}, 1, 1, width, 1, tlb_bank_tileset(bank), .paint = test->paint},
                  tlb_rect_everywhere());
    assert_ok(
        tlb_render(renderer, &(tlb_pass){&list, {pixels, width + 1, 1, sizeof pixels, test->target}}, 1, &test_error));
    for (int32_t x = 0; x <= width; x++) {
        uint32_t got = 0;
        memcpy(&got, (uint8_t *)pixels + x * bytes, bytes);
        require(got == (x < width ? test->want : test->under), "%s on %s: pixel %d of %d is %08x", test->name,
                tlb_isa_name(tlb_renderer_isa(renderer)), x, width, got);
    }
    tlb_bank_destroy(bank);
}

static void each_paint_gives_what_the_manual_says(void **state) {
    (void)state;
    for (tlb_renderer *const *renderer = test_renderers(); *renderer; renderer++)
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            for (int32_t width = 1; width <= WIDEST; width++)
                for (int cached = 0; cached < 2; cached++)
                    check(&cases[i], *renderer, width, cached);
}

static void flips_turn_a_bitmap_as_tiled_does(void **state) {
    (void)state;
    static const char *const want[8] = {"abc"
                                        "def"
                                        "...",
                                        "cba"
                                        "fed"
                                        "...",
                                        "def"
                                        "abc"
                                        "...",
                                        "fed"
                                        "cba"
                                        "...",
                                        "ad."
                                        "be."
                                        "cf.",
                                        "da."
                                        "eb."
                                        "fc.",
                                        "cf."
                                        "be."
                                        "ad.",
                                        "fc."
                                        "eb."
                                        "da."};
    const tlb_bitmap bitmap = {.image = {"abcdef", NULL, 3, 2, 3, TLB_INDEX8}};
    for (tlb_flags flips = 0; flips < 8; flips++) {
        char pixels[] = ".........";
        _Alignas(8) uint8_t memory[64];
        tlb_list list = {memory, sizeof memory};
        tlb_list_blit(&list, &bitmap, 0, 0, flips);
        assert_ok(tlb_render(NULL, &(tlb_pass){&list, {pixels, 3, 3, 3, TLB_INDEX8}}, 1, &test_error));
        assert_string_equal(pixels, want[flips]);
    }
}

/* Black and white, twice as wide: the centres fall at 0.25, 0.75, 1.25 and 1.75 texels. */
static void a_warp_samples_at_pixel_centers(void **state) {
    (void)state;
    const tlb_bitmap bitmap = {.image = {(uint32_t[]){0, 0xFFFFFF}, NULL, 2, 1, 8, TLB_XRGB8888}};
    static const uint32_t want[2][5] = {{0xFF000000, 0xFF000000, 0xFFFFFFFF, 0xFFFFFFFF, 0},
                                        {0xFF000000, 0xFF404040, 0xFFBFBFBF, 0xFFFFFFFF, 0}};
    for (tlb_renderer *const *renderer = test_renderers(); *renderer; renderer++) {
        for (int smooth = 0; smooth < 2; smooth++) {
            uint32_t pixels[5] = {0};
            _Alignas(8) uint8_t memory[128];
            tlb_list list = {memory, sizeof memory};
            tlb_list_warp(&list, &(tlb_warp){&bitmap, .u_per_x = TLB_ONE / 2, .v_per_y = TLB_ONE, .smooth = smooth});
            assert_ok(
                tlb_render(*renderer, &(tlb_pass){&list, {pixels, 5, 1, sizeof pixels, TLB_ARGB8888}}, 1, &test_error));
            assert_memory_equal(pixels, want[smooth], sizeof pixels);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_paint_gives_what_the_manual_says),
        cmocka_unit_test(flips_turn_a_bitmap_as_tiled_does),
        cmocka_unit_test(a_warp_samples_at_pixel_centers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
