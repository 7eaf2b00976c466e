/* The stage as vertices, for a renderer of your own. What is handed over is good until the next of these calls. */
#ifndef TILEBEAM_BATCHES_H
#define TILEBEAM_BATCHES_H

#include "tilebeam/stage.h"

TLB_BEGIN_DECLS

/* Neighbouring vertices of one object that share a material. */
typedef struct tlb_batch {
    tlb_material material;
    uint32_t first, count; /* vertices, in fours */
    tlb_object object;     /* 0 for the quads of a glow */
    uint64_t changed;      /* the frame at which the object last changed, as of `written` */
    uint64_t written;      /* the frame at which this batch and its vertices were last written, changed or shifted */
} tlb_batch;

typedef struct tlb_vertex_span {
    uint32_t first, count;
} tlb_vertex_span;

/* In painting order. The arrays are kept from frame to frame, and only what differs is written again. */
typedef struct tlb_batches {
    const tlb_vertex *vertices;
    const float *positions; /* x, y and z of each vertex, if they were asked for apart; else NULL */
    const tlb_batch *batches;
    size_t vertex_count, batch_count;
    uint64_t id;    /* names these arrays for as long as the stage lives */
    uint64_t frame; /* this one; it only grows */
    tlb_view view;

    /* What is new since `last_frame`, when these arrays were last handed over; 0 means that everything is. */
    uint64_t last_frame;
    bool is_rearranged; /* some batch was written, or taken away */
    /* Sprites that only moved, turned or changed scale. Their positions are new, and their batches are untouched. */
    const tlb_vertex_span *moved;
    size_t moved_count;
} tlb_batches;

/* One layer, after running its draw callbacks. */
tlb_status tlb_stage_layer_batches(tlb_stage_layer *layer, tlb_batches *out, tlb_error *err);

typedef struct tlb_batch_pass {
    tlb_batches batches;
    const tlb_stage_layer *layer;
    tlb_layer_place place; /* TLB_IN_TEXTURE for every pass with a target */
    /* NULL is the picture. Batches that name this bitmap mean what was drawn here, premultiplied, top row first. */
    const tlb_bitmap *target;
    bool clears;
    tlb_color clear;
} tlb_batch_pass;

/* A whole frame, in order: texture layers and glows, then scene layers, then overlay layers. */
tlb_status tlb_stage_batches(tlb_stage *stage, const tlb_batch_pass **passes, size_t *count, tlb_error *err);
/* The same, laid out for a device. The positions have an array of their own, so that a sprite that moves rewrites 48
 * bytes and not 160; those in `vertices` may be out of date. An object that goes may leave a gap, so that the rest stay
 * where they are: batches with a `count` of 0, and positions of 0, which are listed in `moved` when they become so.
 * Changing between this and the other two calls remakes everything. */
tlb_status tlb_stage_batches_apart(tlb_stage *stage, const tlb_batch_pass **passes, size_t *count, tlb_error *err);

TLB_END_DECLS
#endif
