/* Alone in its file, so that a program with no heap does not link malloc. */
#include "tilebeam/base.h"

#include <stdlib.h>
#include <string.h>

#if defined(__has_include)
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#endif
#endif
#ifndef ASAN_POISON_MEMORY_REGION
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#endif

/* Windows has no aligned_alloc, so the block that malloc gave is noted just before the aligned one. */
static void *heap_alloc(void *user, size_t size, size_t align) {
    (void)user;
    size_t extra = sizeof(void *) + align - 1;
    uint8_t *whole = size <= SIZE_MAX - extra ? malloc(size + extra) : NULL;
    if (!whole)
        return NULL;
    uint8_t *block = whole + extra - ((uintptr_t)(whole + extra) & (align - 1));
    memcpy(block - sizeof whole, &whole, sizeof whole);
    /* The padding after the block would hide a short overrun. */
    ASAN_POISON_MEMORY_REGION(block + size, (size_t)(whole + extra - block));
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
