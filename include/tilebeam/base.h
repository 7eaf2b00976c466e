/* Errors, memory and rectangles: what every other header builds on. */
#ifndef TILEBEAM_BASE_H
#define TILEBEAM_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define TLB_BEGIN_DECLS extern "C" {
#define TLB_END_DECLS }
#else
#define TLB_BEGIN_DECLS
#define TLB_END_DECLS
#endif

TLB_BEGIN_DECLS

typedef enum tlb_status {
    TLB_OK,
    TLB_ERR_ARGUMENT, /* the caller passed a wrong value */
    TLB_ERR_MEMORY,
    TLB_ERR_FORMAT, /* a file is broken, or uses something unsupported */
    TLB_ERR_LIMIT,  /* past a stated limit */
    TLB_ERR_IO,     /* a file or device could not be read or written */
    TLB_ERR_SCRIPT  /* an error in a game's Lua */
} tlb_status;

/* Every call that takes a tlb_error accepts NULL. */
typedef struct tlb_error {
    tlb_status status;
    int line;          /* from 1; 0 where there is none */
    char file[256];    /* the file at fault; "" if none */
    char message[384]; /* shown as "cave.tmx:41: tile 900 is outside tileset 'rock' (256 tiles)" */
} tlb_error;

/* Writes "file:line: message", leaving out the parts that are not known. Returns `text`. */
const char *tlb_error_text(const tlb_error *err, char *text, size_t size);
#define TLB_ERROR_TEXT_SIZE 672

typedef struct tlb_allocator {
    void *(*alloc)(void *user, size_t size, size_t align); /* NULL when out of memory */
    void (*release)(void *user, void *block, size_t size); /* optional: an arena needs none */
    void *user;
} tlb_allocator;

/* malloc and free. Nothing else in the core calls them. */
tlb_allocator tlb_heap_allocator(void);

/* Hands out one block of the caller's, front to back, for programs with no heap. */
typedef struct tlb_arena {
    void *memory;
    size_t size, used;
} tlb_arena;
tlb_allocator tlb_arena_allocator(tlb_arena *arena);

/* Remembers its blocks, so that an object of many parts, or half of one, is released in one call.
 * Start it as {.parent = allocator}. It may be copied to a new home, since no block points back at it. */
typedef struct tlb_pool {
    tlb_allocator parent;
    struct tlb_pool_block *blocks;
} tlb_pool;
tlb_allocator tlb_pool_allocator(tlb_pool *pool);
/* The pool may itself lie in one of its blocks. */
void tlb_pool_release(tlb_pool *pool);

/* The longest side of a surface or a bitmap, in pixels. */
#define TLB_MAX_SIZE 32767

typedef struct tlb_rect {
    int32_t x, y, width, height;
} tlb_rect;

/* Holds every pixel of any surface. */
static inline tlb_rect tlb_rect_everywhere(void) {
    tlb_rect all = {0, 0, TLB_MAX_SIZE, TLB_MAX_SIZE};
    return all;
}

static inline bool tlb_rect_is_empty(tlb_rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

/* Safe for any values. An empty result is all zeros. */
tlb_rect tlb_rect_intersect(tlb_rect a, tlb_rect b);
/* The least rectangle that holds both. Empty ones do not count. */
tlb_rect tlb_rect_union(tlb_rect a, tlb_rect b);

/* 16.16 fixed point. */
typedef int32_t tlb_fixed;
#define TLB_ONE 65536

/* Says where a drawing came from, in the caller's own terms. 0 is unknown. */
typedef uint32_t tlb_tag;

TLB_END_DECLS
#endif
