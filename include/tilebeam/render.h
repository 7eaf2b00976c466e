/* Turns draw lists into pixels. The vector width, the threads and the way that a picture is cut into parts never
 * change a byte of it. */
#ifndef TILEBEAM_RENDER_H
#define TILEBEAM_RENDER_H

#include "tilebeam/list.h"

TLB_BEGIN_DECLS

/* Instruction sets, narrowest first. */
typedef enum tlb_isa {
    TLB_ISA_BEST,
    TLB_ISA_SCALAR,
    TLB_ISA_SSE2,
    TLB_ISA_NEON,
    TLB_ISA_SIMD128,
    TLB_ISA_AVX2,
    TLB_ISA_AVX512, /* F, BW, DQ, VL and VBMI */
    TLB_ISA_COUNT
} tlb_isa;

/* The widest set that this build and this processor have, no wider than `cap`. */
tlb_isa tlb_isa_available(tlb_isa cap);
const char *tlb_isa_name(tlb_isa isa);
/* Reads "scalar", "sse2", "neon", "simd128", "avx2" or "avx512", in any letter case. NULL and "" give TLB_ISA_BEST. */
tlb_status tlb_isa_from_name(const char *name, tlb_isa *out, tlb_error *err);

/* The caller's threads. `run` calls job(context, i) once for each i below `count`, and returns when all have. */
typedef struct tlb_threads {
    void (*run)(void *user, void (*job)(void *context, uint32_t worker), void *context, uint32_t count);
    void *user;
    uint32_t count;
} tlb_threads;

typedef struct tlb_renderer_desc {
    tlb_isa isa;         /* a cap */
    tlb_threads threads; /* optional; used only for passes large enough to gain */
    tlb_allocator allocator;
} tlb_renderer_desc;

/* Holds the choice of instruction set, the threads, and working memory that lets hidden pixels be skipped.
 * One renderer draws one frame at a time. */
typedef struct tlb_renderer tlb_renderer;

tlb_status tlb_renderer_create(const tlb_renderer_desc *desc, tlb_renderer **out, tlb_error *err);
void tlb_renderer_destroy(tlb_renderer *renderer);
tlb_isa tlb_renderer_isa(const tlb_renderer *renderer);

/* One list on one target. A list may read the targets of earlier passes, but never its own, so any rectangle of a pass
 * can be drawn alone: give a small target, and say where it lies. */
typedef struct tlb_pass {
    const tlb_list *list;
    tlb_surface target;
    int32_t x, y;         /* the place in the picture of the target's top-left pixel */
    float *depth;         /* optional: one value for each pixel of the target */
    int32_t depth_stride; /* values from one row to the next */
} tlb_pass;

/* Allocates nothing. A NULL renderer draws on this thread, at the widest vectors, with no working memory. */
tlb_status tlb_render(tlb_renderer *renderer, const tlb_pass *passes, size_t count, tlb_error *err);

/* Sees each of a renderer's passes just before it is drawn, and returns false to leave it undrawn. NULL for none. */
typedef bool tlb_pass_watcher(void *user, const tlb_pass *pass);
void tlb_renderer_watch(tlb_renderer *renderer, tlb_pass_watcher *watcher, void *user);

TLB_END_DECLS
#endif
