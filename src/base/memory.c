#include "base_internal.h"

#include <string.h>

enum { CACHE_LINE = 64 };

/* An empty array still gets a block, so that NULL always means failure. */
static size_t block_size(size_t count, size_t size) {
    return count && size ? count * size : 1;
}

static void *allocate(tlb_allocator allocator, size_t count, size_t size, size_t align) {
    if (!allocator.alloc || (size && count > SIZE_MAX / 2 / size))
        return NULL;
    return allocator.alloc(allocator.user, block_size(count, size), align);
}

void *tlb_new(tlb_allocator allocator, size_t count, size_t size) {
    void *block = allocate(allocator, count, size, _Alignof(max_align_t));
    return block ? memset(block, 0, count * size) : NULL;
}

void *tlb_new_pixels(tlb_allocator allocator, size_t count, size_t size) {
    return allocate(allocator, count, size, CACHE_LINE);
}

void tlb_delete(tlb_allocator allocator, void *block, size_t count, size_t size) {
    if (block && allocator.release)
        allocator.release(allocator.user, block, block_size(count, size));
}

bool tlb_reserve(tlb_allocator allocator, void *array_address, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity)
        return true;
    size_t larger = needed > *capacity * 2 ? needed : *capacity * 2;
    void *old, *grown = tlb_new(allocator, larger, size);
    if (!grown)
        return false;
    memcpy(&old, array_address, sizeof old);
    if (old)
        memcpy(grown, old, *capacity * size);
    tlb_delete(allocator, old, *capacity, size);
    memcpy(array_address, &grown, sizeof grown);
    *capacity = larger;
    return true;
}

static void *arena_alloc(void *user, size_t size, size_t align) {
    tlb_arena *arena = user;
    uint8_t *next = (uint8_t *)arena->memory + arena->used;
    size_t gap = (size_t)(0 - (uintptr_t)next) & (align - 1), room = arena->size - arena->used;
    if (gap > room || size > room - gap)
        return NULL;
    arena->used += gap + size;
    return next + gap;
}

tlb_allocator tlb_arena_allocator(tlb_arena *arena) {
    return (tlb_allocator){.alloc = arena_alloc, .user = arena};
}
