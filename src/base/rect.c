#include "base_internal.h"

static int64_t right_of(tlb_rect rect) {
    return (int64_t)rect.x + rect.width;
}

static int64_t bottom_of(tlb_rect rect) {
    return (int64_t)rect.y + rect.height;
}

tlb_rect tlb_rect_intersect(tlb_rect a, tlb_rect b) {
    int32_t x = tlb_max(a.x, b.x), y = tlb_max(a.y, b.y);
    int64_t right = right_of(a) < right_of(b) ? right_of(a) : right_of(b);
    int64_t bottom = bottom_of(a) < bottom_of(b) ? bottom_of(a) : bottom_of(b);
    if (right <= x || bottom <= y)
        return (tlb_rect){0};
    return (tlb_rect){x, y, (int32_t)(right - x), (int32_t)(bottom - y)};
}

tlb_rect tlb_rect_union(tlb_rect a, tlb_rect b) {
    if (tlb_rect_is_empty(a) || tlb_rect_is_empty(b))
        return tlb_rect_is_empty(a) ? b : a;
    int32_t x = tlb_min(a.x, b.x), y = tlb_min(a.y, b.y);
    int64_t right = right_of(a) > right_of(b) ? right_of(a) : right_of(b);
    int64_t bottom = bottom_of(a) > bottom_of(b) ? bottom_of(a) : bottom_of(b);
    return (tlb_rect){x, y, tlb_saturate(right - x), tlb_saturate(bottom - y)};
}
