#include "huge_pages.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, ADVISED = 12 * HUGE_PAGE, MOST_FROM_HEAP = 16 * HUGE_PAGE };

/* A large block is taken from the heap, marked, and given back for malloc to carve up. None of it is touched here. */
void tlb_cli_use_huge_pages(void) {
    mallopt(M_MMAP_THRESHOLD, MOST_FROM_HEAP);
    mallopt(M_TRIM_THRESHOLD, MOST_FROM_HEAP);
    char *block = malloc(ADVISED + HUGE_PAGE);
    if (block)
        madvise(block + (0 - (uintptr_t)block) % HUGE_PAGE, ADVISED, MADV_HUGEPAGE);
    free(block);
}
