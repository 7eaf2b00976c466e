#include "base_internal.h"

/* Lies just before the bytes that the pool hands out. */
typedef struct tlb_pool_block {
    struct tlb_pool_block *next, *previous;
    void *whole;
    size_t whole_size;
} pool_block;

static void *pool_alloc(void *user, size_t size, size_t align) {
    tlb_pool *pool = user;
    if (align < _Alignof(pool_block))
        align = _Alignof(pool_block);
    size_t lead = (sizeof(pool_block) + align - 1) & ~(align - 1);
    if (!pool->parent.alloc || size > SIZE_MAX - lead)
        return NULL;
    uint8_t *whole = pool->parent.alloc(pool->parent.user, lead + size, align);
    if (!whole)
        return NULL;
    pool_block *block = (pool_block *)(void *)(whole + lead) - 1;
    *block = (pool_block){.next = pool->blocks, .whole = whole, .whole_size = lead + size};
    if (block->next)
        block->next->previous = block;
    pool->blocks = block;
    return whole + lead;
}

static void pool_release_one(void *user, void *bytes, size_t size) {
    (void)size;
    tlb_pool *pool = user;
    pool_block *block = (pool_block *)bytes - 1;
    *(block->previous ? &block->previous->next : &pool->blocks) = block->next;
    if (block->next)
        block->next->previous = block->previous;
    tlb_delete(pool->parent, block->whole, 1, block->whole_size);
}

tlb_allocator tlb_pool_allocator(tlb_pool *pool) {
    return (tlb_allocator){.alloc = pool_alloc, .release = pool_release_one, .user = pool};
}

void tlb_pool_release(tlb_pool *pool) {
    tlb_pool ending = *pool;
    pool->blocks = NULL;
    while (ending.blocks) {
        pool_block *block = ending.blocks;
        ending.blocks = block->next;
        tlb_delete(ending.parent, block->whole, 1, block->whole_size);
    }
}
