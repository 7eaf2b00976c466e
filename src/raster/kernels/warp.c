/* Bitmaps under affine maps, row by row. */
#include "rows.h"
#include "sample.h"

/* Narrows first..end to the x at which 0 <= start + x * step < limit. */
static void keep_inside(int64_t start, int64_t step, int64_t limit, int32_t *first, int32_t *end) {
    if (step < 0)
        start = limit - 1 - start, step = -step;
    if (!step) {
        *end = start >= 0 && start < limit ? *end : *first;
        return;
    }
    *first = (int32_t)tlb_clamp(-tlb_floor_div(start, step), *first, *end);
    *end = (int32_t)tlb_clamp(tlb_floor_div(limit - 1 - start, step) + 1, *first, *end);
}

static void draw_warp(const tlb_canvas *canvas, const tlb_warp *warp, tlb_rect area) {
    tlb_image texture = texture_of(warp->bitmap, tlb_list_palette(canvas->list, warp->flags, NULL));
    if (texture.format == TLB_INDEX8 && !texture.palette)
        return;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        int64_t u = warp->u + (int64_t)y * warp->u_per_y + (((int64_t)warp->u_per_x + warp->u_per_y) >> 1);
        int64_t v = warp->v + (int64_t)y * warp->v_per_y + (((int64_t)warp->v_per_x + warp->v_per_y) >> 1);
        int32_t first = area.x, end = area.x + area.width;
        keep_inside(u, warp->u_per_x, (int64_t)texture.width << 16, &first, &end);
        keep_inside(v, warp->v_per_x, (int64_t)texture.height << 16, &first, &end);
        for (; first < end; first += STAGE_BYTES / 4) {
            vec stage[STAGE_VECS];
            int32_t count = tlb_min(end - first, STAGE_BYTES / 4);
            for (int32_t i = 0; i * VEC_LANES < count; i++) {
                vec x = vec_min32(vec_counting() + (uint32_t)(first + i * VEC_LANES), vec_splat((uint32_t)end - 1, 4));
                vec us = x * (uint32_t)warp->u_per_x + (uint32_t)u, vs = x * (uint32_t)warp->v_per_x + (uint32_t)v;
                stage[i] = warp->smooth ? sample_smooth(&texture, texture.format, us, vs)
                                        : sample_nearest(&texture, texture.format, us, vs);
            }
            TLB_KERNEL(tlb_paint_area)(canvas, (tlb_rect){first, y, count, 1}, stage, 0, &warp->paint);
        }
    }
}

void TLB_KERNEL(tlb_draw_warps)(const tlb_canvas *canvas, const void *params, size_t size) {
    const tlb_bounded_warp *item = params, *end = item + size / sizeof *item;
    for (; item < end; item++) {
        tlb_rect area = tlb_rect_intersect(item->bounds, canvas->clip);
        if (!tlb_rect_is_empty(area))
            draw_warp(canvas, &item->warp, area);
    }
}
