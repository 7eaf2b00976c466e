/* The renderer that TILEBEAM_ISA and TILEBEAM_THREADS ask for. */
#ifndef TLB_CLI_RENDERER_H
#define TLB_CLI_RENDERER_H

#include "thread_pool.h"

typedef struct tlb_cli_renderer {
    tlb_renderer *renderer;
    tlb_thread_pool *threads;
} tlb_cli_renderer;

/* After an error there is nothing to release. */
tlb_status tlb_cli_renderer_create(tlb_cli_renderer *out, tlb_error *err);
void tlb_cli_renderer_destroy(tlb_cli_renderer *renderer);

#endif
