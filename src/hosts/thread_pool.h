/* Threads that wait between frames, for a renderer. */
#ifndef TLB_THREAD_POOL_H
#define TLB_THREAD_POOL_H

#include "tilebeam/render.h"

#define TLB_MAX_THREADS 64

typedef struct tlb_thread_pool tlb_thread_pool;

/* `count` includes the caller's own thread; 0 means one for each processor, up to 8. No thread starts until a pass is
 * large enough to want it. */
tlb_status tlb_thread_pool_create(tlb_allocator allocator, uint32_t count, tlb_thread_pool **out, tlb_error *err);
void tlb_thread_pool_destroy(tlb_thread_pool *pool);
tlb_threads tlb_thread_pool_threads(tlb_thread_pool *pool);

#endif
