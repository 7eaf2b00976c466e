#include "renderer.h"

#include "args.h"

#include <stdlib.h>

tlb_status tlb_cli_renderer_create(tlb_cli_renderer *out, tlb_error *err) {
    *out = (tlb_cli_renderer){0};
    tlb_renderer_desc desc = {.allocator = tlb_heap_allocator()};
    tlb_error cause;
    if (tlb_isa_from_name(getenv("TILEBEAM_ISA"), &desc.isa, &cause) != TLB_OK)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "TILEBEAM_ISA: %s", cause.message);
    const char *typed = getenv("TILEBEAM_THREADS");
    int64_t count = 0;
    if (typed && *typed && !tlb_cli_parse_integer(typed, 0, TLB_MAX_THREADS, &count))
        return tlb_fail(err, TLB_ERR_ARGUMENT, "TILEBEAM_THREADS: '%s' is not a whole number from 0 to %d", typed,
                        TLB_MAX_THREADS);
    TLB_TRY(tlb_thread_pool_create(desc.allocator, (uint32_t)count, &out->threads, err));
    desc.threads = tlb_thread_pool_threads(out->threads);
    tlb_status status = tlb_renderer_create(&desc, &out->renderer, err);
    if (status != TLB_OK)
        tlb_cli_renderer_destroy(out);
    return status;
}

void tlb_cli_renderer_destroy(tlb_cli_renderer *renderer) {
    tlb_renderer_destroy(renderer->renderer);
    tlb_thread_pool_destroy(renderer->threads);
    *renderer = (tlb_cli_renderer){0};
}
