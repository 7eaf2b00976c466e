/* A triangle's pixels are packed, span after span, into runs. Each step of a program then goes over a whole run, so
 * choosing the step costs nothing for each pixel, and short spans waste no lanes. */
#ifndef TLB_SHADE_H
#define TLB_SHADE_H

#include "triangle.h"
#include "vec_float.h"

enum { RUN_VECS = 32, RUN_PIXELS = RUN_VECS * VEC_LANES };

typedef struct sampler {
    tlb_image image; /* with no pixels it is white */
    tlb_edge edge;
    bool swapped; /* its red and blue are read the wrong way round */
} sampler;

/* A tlb_shading, ready for a loop. */
typedef struct shader {
    const tlb_material *material;
    sampler main, stored, next, extras[TLB_MAX_EXTRAS];
    bool glow;
} shader;

/* The lanes past the last pixel hold any numbers. */
typedef struct run {
    vecf x[RUN_VECS + 1], y[RUN_VECS + 1]; /* from the corner of the triangle's bounds */
    vecf w[RUN_VECS];                      /* only in perspective */
    vec color[RUN_VECS];
    const tlb_plane *planes[TLB_AT_COUNT]; /* NULL where the triangle has none */
    const uint32_t *colors;
    int32_t vecs;
} run;

TLB_INLINE vecf plane_at(const tlb_plane *plane, const run *pixels, int32_t i) {
    return plane->start + plane->per_y * pixels->y[i] + plane->per_x * pixels->x[i];
}

TLB_INLINE vecf value_at(const tlb_plane *plane, const run *pixels, int32_t i) {
    vecf value = plane_at(plane, pixels, i);
    return pixels->planes[TLB_AT_NEARNESS] ? value * pixels->w[i] : value;
}

/* Places on a texture, in 16.16 texels. */
typedef struct places {
    vec u[RUN_VECS], v[RUN_VECS];
} places;

void TLB_KERNEL(tlb_shader_start)(shader *out, const tlb_shading *shading);
/* The run's places on a slot's texture, times `stretch`. */
void TLB_KERNEL(tlb_find_places)(const run *pixels, tlb_slot slot, const sampler *from, const float stretch[2],
                                 places *out);
/* `shift` is added to each place. */
void TLB_KERNEL(tlb_sample_run)(const sampler *from, const places *at, const int32_t shift[2], bool smooth,
                                int32_t vecs, vec *out);
/* Fills the run's `color`. */
void TLB_KERNEL(tlb_shade_run)(const shader *with, run *pixels);

#endif
