#include "show.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PANEL_WIDTH = 260, PANEL_HEIGHT = 64, PANEL_SHRINK = 2, MARGIN = 16 };
#define TURN 6.2831853f

tlb_error error;

void check(tlb_status status) {
    char text[TLB_ERROR_TEXT_SIZE];
    if (status == TLB_OK)
        return;
    fprintf(stderr, "%s\n", tlb_error_text(&error, text, sizeof text));
    exit(1);
}

static tlb_stage_layer *add_layer(show *s, tlb_stage_layer_desc desc) {
    tlb_stage_layer *layer;
    check(tlb_stage_add_layer(s->stage, &desc, &layer, &error));
    return layer;
}

static tlb_object add_text(show *s, tlb_stage_layer *layer, const tlb_font *font, const char *text, float x, float y) {
    tlb_object object;
    check(tlb_stage_add_text(layer, font, &object, &error));
    check(tlb_text_set(s->stage, object, text, strlen(text), NULL, &error));
    check(tlb_object_set_position(s->stage, object, x, y, 0, &error));
    check(tlb_object_set_program(s->stage, object, TLB_PROGRAM_RED_A_STROKE, &error));
    return object;
}

/* An outlined title in the middle of the ring, with a band of light that crosses it. */
static void add_title(show *s, tlb_stage_layer *layer) {
    static const char shine[] =
        "vec4 shade(vec4 color) {\n"
        "    float along = (gl_FragCoord.x + gl_FragCoord.y * 0.5) / 90.0 - values[0].x * 2.0;\n"
        "    return mix(color, vec4(color.a), pow(0.5 + 0.5 * sin(along), 8.0) * color.r);\n"
        "}\n";
    const float width = tlb_text_measure(s->title_font, "Tilebeam", 8, NULL).width;
    tlb_object title = add_text(s, layer, s->title_font, "Tilebeam", -width / 2, -88);
    check(tlb_object_set_color(s->stage, title, TLB_RGB(255, 196, 64), &error));
    check(tlb_object_set_second_color(s->stage, title, TLB_RGB(150, 36, 80), &error));
    check(tlb_object_set_params(s->stage, title, 0, 1, &error));
    check(tlb_gpu_add_shader(s->gpu, "shine", shine, &s->shine, &error));
    check(tlb_gpu_set_object_shader(s->gpu, title, s->shine, &error));
}

/* The layer writes depth, so the flames and the title hide each other too. */
static void add_scene(show *s, const tlb_loader *loader, const float camera[16]) {
    tlb_stage_layer *layer = add_layer(s, (tlb_stage_layer_desc){.place = TLB_IN_SCENE, .write_depth = true});
    tlb_stage_layer_set_matrix(layer, camera);
    add_title(s, layer);
    tlb_stage_animation *flame;
    check(tlb_stage_animation_load(loader, ART "flame.xml", &flame, &error));
    for (int i = 0; i < FLAMES; i++) {
        check(tlb_stage_add_animation(layer, flame, &s->flames[i], &error));
        check(tlb_object_seek(s->stage, s->flames[i], i * 0.37, &error));
    }
}

/* Coloured lights, drawn small into a texture. */
static const tlb_bitmap *add_lights(show *s) {
    static const tlb_color colors[] = {0xC0FF5090, 0xC040C0FF, 0xC0FFC040};
    tlb_stage_layer *layer = add_layer(s, (tlb_stage_layer_desc){.place = TLB_IN_TEXTURE,
                                                                 .width = PANEL_WIDTH / PANEL_SHRINK,
                                                                 .height = PANEL_HEIGHT / PANEL_SHRINK,
                                                                 .clear = TLB_RGBA(40, 36, 90, 230)});
    for (int i = 0; i < LIGHTS; i++) {
        check(tlb_stage_add_shape(layer, &s->lights[i], &error));
        check(tlb_shape_ellipse(s->stage, s->lights[i], 0, 0, 7, 7, 0, colors[i % 3], &error));
    }
    return tlb_stage_layer_texture(layer);
}

/* The texture twice: as it is on the right, and blurred under the caption. */
static void add_hud(show *s, const tlb_bitmap *lights) {
    tlb_stage_layer *layer = add_layer(s, (tlb_stage_layer_desc){.place = TLB_IN_OVERLAY});
    const float top = HEIGHT - MARGIN - PANEL_HEIGHT;
    tlb_object blurred, sharp;
    check(tlb_stage_add_picture(layer, &(tlb_stage_sprite){.bitmap = lights}, &sharp, &error));
    check(tlb_object_set_position(s->stage, sharp, (float)(WIDTH - MARGIN - lights->image.width),
                                  (float)(HEIGHT - MARGIN - lights->image.height), 0, &error));
    check(tlb_stage_add_picture(layer, &(tlb_stage_sprite){.bitmap = lights}, &blurred, &error));
    check(tlb_object_set_position(s->stage, blurred, MARGIN, top, 0, &error));
    check(tlb_object_set_scale(s->stage, blurred, PANEL_SHRINK, PANEL_SHRINK, &error));
    check(tlb_object_set_program(s->stage, blurred, TLB_PROGRAM_LAYER_ACUM, &error));
    check(tlb_object_set_params(s->stage, blurred, 0, 1, &error));
    s->caption = add_text(s, layer, s->hud_font, "", MARGIN + 14, top + 15);
}

void show_open(show *s, tlb_gl_loader get_proc_address, const float camera[16]) {
    *s = (show){.pool.parent = tlb_heap_allocator()};
    const tlb_allocator allocator = tlb_pool_allocator(&s->pool);
    const tlb_loader loader = {tlb_disk_files(), allocator};
    check(tlb_font_load(&loader, ART "rounded.ttf", &(tlb_font_options){.size = 104}, &s->title_font, &error));
    check(tlb_font_load(&loader, ART "rounded.ttf", &(tlb_font_options){.size = 26}, &s->hud_font, &error));
    check(tlb_stage_create(&(tlb_stage_desc){WIDTH, HEIGHT, .allocator = allocator}, &s->stage, &error));
    check(tlb_gpu_create(&(tlb_gpu_desc){s->stage, get_proc_address, .allocator = allocator}, &s->gpu, &error));
    add_scene(s, &loader, camera);
    add_hud(s, add_lights(s));
}

void show_go_to(show *s, float seconds) {
    tlb_stage_advance(s->stage, seconds - s->seconds);
    s->seconds = seconds;
    check(tlb_gpu_set_shader_values(s->gpu, s->shine, &seconds, 1, &error));
    for (int i = 0; i < FLAMES; i++) {
        const float around = (float)i / FLAMES * TURN - seconds * 0.2f, z = sinf(around) * 230;
        check(tlb_object_set_position(s->stage, s->flames[i], cosf(around) * 310, 30, z, &error));
        /* Soft edges need what is behind them drawn first. */
        check(tlb_object_replace(s->stage, s->flames[i], z > 0 ? TLB_BEHIND : TLB_IN_FRONT, 0, &error));
    }
    for (int i = 0; i < LIGHTS; i++)
        check(tlb_object_set_position(s->stage, s->lights[i], (float)i * 15 + 5,
                                      16 + 11 * sinf(seconds * 1.5f + (float)i * 1.9f), 0, &error));
    char text[32];
    const int length = snprintf(text, sizeof text, "Time %.1f", seconds);
    check(tlb_text_set(s->stage, s->caption, text, (size_t)length, NULL, &error));
}

void show_close(show *s) {
    tlb_gpu_destroy(s->gpu);
    tlb_stage_destroy(s->stage);
    tlb_font_release(s->title_font);
    tlb_font_release(s->hud_font);
    tlb_pool_release(&s->pool);
}
