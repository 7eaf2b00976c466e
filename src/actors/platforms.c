/* Actors that others stand on. They move first, and are then as tiles to the rest of the step. */
#include "actors_internal.h"

/* A platform that was set down within this many pixels of its last place has travelled there, riders and all. */
enum { LONGEST_GLIDE = 32 };

static tlb_rect end_of(const tlb_phy_path *path) {
    return (tlb_rect){path->from.x + path->dx, path->from.y + path->dy, path->from.width, path->from.height};
}

static bool is_a_glide(int32_t from, int32_t to) {
    return to >= from - LONGEST_GLIDE && to <= from + LONGEST_GLIDE;
}

tlb_phy_platform *tlb_phy_move_platforms(tlb_phy *phy) {
    tlb_phy_platform *first = NULL;
    for (uint32_t number = phy->last_slot; number > 0; number--) {
        tlb_phy_slot *slot = &phy->slots[number];
        if (!slot->actor.platform)
            continue;
        tlb_rect last = end_of(&slot->path);
        slot->path = tlb_phy_move(phy, NULL, &slot->actor);
        tlb_rect start = slot->path.from;
        if (tlb_rect_is_empty(start))
            continue;
        bool glided = !tlb_rect_is_empty(last) && is_a_glide(last.x, start.x) && is_a_glide(last.y, start.y);
        slot->platform = (tlb_phy_platform){.before = glided ? last : start,
                                            .after = end_of(&slot->path),
                                            .one_way = slot->actor.platform == TLB_COLLISION_ONE_WAY,
                                            .next = first};
        first = &slot->platform;
    }
    return first;
}

tlb_phy_platform *tlb_phy_platforms_near(tlb_phy_platform *all, tlb_rect area) {
    tlb_phy_platform *first = NULL, **link = &first;
    for (tlb_phy_platform *platform = all; platform; platform = platform->next) {
        if (tlb_phy_overlap(platform->before, area) || tlb_phy_overlap(platform->after, area)) {
            *link = platform;
            link = &platform->next_near;
        }
    }
    *link = NULL;
    return first;
}

bool tlb_phy_platforms_touch(const tlb_phy_platform *near, const tlb_phy_platform *ignored, tlb_rect area,
                             tlb_phy_probe probe) {
    for (; near; near = near->next_near)
        if (near != ignored && tlb_phy_overlap(near->after, area) &&
            (!near->one_way || (probe == TLB_PROBE_FLOOR && area.y == near->after.y)))
            return true;
    return false;
}

bool tlb_phy_platform_shoves(const tlb_phy_platform *platform, tlb_rect box, bool rests, int32_t *dx, int32_t *dy) {
    const tlb_rect before = platform->before, after = platform->after;
    const int32_t feet = box.y + box.height, right = box.x + box.width;
    *dx = *dy = 0;
    if (rests && feet == before.y && box.x < before.x + before.width && before.x < right) {
        *dx = after.x - before.x;
        *dy = after.y - before.y;
        return true;
    }
    if (!tlb_phy_overlap(box, after) || tlb_phy_overlap(box, before) || (platform->one_way && feet > before.y))
        return false;
    if (feet <= before.y)
        *dy = after.y - feet;
    else if (box.y >= before.y + before.height)
        *dy = after.y + after.height - box.y;
    else
        *dx = right <= before.x ? after.x - right : after.x + after.width - box.x;
    return true;
}
