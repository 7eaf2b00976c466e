/* A picture kept up by damage alone must equal a full redraw, whatever changes. */
#include "painted.h"
#include "support.h"
#include "tilebeam/lcd.h"
#include "tilebeam/sampled.h"
#include "tilebeam/scene.h"
#include "tilebeam/shapes.h"

#include <string.h>

enum { WIDTH = 93, HEIGHT = 61, TILES = 8, SIDE = 12, COLUMNS = 9, ROWS = 7, SPRITES = 12, EXTRAS = 4, LAYERS = 3 };

typedef struct sprite {
    int tile, x, y;
    tlb_flags flags;
} sprite;

typedef struct extra {
    int type;
    tlb_rect area;
    tlb_color color;
    tlb_warp warp;
} extra;

static struct world {
    test_random random;
    uint8_t art[TILES][SIDE][SIDE];
    tlb_palette palettes[3];
    const tlb_palette *slots[3];
    const tlb_bitmap *tiles[TILES + 1];
    tlb_line lines[HEIGHT];
    tlb_scene *scene;
    tlb_bank *bank;
    tlb_layer *layers[LAYERS];
    sprite sprites[SPRITES];
    extra extras[EXTRAS];
    tlb_sampled_grid sampled;
    tlb_rect sampled_clip;
    tlb_cell sampled_cells[4 * 4];
    tlb_matrix matrices[HEIGHT];
    tlb_offset offsets[4 * 4];
} world;

static int pick(int low, int high) {
    return test_between(&world.random, low, high);
}

static tlb_color any_color(void) {
    return test_next(&world.random);
}

static tlb_paint any_paint(void) {
    return pick(0, 1) ? (tlb_paint){0} : (tlb_paint){any_color(), any_color(), pick(0, 1) * 9, pick(0, 6), pick(0, 1)};
}

static tlb_cell any_cell(void) {
    return TLB_CELL(pick(0, TILES), pick(0, 15) | TLB_RECOLOR(pick(0, 2)));
}

static sprite any_sprite(void) {
    tlb_flags flags = pick(0, 7) | TLB_RECOLOR(pick(0, 2)) | TLB_WITH_BLEND(pick(0, 1) * pick(0, 6));
    return (sprite){pick(0, TILES), pick(-14, WIDTH), pick(-14, HEIGHT),
                    flags | (pick(0, 2) ? 0 : TLB_UNDER(pick(0, 1)))};
}

static extra any_extra(void) {
    tlb_warp warp = {world.tiles[pick(1, TILES)],
                     pick(-30, 5) * TLB_ONE,
                     pick(-20, 5) * TLB_ONE,
                     pick(20000, 70000),
                     pick(-9999, 9999),
                     pick(-9999, 9999),
                     pick(20000, 70000),
                     TLB_RECOLOR(pick(0, 2)),
                     any_paint(),
                     pick(0, 1)};
    return (extra){pick(0, 8), {pick(-9, WIDTH), pick(-9, HEIGHT), pick(1, 50), pick(1, 50)}, any_color(), warp};
}

static tlb_matrix any_matrix(void) {
    return (tlb_matrix){pick(0, 9) * TLB_ONE, 0, pick(20000, 70000), pick(-9999, 9999), 0, pick(20000, 70000)};
}

static void change_the_sampled_grid(void) {
    tlb_sampled_grid *sampled = &world.sampled;
    tlb_grid *grid = &sampled->grid;
    int32_t *const numbers[] = {&grid->columns,
                                &grid->rows,
                                &grid->scroll_x,
                                &grid->scroll_y,
                                &sampled->mosaic_width,
                                &sampled->mosaic_height,
                                &sampled->displacement.width,
                                &sampled->displacement.height,
                                &sampled->displacement.scroll_x,
                                &sampled->displacement.scroll_y,
                                &grid->cell_width,
                                &grid->cell_height};
    bool *const switches[] = {&grid->wrap_x, &grid->wrap_y, &grid->has_backdrop, &sampled->smooth};
    int what = pick(0, 11);
    if (what < 3)
        *numbers[pick(0, COUNT_OF(numbers) - 1)] = pick(1, 4);
    else if (what == 3)
        *switches[pick(0, COUNT_OF(switches) - 1)] = pick(0, 2);
    else if (what == 4)
        sampled->matrix = any_matrix();
    else if (what == 5)
        world.matrices[pick(0, HEIGHT - 1)] = any_matrix();
    else if (what == 6)
        world.offsets[pick(0, 15)] = (tlb_offset){(int16_t)pick(-3, 3), (int16_t)pick(-3, 3)};
    else if (what == 7)
        world.sampled_cells[pick(0, 15)] = any_cell();
    else if (what == 8)
        grid->paint = any_paint();
    else if (what == 9)
        grid->backdrop = any_color();
    else if (what == 10)
        grid->palette = world.slots[pick(0, 2)];
    else
        grid->choice = pick(0, 2);
}

static void start_sampled_grid(void) {
    world.sampled = (tlb_sampled_grid){{world.sampled_cells,
                                        4,
                                        4,
                                        SIDE,
                                        SIDE,
                                        {world.tiles, TILES + 1},
                                        .wrap_x = true,
                                        .wrap_y = true,
                                        .lines = world.lines,
                                        .line_count = HEIGHT},
                                       any_matrix(),
                                       world.matrices,
                                       HEIGHT / 2,
                                       {world.offsets, 4, 4}};
    world.sampled_clip = (tlb_rect){pick(0, 50), pick(0, 30), 40, 30};
    for (int i = 0; i < 16; i++)
        world.sampled_cells[i] = any_cell();
    for (int i = 0; i < HEIGHT; i++)
        world.matrices[i] = any_matrix();
}

static void start_world(uint64_t seed) {
    world = (struct world){.random = {seed}, .slots = {NULL, &world.palettes[1], &world.palettes[2]}};
    for (int i = 0; i < 3 * 16; i++)
        tlb_palette_set(&world.palettes[i / 16], i % 16, any_color());
    tlb_image images[TILES];
    for (int tile = 0; tile < TILES; tile++) {
        for (int i = 0; i < SIDE * SIDE; i++)
            world.art[tile][i / SIDE][i % SIDE] = pick(tile % 2, 5);
        images[tile] =
            (tlb_image){world.art[tile], world.palettes, tile == 2 ? 5 : SIDE, SIDE, SIDE, TLB_INDEX8, 0, true};
    }
    tlb_scene_desc desc = {WIDTH, HEIGHT, TLB_RGB565, .no_cache = seed % 2, .allocator = tlb_heap_allocator()};
    assert_ok(tlb_scene_create(&desc, &world.scene, &test_error));
    assert_ok(tlb_scene_add_bank(world.scene, &(tlb_bank_desc){.images = images, .image_count = TILES}, &world.bank,
                                 &test_error));
    tlb_scene_set_palettes(world.scene, world.slots, 3);
    memcpy(world.tiles, tlb_bank_tileset(world.bank).tiles, sizeof world.tiles);
    for (int i = 0; i < LAYERS; i++) {
        tlb_layer_desc layer = {i == 2 ? TLB_HUD : i, {world.tiles, TILES + 1}, COLUMNS, ROWS, pick(8, 14),
                                pick(8, 14)};
        assert_ok(tlb_scene_add_layer(world.scene, &layer, &world.layers[i], &test_error));
        for (int cells = 60 >> 2 * i; cells--;)
            assert_ok(tlb_layer_set(world.layers[i], pick(0, COLUMNS - 1), pick(0, ROWS - 1), any_cell(), &test_error));
    }
    for (int i = 0; i < SPRITES; i++)
        world.sprites[i] = any_sprite();
    for (int i = 0; i < EXTRAS; i++)
        world.extras[i] = any_extra();
    start_sampled_grid();
}

static void change_a_layer(void) {
    tlb_layer *layer = world.layers[pick(0, LAYERS - 1)];
    int what = pick(0, 9);
    if (what == 0)
        tlb_layer_scroll(layer, pick(-30, 30), pick(-30, 30));
    else if (what == 1)
        tlb_layer_set_wrap(layer, pick(0, 1), pick(0, 1));
    else if (what == 2)
        tlb_layer_set_paint(layer, any_paint());
    else if (what == 3)
        tlb_layer_set_visible(layer, pick(0, 3));
    else if (what == 4)
        tlb_layer_set_lines(layer, pick(0, 2) ? world.lines : NULL, pick(1, HEIGHT));
    else
        assert_ok(tlb_layer_set(layer, pick(0, COLUMNS - 1), pick(0, ROWS - 1), any_cell(), &test_error));
}

static void change_what_is_pointed_to(void) {
    int what = pick(0, 4);
    if (what == 0) {
        tlb_palette_set(&world.palettes[pick(0, 2)], pick(0, 5), any_color());
    } else if (what == 1) {
        world.tiles[pick(1, TILES)] = tlb_bank_bitmap(world.bank, pick(0, TILES));
    } else if (what == 2) {
        world.art[pick(0, TILES - 1)][pick(0, SIDE - 1)][pick(0, SIDE - 1)] = pick(0, 5);
        tlb_bank_changed(world.bank);
    } else if (what == 3) {
        world.lines[pick(0, HEIGHT - 1)] = (tlb_line){pick(-3, 3), pick(-3, 3), world.slots[pick(0, 2)]};
    } else {
        world.slots[pick(1, 2)] = &world.palettes[pick(0, 2)];
    }
}

static void change_something(void) {
    sprite *one = &world.sprites[pick(0, SPRITES - 1)], *other = &world.sprites[pick(0, SPRITES - 1)], held = *one;
    extra *some = &world.extras[pick(0, EXTRAS - 1)];
    int what = pick(0, 18);
    if (what < 2)
        one->x += pick(-2, 2), one->y += pick(-2, 2);
    else if (what == 2)
        *one = any_sprite();
    else if (what == 3)
        *one = *other, *other = held;
    else if (what == 4)
        one->x = other->x + pick(-3, 3), one->y = other->y;
    else if (what == 5)
        one->flags ^= 1u << pick(0, 13);
    else if (what == 6)
        *some = any_extra();
    else if (what == 7)
        some->area.width += pick(-1, 1), some->warp.u += pick(-1, 1) * 20000, some->warp.smooth = pick(0, 1);
    else if (what == 8 && pick(0, 1))
        tlb_scene_set_backdrop(world.scene, any_color());
    else if (what == 8)
        tlb_scene_set_camera(world.scene, pick(-9, 9), pick(-9, 9));
    else if (what < 12)
        change_a_layer();
    else if (what < 15)
        change_the_sampled_grid();
    else
        change_what_is_pointed_to();
}

static const tlb_list *list_world(void) {
    tlb_scene_clear_sprites(world.scene);
    for (const sprite *each = world.sprites; each < world.sprites + SPRITES; each++)
        tlb_scene_sprite(world.scene, world.tiles[each->tile], each->x, each->y, each->flags);
    tlb_list *list = tlb_scene_sprites(world.scene, 0);
    tlb_list_sampled_grid(list, &world.sampled, world.sampled_clip);
    for (const extra *each = world.extras; each < world.extras + EXTRAS; each++) {
        if (each->type == 0)
            tlb_list_set(list, each->area, each->color);
        else if (each->type == 1)
            tlb_list_fill(list, each->area, each->color, each->color % TLB_BLEND_COUNT);
        else if (each->type == 2)
            tlb_list_fade(list, each->area, each->color % 32, each->color);
        else if (each->type < 5)
            tlb_list_warp(list, &each->warp);
        else if (each->type == 5)
            tlb_list_line(list, each->area.x, each->area.y, each->area.width, each->area.height, each->color, 0);
        else if (each->type == 6)
            tlb_list_ring(list, each->area.x, each->area.y, 20, each->area.width % 20, each->color, each->color % 3);
        else if (each->type == 7 && each->warp.bitmap)
            tlb_list_painted(list, &(tlb_painted_blit){each->warp.bitmap, world.slots[each->color % 3], each->area.x,
                                                       each->area.y, each->warp.flags, each->warp.paint});
    }
    return tlb_scene_list(world.scene, NULL);
}

static uint16_t kept[HEIGHT][WIDTH], redrawn[HEIGHT][WIDTH];

/* Takes up to `most` strips, and returns whether that was all. */
static bool take_strips(tlb_lcd *lcd, const tlb_lcd_desc *desc, tlb_lcd_plan plan, int most) {
    uint16_t pixels[4 * WIDTH];
    tlb_strip strip;
    for (; most-- && tlb_lcd_next(lcd, pixels, &strip); plan.bytes -= 2 * strip.area.width * strip.area.height) {
        assert_int_equal(strip.last, --plan.strips == 0);
        assert_true(strip.area.width * strip.area.height <= desc->strip_pixels);
        for (int i = 0; i < strip.area.width * strip.area.height; i++) {
            const uint8_t *bytes = (const uint8_t *)&pixels[i];
            kept[strip.area.y + i / strip.area.width][strip.area.x + i % strip.area.width] =
                bytes[!desc->big_endian] << 8 | bytes[desc->big_endian];
        }
    }
    assert_int_equal(plan.strips == 0, plan.bytes == 0);
    return !plan.strips;
}

static void damage_alone_keeps_the_picture_right(void **state) {
    (void)state;
    uint64_t sent = 0, whole = 0;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        start_world(seed);
        tlb_lcd_desc desc = {WIDTH,
                             HEIGHT,
                             {seed % 4, seed % 3 ? 16667 : 0, .bus_hz = pick(1, 9) * 500000},
                             pick(WIDTH, 4 * WIDTH),
                             seed & 4,
                             pick(4, 20),
                             seed % 5 ? 0 : pick(1, 4),
                             .allocator = tlb_heap_allocator()};
        tlb_lcd *lcd;
        tlb_lcd_plan plan;
        assert_ok(tlb_lcd_create(&desc, &lcd, &test_error));
        for (int frame = 0; frame < 80; frame++) {
            for (int changes = pick(0, 3) ? 1 : pick(2, 6); changes--;)
                change_something();
            tlb_pass pass = {list_world(), {redrawn, WIDTH, HEIGHT, sizeof redrawn[0], TLB_RGB565}};
            assert_ok(tlb_lcd_find(lcd, pass.list, &test_error));
            plan = tlb_lcd_begin(lcd, pick(0, 20000));
            if (!take_strips(lcd, &desc, plan, pick(0, 19) ? INT32_MAX : 1))
                continue;
            sent += plan.bytes;
            whole += sizeof kept;
            assert_ok(tlb_render(NULL, &pass, 1, &test_error));
            require(!memcmp(kept, redrawn, sizeof kept), "seed %d, frame %d: the pictures differ", (int)seed, frame);
        }
        assert_ok(tlb_lcd_find(lcd, list_world(), &test_error));
        plan = tlb_lcd_begin(lcd, 0);
        assert_true(take_strips(lcd, &desc, plan, INT32_MAX));
        assert_ok(tlb_lcd_find(lcd, list_world(), &test_error));
        plan = tlb_lcd_begin(lcd, 0);
        require(!plan.strips, "seed %d: a still frame sent %d strips", (int)seed, plan.strips);
        tlb_lcd_destroy(lcd);
        tlb_scene_destroy(world.scene);
    }
    require(sent < whole / 2, "it sent %d%% of everything, so the test shows little", (int)(sent * 100 / whole));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(damage_alone_keeps_the_picture_right)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
