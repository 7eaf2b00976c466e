/* "Why this pixel?": what one frame of a console drew at one pixel, in order, and what it was asked for and left out.
 * A console with no probe attached pays nothing for this. */
#ifndef TILEBEAM_PROBE_H
#define TILEBEAM_PROBE_H

#include "tilebeam/console.h"

TLB_BEGIN_DECLS

#define TLB_MAX_PROBE_STEPS 256
#define TLB_MAX_PROBE_LOSSES 16

/* One thing that was drawn, or should have been. */
typedef struct tlb_probe_step {
    char layer[96];     /* "layer 2 'ground'" */
    char what[192];     /* "sprite 'game/hero' at 40,16, its pixel 3,5" */
    char blend[96];     /* "" if it is laid down as it is */
    const void *art;    /* the first pixel of its bitmap, or NULL; only for comparing */
    int32_t index;      /* in the palette, or -1 */
    tlb_tag tag;        /* from the console's report */
    const char *absent; /* why it changed nothing, or NULL */
    tlb_color color;    /* of the pixel after it */
    int64_t hidden_by;  /* the number of the first later step that left nothing of it, or 0 */
    int64_t count;      /* of a loss: how many had this tag and reason */
} tlb_probe_step;

typedef struct tlb_probe_losses {
    tlb_probe_step items[TLB_MAX_PROBE_LOSSES];
    int32_t count;
    int64_t omitted;
} tlb_probe_losses;

typedef struct tlb_probe_result {
    tlb_probe_step steps[TLB_MAX_PROBE_STEPS]; /* the last ones; steps[i] has the number omitted + i + 1 */
    int32_t count;
    int64_t omitted;
    tlb_probe_losses here, elsewhere;
} tlb_probe_result;

typedef struct tlb_probe tlb_probe;

/* Attach it before anything is drawn, so that layers remember their tags. The console needs a renderer, which must draw
 * nothing else meanwhile. Until tlb_probe_next_frame, the console's pictures may be left undrawn. */
tlb_status tlb_probe_attach(tlb_console *console, tlb_allocator allocator, int32_t x, int32_t y, tlb_probe **out,
                            tlb_error *err);
/* Before the console is destroyed. */
void tlb_probe_detach(tlb_probe *probe);

/* Call it before a frame's first sprite. The result is whole after tlb_console_present, and lasts with the probe. */
const tlb_probe_result *tlb_probe_next_frame(tlb_probe *probe);

TLB_END_DECLS
#endif
