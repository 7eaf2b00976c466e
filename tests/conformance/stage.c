/* The stage and the elementary functions: all that uses floating point. */
#include "conformance.h"

#include "tilebeam/math.h"
#include "tilebeam/objects.h"

typedef struct setting {
    tlb_stage *stage;
    tlb_stage_layer *layer;
    const tlb_bank *bank;
    tlb_stage_sprite sprites[SHEET_TILES];
} setting;

static float noise_float(int32_t item, int32_t field, int32_t low, int32_t high) {
    return (float)noise(item, field, low * 100, high * 100) / 100;
}

static setting *new_setting(trial *t, tlb_layer_place place) {
    setting *s = take(t, 1, sizeof *s);
    s->bank = new_bank(t, ART_SOFT, 16, TLB_ARGB8888);
    for (uint32_t i = 0; i < SHEET_TILES; i++)
        s->sprites[i].bitmap = tlb_bank_bitmap(s->bank, i + 1);
    must(tlb_stage_create(&(tlb_stage_desc){.width = WIDTH, .height = HEIGHT, .allocator = t->allocator}, &s->stage,
                          &failure));
    tlb_stage_layer_desc desc = {.name = "all", .place = place, .write_depth = place == TLB_IN_SCENE};
    must(tlb_stage_add_layer(s->stage, &desc, &s->layer, &failure));
    return s;
}

static void scatter(const setting *s, tlb_object object, int32_t i) {
    must(tlb_object_set_position(s->stage, object, noise_float(i, 30, 0, WIDTH - 20),
                                 noise_float(i, 31, 0, HEIGHT - 20), noise_float(i, 32, -20, 20), &failure));
    must(tlb_object_set_scale(s->stage, object, noise_float(i, 33, 1, 3), noise_float(i, 34, 1, 2), &failure));
    must(tlb_object_set_rotation(s->stage, object, i % 4 ? noise_float(i, 35, -4, 4) : 0, &failure));
    must(tlb_object_set_smooth(s->stage, object, i % 3, &failure));
    if (i % 2)
        must(tlb_object_set_color(s->stage, object, noise_color(i, 36) | 0x80000000u, &failure));
}

static void add_stage(trial *t, const setting *s, tlb_format format) {
    tlb_depth depth = {take(t, (size_t)WIDTH * HEIGHT, sizeof(float)), WIDTH};
    tlb_stage_lists lists;
    must(tlb_stage_list(s->stage, &depth, &lists, &failure));
    tlb_list list = {.allocator = t->allocator};
    tlb_pass pass = {.list = &list, .target = new_target(t, format), .depth = depth.values, .depth_stride = WIDTH};
    tlb_list_set_depth(&list, tlb_rect_everywhere(), 1);
    render(t, &pass);
    for (size_t i = 0; i < lists.pass_count; i++)
        render(t, &lists.passes[i]);
    pass.list = lists.list;
    render(t, &pass);
    add_picture(t, &pass.target);
    if (lists.uses_depth)
        add_bytes(t, depth.values, sizeof(float) * WIDTH * HEIGHT);
}

/* Two frames and the moment between them, for the programs that mix. */
static tlb_object add_animation(trial *t, const setting *s) {
    static const tlb_stage_frame frames[] = {{0, 1}, {1, 1}};
    static const tlb_sequence sequence = {"turn", frames, 2};
    tlb_stage_key *keys = take(t, 2, sizeof *keys);
    tlb_stage_animation *animation = take(t, 1, sizeof *animation);
    keys[0] = (tlb_stage_key){&s->sprites[2], 1, TLB_RGB(255, 255, 255)};
    keys[1] = (tlb_stage_key){&s->sprites[4], 1, TLB_RGB(255, 200, 150)};
    *animation = tlb_stage_animation_defaults();
    animation->keys = keys;
    animation->key_count = 2;
    animation->timeline = (tlb_timeline){&sequence, 1, &sequence, TLB_PLAY_LOOP};
    tlb_object object;
    must(tlb_stage_add_animation(s->layer, animation, &object, &failure));
    return object;
}

void draw_program(trial *t) {
    const setting *s = new_setting(t, TLB_IN_OVERLAY);
    const tlb_program program = (tlb_program)t->variant;
    for (int32_t i = 0; i < 8; i++) {
        tlb_object object = add_animation(t, s);
        scatter(s, object, i);
        must(tlb_object_set_program(s->stage, object, program, &failure));
        must(tlb_object_set_extra(s->stage, object, 0, s->sprites[i % SHEET_TILES].bitmap, &failure));
        must(tlb_object_set_second_color(s->stage, object, noise_color(i, 37), &failure));
        must(tlb_object_set_blend(s->stage, object, (tlb_blend)noise_paint(i).blend, &failure));
        if (i >= 3)
            must(tlb_object_set_params(s->stage, object, noise_float(i, 38, 0, 1), noise_float(i, 39, 0, 1), &failure));
    }
    if (tlb_program_has(program, TLB_OP_GLOW))
        tlb_stage_layer_set_glow(s->layer, 0.7f);
    tlb_stage_advance(s->stage, 0.3);
    add_stage(t, s, TLB_XRGB8888);
}

void draw_depth(trial *t) {
    const setting *s = new_setting(t, TLB_IN_SCENE);
    must(tlb_stage_layer_look_at(s->layer, (float[]){60, 20, -120}, (float[]){100, 60, 0}, 1, 100, 500, &failure));
    for (int32_t i = 0; i < 30; i++) {
        tlb_object object;
        must(tlb_stage_add_picture(s->layer, &s->sprites[i % SHEET_TILES], &object, &failure));
        scatter(s, object, i);
        must(tlb_object_set_tilt(s->stage, object, noise_float(i, 40, -1, 1), noise_float(i, 41, -1, 1), &failure));
        if (i % 3 == 0)
            must(tlb_object_set_clip(s->stage, object, 0, &(tlb_clip_plane){{90, 0, 0}, {1, 0.3f, 0}, 40}, &failure));
    }
    add_stage(t, s, (tlb_format)t->variant);
}

void draw_figures(trial *t) {
    static const float points[] = {0, 0, 21, 3, 9, 8, 17, 19, -3, 13};
    const setting *s = new_setting(t, TLB_IN_OVERLAY);
    const tlb_glyph glyphs[] = {{'a', 0, 13.5f, s->sprites[2]}, {'b', 0, 17, s->sprites[3]}};
    const tlb_font font = {.glyphs = glyphs, .glyph_count = 2, .line_height = 16, .ascent = 12, .space = 5};
    const tlb_stage_sprite repeated = {.bitmap = s->sprites[3].bitmap, .coord = {-0.5f, 0, 1.7f, 2}};
    for (int32_t i = 0; i < 4; i++) {
        tlb_object shape, text, picture;
        must(tlb_stage_add_shape(s->layer, &shape, &failure));
        must(tlb_shape_polygon(s->stage, shape, points, 5, noise_color(i, 42), &failure));
        must(tlb_shape_line(s->stage, shape, points, 5, 1.5f, i % 2, noise_color(i, 43), &failure));
        must(tlb_shape_ellipse(s->stage, shape, 20, 9, 11, 6, (float)i, noise_color(i, 44), &failure));
        must(tlb_stage_add_text(s->layer, &font, &text, &failure));
        must(tlb_text_set(s->stage, text, "ab b?", 5, &(tlb_text_style){.wrap = 40, .align = TLB_ALIGN_CENTER},
                          &failure));
        must(tlb_stage_add_picture(s->layer, i % 2 ? &repeated : &s->sprites[i], &picture, &failure));
        scatter(s, shape, i);
        scatter(s, text, i + 10);
        scatter(s, picture, i + 20);
    }
    tlb_stage_layer_set_camera(s->layer, 3.25f, -2, 1.1f, 0.1f);
    add_stage(t, s, (tlb_format)t->variant);
}

void add_math(trial *t) {
    for (int32_t i = 0; i < 200; i++) {
        double unit = noise(i, 45, -999999, 999999) / 1e6, wide = noise(i, 46, 1, 1 << 30) / 4099.0;
        double results[] = {tlb_sin(wide),  tlb_cos(wide * wide),  tlb_tan(unit * 9),       tlb_asin(unit),
                            tlb_acos(unit), tlb_atan2(unit, wide), tlb_exp(unit * 99),      tlb_log(wide),
                            tlb_log2(wide), tlb_log10(wide),       tlb_pow(wide, unit * 7), tlb_sqrt(wide)};
        add_bytes(t, results, sizeof results);
    }
}
