/* Draws half of red over blue. */
#include <tilebeam/render.h>

int main(void) {
    uint32_t pixel = TLB_RGB(0, 0, 200);
    tlb_list list = {.allocator = tlb_heap_allocator()};
    tlb_list_fill(&list, tlb_rect_everywhere(), TLB_RGB(100, 0, 0), TLB_BLEND_HALF);
    tlb_pass pass = {.list = &list, .target = {&pixel, 1, 1, sizeof pixel, TLB_XRGB8888}};
    tlb_status status = tlb_render(NULL, &pass, 1, NULL);
    tlb_list_release(&list);
    return status != TLB_OK || pixel != TLB_RGB(50, 0, 100);
}
