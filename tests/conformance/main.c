/* Prints a hash of each scene, and fails if two ways of drawing one disagree. */
#include "conformance.h"

#include "command.h"
#include "tilebeam/program.h"

#include <stdio.h>
#include <stdlib.h>

tlb_error failure;

void must(tlb_status status) {
    if (status == TLB_OK)
        return;
    printf("error: %s\n", failure.message);
    exit(1);
}

void *take(trial *t, size_t count, size_t size) {
    void *block = tlb_new(t->allocator, count, size);
    must(block ? TLB_OK : tlb_fail_memory(&failure, "a scene"));
    return block;
}

/* FNV-1a. */
void add_bytes(trial *t, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        t->hash = (t->hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3u;
}

void add_picture(trial *t, const tlb_surface *picture) {
    for (int32_t y = 0; y < picture->height; y++)
        add_bytes(t, (const uint8_t *)picture->pixels + y * picture->stride,
                  (size_t)(picture->width * tlb_format_bytes(picture->format)));
}

tlb_surface new_target(trial *t, tlb_format format) {
    tlb_surface target;
    must(tlb_surface_create(t->allocator, WIDTH, HEIGHT, format, &target, &failure));
    tlb_list list = {.allocator = t->allocator};
    for (int32_t x = 0; x < WIDTH; x += 29)
        tlb_list_set(&list, (tlb_rect){x, 0, 29, HEIGHT}, noise_color(x, 7));
    render(t, &(tlb_pass){.list = &list, .target = target});
    return target;
}

/* With no renderer the public call always takes the widest vectors, so this goes beneath it. */
void render(trial *t, const tlb_pass *pass) {
    if (t->renderer) {
        must(tlb_render(t->renderer, pass, 1, &failure));
        return;
    }
    tlb_canvas canvas = tlb_canvas_of(&pass->target, t->isa);
    canvas.depth = pass->depth;
    canvas.depth_stride = pass->depth_stride;
    tlb_draw_list(&canvas, pass->list);
}

void add_list(trial *t, const tlb_list *list, tlb_format format) {
    tlb_surface target = new_target(t, format);
    render(t, &(tlb_pass){.list = list, .target = target});
    add_picture(t, &target);
    tlb_surface_destroy(t->allocator, &target);
}

static uint64_t hash_of(scene_fn *scene, int variant, tlb_isa isa, bool scratch) {
    tlb_pool pool = {.parent = tlb_heap_allocator()};
    trial t = {.isa = isa, .allocator = tlb_pool_allocator(&pool), .variant = variant, .hash = 0xCBF29CE484222325u};
    if (scratch)
        must(tlb_renderer_create(&(tlb_renderer_desc){.isa = isa, .allocator = t.allocator}, &t.renderer, &failure));
    scene(&t);
    tlb_pool_release(&pool);
    return t.hash;
}

static bool print_scene(const char *name, const char *variant_name, scene_fn *scene, int variant) {
    uint64_t plain = hash_of(scene, variant, TLB_ISA_SCALAR, false);
    printf("%08lx%08lx %s%s%s\n", (unsigned long)(plain >> 32), (unsigned long)(plain & 0xFFFFFFFF), name,
           *variant_name ? " " : "", variant_name);
    bool agree = true;
    for (tlb_isa isa = TLB_ISA_SCALAR; isa < TLB_ISA_COUNT; isa++) {
        for (int scratch = isa == TLB_ISA_SCALAR; scratch < 2 && tlb_isa_available(isa) == isa; scratch++) {
            if (hash_of(scene, variant, isa, scratch) != plain) {
                printf("error: that differs with %s, %s working memory\n", tlb_isa_name(isa),
                       scratch ? "with" : "without");
                agree = false;
            }
        }
    }
    return agree;
}

int main(void) {
    static const char *const formats[] = {"", "index8", "rgb565", "xrgb8888", "argb8888"};
    static const struct {
        const char *name;
        scene_fn *draw;
        int first_format, last_format;
    } scenes[] = {
        {"fills", draw_fills, TLB_INDEX8, TLB_ARGB8888},
        {"blits", draw_blits, TLB_INDEX8, TLB_ARGB8888},
        {"crowd", draw_crowd, TLB_INDEX8, TLB_XRGB8888},
        {"grids", draw_grids, TLB_INDEX8, TLB_ARGB8888},
        {"sizes", draw_sizes, TLB_INDEX8, TLB_XRGB8888},
        {"warps", draw_warps, TLB_RGB565, TLB_ARGB8888},
        {"sampled", draw_sampled, TLB_RGB565, TLB_XRGB8888},
        {"floor", draw_floor, TLB_RGB565, TLB_XRGB8888},
        {"crt", draw_crt, TLB_RGB565, TLB_XRGB8888},
        {"depth", draw_depth, TLB_RGB565, TLB_XRGB8888},
        {"figures", draw_figures, TLB_RGB565, TLB_ARGB8888},
        {"map", draw_map, TLB_RGB565, TLB_XRGB8888},
        {"console open", draw_open, TLB_RGB565, TLB_XRGB8888},
        {"console prometeu", draw_prometeu, 0, 0},
        {"console vga", draw_vga, 0, 0},
        {"console msx2", draw_msx2, 0, 0},
        {"console fpga", draw_fpga, 0, 0},
        {"strips", draw_strips, 0, 0},
        {"math", add_math, 0, 0},
    };
    printf("# drawn with");
    for (tlb_isa isa = TLB_ISA_SCALAR; isa < TLB_ISA_COUNT; isa++)
        if (tlb_isa_available(isa) == isa)
            printf(" %s", tlb_isa_name(isa));
    printf("\n");
    bool agree = true;
    for (size_t i = 0; i < TLB_COUNT_OF(scenes); i++)
        for (int format = scenes[i].first_format; format <= scenes[i].last_format; format++)
            agree &= print_scene(scenes[i].name, formats[format], scenes[i].draw, format);
    for (int program = 0; program < TLB_PROGRAM_COUNT; program++)
        agree &= print_scene("program", tlb_programs[program].name, draw_program, program);
    return !agree;
}
