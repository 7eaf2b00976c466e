#include "desktop.h"
#include "thread_pool.h"

int main(int argc, char **argv) {
    tlb_desktop desktop = {.self = "/proc/self/exe"};
    tlb_thread_pool *pool = NULL;
    if (tlb_thread_pool_create(tlb_heap_allocator(), 0, &pool, NULL) == TLB_OK)
        desktop.threads = tlb_thread_pool_threads(pool);
    int status = tlb_desktop_main(&desktop, argc, argv);
    tlb_thread_pool_destroy(pool);
    return status;
}
