/* The stage's vertices, what they are drawn with, and the command that draws them. */
#ifndef TILEBEAM_TRIANGLES_H
#define TILEBEAM_TRIANGLES_H

#include "tilebeam/list.h"
#include "tilebeam/program.h"

TLB_BEGIN_DECLS

/* IEEE 754's 16-bit float. */
typedef uint16_t tlb_half;
/* To the nearest, ties to even. Past 65504 it saturates, and NaN gives 0. */
tlb_half tlb_half_from_float(float value);
float tlb_half_to_float(tlb_half half);

typedef enum tlb_slot { TLB_SLOT_MAIN, TLB_SLOT_NEXT, TLB_SLOT_EXTRA, TLB_SLOT_COUNT } tlb_slot;

/* 40 bytes. Vertices come in fours, as the triangles 0 1 2 and 0 2 3; a lone triangle repeats its last vertex. */
typedef struct tlb_vertex {
    float position[3];              /* in the layer, before its camera */
    tlb_half uv[TLB_SLOT_COUNT][2]; /* texels from each texture's `origin` */
    uint8_t color[2][4];            /* R, G, B, A, straight; premultiplied before they are interpolated */
    tlb_half clip[4];               /* the pixel is multiplied by each of these, held in 0..1 */
} tlb_vertex;

typedef enum tlb_edge {
    TLB_EDGE_CLAMP,  /* the edge texels repeat outward */
    TLB_EDGE_BORDER, /* the same, but a sample whose centre is outside is transparent */
    TLB_EDGE_REPEAT
} tlb_edge;

typedef struct tlb_texture {
    const tlb_bitmap *bitmap; /* NULL is white */
    tlb_rect area;            /* the part that is the texture: not empty, and inside the bitmap */
    int16_t origin[2];        /* where uv (0, 0) lies, in texels from the area's corner */
    tlb_edge edge;
} tlb_texture;

#define TLB_MAX_EXTRAS 3

typedef struct tlb_material {
    tlb_texture textures[TLB_SLOT_COUNT];
    const tlb_bitmap *more_extras[TLB_MAX_EXTRAS - 1]; /* only TLB_OP_ACCUMULATE reads these */
    float params[2], light[2];
    float mix;       /* 0..1, toward the next frame; at 0 that texture is not read */
    uint8_t program; /* a tlb_program */
    uint8_t blend;   /* a tlb_blend */
    bool smooth;     /* bilinear; taps are always so */
    bool clipped;    /* false promises that every clip distance is 1 */
} tlb_material;

typedef struct tlb_view {
    /* From the layer to OpenGL's clip space, column by column: y is up, and depth is (z / w + 1) / 2.
     * What lies outside the near and far planes is cut off. */
    double camera[16];
    int32_t width, height;
    bool test_depth;  /* draw only where the pixel's depth is at most the pass's, if that has a depth buffer */
    bool write_depth; /* with `test_depth`: keep the depth of pixels whose alpha is at least a half */
    bool glow;        /* a glow pass: it writes no depth, and programs with no TLB_OP_GLOW draw black */
} tlb_view;

/* A sloping triangle's depth is written as if it lay this many pixels further down its slope. Otherwise rounding would
 * hide parts of what is drawn later in the same plane, such as letters on their own outline. */
#define TLB_DEPTH_SLACK 0.125f

/* The blend to draw with. In a glow pass, what does not glow only covers what does: by TLB_BLEND_MULTIPLY, or not at
 * all, and then this returns false. */
bool tlb_material_blend(const tlb_material *material, const tlb_view *view, tlb_blend *blend);

/* Both faces are drawn, by the top-left rule, with corners rounded to 1/256 pixel. `count` is a multiple of 4.
 * The vertices are not kept. A TLB_INDEX8 target is left alone. */
void tlb_list_triangles(tlb_list *list, const tlb_view *view, const tlb_material *material, const tlb_vertex *vertices,
                        size_t count);
/* Sets the pass's depth buffer, if it has one. 1 is the far plane. */
void tlb_list_set_depth(tlb_list *list, tlb_rect area, float depth);

TLB_END_DECLS
#endif
