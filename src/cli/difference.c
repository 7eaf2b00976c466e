#include "difference.h"

#include "base_internal.h"
#include "tilebeam/assets/png.h"
#include "tilebeam/render.h"

#include <string.h>

static void list_outline(tlb_list *list, tlb_rect box) {
    const tlb_rect sides[] = {{box.x, box.y, box.width, 1},
                              {box.x, box.y + box.height - 1, box.width, 1},
                              {box.x, box.y, 1, box.height},
                              {box.x + box.width - 1, box.y, 1, box.height}};
    for (size_t i = 0; i < TLB_COUNT_OF(sides); i++)
        tlb_list_set(list, sides[i], TLB_RGB(255, 0, 255));
}

static tlb_rect list_zones(tlb_list *list, const tlb_surface *picture, const tlb_replay_picture *expected) {
    char marks[TLB_ZONES];
    tlb_picture_zone_marks(picture, marks);
    /* A mark is short, and misses one change in 91. Then any zone may be the one. */
    if (!memcmp(marks, expected->marks, sizeof marks))
        return (tlb_rect){0, 0, picture->width, picture->height};
    tlb_rect area = {0};
    for (int zone = 0; zone < TLB_ZONES; zone++) {
        if (marks[zone] == expected->marks[zone])
            tlb_list_fade(list, tlb_picture_zone(picture, zone), 22, TLB_RGB(40, 40, 40));
    }
    for (int zone = 0; zone < TLB_ZONES; zone++) {
        tlb_rect box = tlb_picture_zone(picture, zone);
        if (marks[zone] != expected->marks[zone]) {
            list_outline(list, box);
            area = tlb_rect_union(area, box);
        }
    }
    return area;
}

tlb_status tlb_save_difference(const tlb_surface *picture, const tlb_replay_picture *expected, const char *path,
                               tlb_rect *area, tlb_error *err) {
    tlb_list list = {.allocator = tlb_heap_allocator()};
    tlb_pass pass = {.list = &list};
    TLB_TRY(tlb_surface_create(list.allocator, picture->width, picture->height, TLB_XRGB8888, &pass.target, err));
    tlb_bitmap bitmap = {.image = tlb_surface_image(picture)};
    tlb_list_blit(&list, &bitmap, 0, 0, 0);
    *area = list_zones(&list, picture, expected);
    tlb_status status = tlb_render(NULL, &pass, 1, err);
    tlb_image image = tlb_surface_image(&pass.target);
    if (status == TLB_OK)
        status = tlb_png_save(list.allocator, path, &image, err);
    tlb_list_release(&list);
    tlb_surface_destroy(list.allocator, &pass.target);
    return status;
}
