/* Memory, threads and instruction sets. */
#include "support.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* The size lies before the block and nothing lies after it, so that a sanitizer sees any overrun. */
enum { LEAD = 64 };

static void *counted_alloc(void *user, size_t size, size_t align) {
    test_heap *heap = user;
    void *whole;
    require(align <= LEAD, "an alignment of %zu", align);
    if (++heap->calls == heap->fail_at || posix_memalign(&whole, LEAD, LEAD + size))
        return NULL;
    memcpy(whole, &size, sizeof size);
    heap->live_bytes += size;
    heap->peak_bytes = heap->live_bytes > heap->peak_bytes ? heap->live_bytes : heap->peak_bytes;
    return (uint8_t *)whole + LEAD;
}

static void counted_release(void *user, void *block, size_t size) {
    size_t made;
    memcpy(&made, (uint8_t *)block - LEAD, sizeof made);
    require(made == size, "a block of %zu bytes was released as %zu", made, size);
    ((test_heap *)user)->live_bytes -= size;
    free((uint8_t *)block - LEAD);
}

tlb_allocator test_allocator(test_heap *heap) {
    return (tlb_allocator){counted_alloc, counted_release, heap};
}

tlb_renderer *const *test_renderers(void) {
    static tlb_renderer *renderers[TLB_ISA_COUNT];
    static int count;
    for (tlb_isa isa = count ? TLB_ISA_COUNT : TLB_ISA_SCALAR; isa < TLB_ISA_COUNT; isa++) {
        tlb_renderer_desc desc = {.isa = isa, .allocator = tlb_heap_allocator()};
        if (tlb_isa_available(isa) == isa)
            assert_ok(tlb_renderer_create(&desc, &renderers[count++], &test_error));
    }
    return renderers;
}

typedef struct worker {
    pthread_t thread;
    void (*job)(void *, uint32_t);
    void *context;
    uint32_t index;
} worker;

static void *work(void *argument) {
    worker *self = argument;
    self->job(self->context, self->index);
    return NULL;
}

static void run_threads(void *user, void (*job)(void *, uint32_t), void *context, uint32_t count) {
    (void)user;
    worker workers[64];
    for (uint32_t i = 0; i < count; i++) {
        workers[i] = (worker){.job = job, .context = context, .index = i};
        require(!pthread_create(&workers[i].thread, NULL, work, &workers[i]), "no thread");
    }
    for (uint32_t i = 0; i < count; i++)
        pthread_join(workers[i].thread, NULL);
}

tlb_threads test_threads(uint32_t count) {
    return (tlb_threads){.run = run_threads, .count = count};
}
