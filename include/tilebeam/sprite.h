/* Sprites with a pivot, a scale, an angle and a paint, and which of them touch. */
#ifndef TILEBEAM_SPRITE_H
#define TILEBEAM_SPRITE_H

#include "tilebeam/effects.h"

TLB_BEGIN_DECLS

typedef struct tlb_sprite {
    const tlb_bitmap *bitmap;
    tlb_placement place; /* its pivot is measured on the bitmap as flipped */
    tlb_flags flags;     /* the flips, TLB_RECOLOR, TLB_UNDER, and a blend for a paint that has none */
    tlb_paint paint;
    bool smooth;
} tlb_sprite;

/* Upright, at its own size, with its top-left corner at (x, y). */
static inline tlb_sprite tlb_sprite_at(const tlb_bitmap *bitmap, int32_t x, int32_t y) {
    tlb_sprite sprite = {
        bitmap, {(int64_t)x * TLB_ONE, (int64_t)y * TLB_ONE, 0, 0, TLB_ONE, TLB_ONE, 0}, 0, {0, 0, 0, 0, false}, false};
    return sprite;
}

void tlb_list_sprite(tlb_list *list, const tlb_sprite *sprite);
void tlb_scene_add_sprite(tlb_scene *scene, const tlb_sprite *sprite);
/* Holds all its pixels, perhaps with a margin. Empty if it draws nothing. */
tlb_rect tlb_sprite_bounds(const tlb_sprite *sprite);

/* A sprite, ready to be tested. Its solid pixels are those that it would draw unsmoothed from texels with an alpha of
 * 128 or more, whatever its paint. */
typedef struct tlb_body {
    uint32_t id; /* the caller's */
    tlb_rect bounds;
    const tlb_bitmap *bitmap;
    tlb_matrix matrix;
} tlb_body;

/* Only what lies in `area` counts, which bounds the time that a test can take. */
tlb_body tlb_sprite_body(const tlb_sprite *sprite, uint32_t id, tlb_rect area);
/* If both are solid at some pixel, gives the first in reading order. */
bool tlb_bodies_touch(const tlb_body *a, const tlb_body *b, int32_t *x, int32_t *y);

typedef struct tlb_sprite_collision {
    uint32_t a, b; /* their ids, the lower first */
    int32_t x, y;
} tlb_sprite_collision;

/* Calls `each` once for every two that touch. It reorders the bodies, and allocates nothing. */
void tlb_find_collisions(tlb_body *bodies, size_t count,
                         void (*each)(void *user, const tlb_sprite_collision *collision), void *user);

TLB_END_DECLS
#endif
