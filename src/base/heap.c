/* Alone in its file, so that a program with no heap does not link malloc. */
#include "tilebeam/base.h"

#include <stdlib.h>
#include <string.h>

/* Windows has no aligned_alloc, so the block that malloc gave is noted just before the aligned one. */
static void *heap_alloc(void *user, size_t size, size_t align) {
    (void)user;
    size_t extra = sizeof(void *) + align - 1;
    uint8_t *whole = size <= SIZE_MAX - extra ? malloc(size + extra) : NULL;
    if (!whole)
        return NULL;
    uint8_t *block = whole + extra - ((uintptr_t)(whole + extra) & (align - 1));
    memcpy(block - sizeof whole, &whole, sizeof whole);
    return block;
}

static void heap_release(void *user, void *block, size_t size) {
    (void)user;
    (void)size;
    void *whole;
    memcpy(&whole, (uint8_t *)block - sizeof whole, sizeof whole);
    free(whole);
}

tlb_allocator tlb_heap_allocator(void) {
    return (tlb_allocator){.alloc = heap_alloc, .release = heap_release};
}
