/* Field by field, since a struct's padding may differ from frame to frame. Caches change no pixel, and are left out. */
#include "fingerprint.h"

static uint64_t mix_palette(uint64_t print, const tlb_palette *palette) {
    return palette ? tlb_mix(tlb_mix(print, (uintptr_t)palette), palette->version) : print;
}

static uint64_t mix_bitmap(uint64_t print, const tlb_bitmap *bitmap) {
    const tlb_image *image = &bitmap->image;
    print = tlb_mix(print, (uintptr_t)image->pixels);
    print = tlb_mix_pair(print, bitmap->version, image->stride);
    return tlb_mix_pair(print, (int64_t)image->width << 16 | image->height,
                        image->key << 8 | bitmap->coverage << 4 | (int)image->format << 1 | image->keyed);
}

static uint64_t mix_paint(uint64_t print, const tlb_paint *paint) {
    if (!paint->tinted && !paint->fade && !paint->blend)
        return print;
    return tlb_mix(tlb_mix_pair(print, paint->tint, paint->fade_color),
                   (uint32_t)(paint->fade << 16 | paint->blend << 8 | paint->tinted));
}

static uint64_t mix_warp(uint64_t print, const tlb_warp *warp) {
    print = tlb_mix(tlb_mix(print, (uint64_t)warp->u), (uint64_t)warp->v);
    print = tlb_mix_pair(tlb_mix_pair(print, warp->u_per_x, warp->u_per_y), warp->v_per_x, warp->v_per_y);
    return tlb_mix(print, warp->smooth);
}

bool tlb_fingerprint(const tlb_item *item, uint64_t *print) {
    if (item->type == TLB_ITEM_OTHER)
        return false;
    tlb_flags flips = item->flags & (TLB_FLIP_H | TLB_FLIP_V | TLB_FLIP_D);
    *print = mix_paint(tlb_mix_pair(0, item->color, item->type << 4 | flips), &item->paint);
    if (item->bitmap)
        *print = mix_palette(mix_bitmap(tlb_mix_pair(*print, item->x, item->y), item->bitmap), item->palette);
    if (item->warp)
        *print = mix_warp(*print, item->warp);
    return true;
}
