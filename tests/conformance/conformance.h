/* Scenes that must give the same bytes on every target, at every vector width, with and without working memory. */
#ifndef CONFORMANCE_H
#define CONFORMANCE_H

#include "base_internal.h"
#include "tilebeam/bundle.h"
#include "tilebeam/render.h"

/* No multiple of any vector, so that every row has a ragged end. */
enum { WIDTH = 203, HEIGHT = 131 };

/* One way to draw one scene. */
typedef struct trial {
    tlb_isa isa;
    tlb_renderer *renderer;  /* NULL for no working memory */
    tlb_allocator allocator; /* all of it is released after the scene */
    int variant;             /* a scene's target format or program */
    uint64_t hash;
} trial;

typedef void scene_fn(trial *t);
scene_fn draw_fills, draw_blits, draw_crowd, draw_grids, draw_sizes, draw_warps, draw_sampled, draw_floor, draw_crt;
scene_fn draw_program, draw_depth, draw_figures, add_math;
scene_fn draw_open, draw_prometeu, draw_vga, draw_msx2, draw_fpga, draw_map, draw_strips;

/* Ends the program unless `status` is TLB_OK. Pass &failure to the call. */
extern tlb_error failure;
void must(tlb_status status);
void *take(trial *t, size_t count, size_t size);

/* Numbers that look random, both ends included. There is no state, since C leaves the order of arguments open. */
int32_t noise(int32_t item, int32_t field, int32_t low, int32_t high);
tlb_color noise_color(int32_t item, int32_t field);
tlb_paint noise_paint(int32_t item);

void add_bytes(trial *t, const void *bytes, size_t size);
void add_picture(trial *t, const tlb_surface *picture);
tlb_surface new_target(trial *t, tlb_format format);
void render(trial *t, const tlb_pass *pass);
/* Draws the list over a patterned target, and adds the picture to the hash. */
void add_list(trial *t, const tlb_list *list, tlb_format format);

typedef enum art_kind {
    ART_FEW_COLORS,
    ART_MANY_COLORS,
    ART_RGB565,
    ART_HOLES,
    ART_SOFT,
    ART_OPAQUE,
    ART_KINDS
} art_kind;
enum { SHEET_TILES = 6 };

const tlb_palette *new_palette(trial *t, int32_t seed);
/* Square tiles, one under another. The first two have no holes. */
tlb_image new_sheet(trial *t, art_kind kind, int32_t size);
tlb_bank *new_bank(trial *t, art_kind kind, int32_t size, tlb_format cache_format);
const tlb_cell *new_cells(trial *t, int32_t count, tlb_flags allowed);
/* Its art has the indices 1..colors, and holes. */
const tlb_bundle *new_bundle(trial *t, uint8_t colors);

#endif
