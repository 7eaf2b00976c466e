/* The actors' lives, and their animations. */
#include "actors_internal.h"

tlb_status tlb_phy_create(tlb_allocator allocator, tlb_phy **out, tlb_error *err) {
    *out = tlb_new(allocator, 1, sizeof **out);
    if (!*out)
        return tlb_fail_memory(err, "phy");
    (*out)->allocator = allocator;
    return TLB_OK;
}

void tlb_phy_destroy(tlb_phy *phy) {
    if (!phy)
        return;
    while (phy->terrain_count)
        tlb_phy_remove_terrain(phy, phy->terrains[0]);
    tlb_phy_index_release(phy);
    tlb_delete(phy->allocator, phy->slots, phy->slot_capacity, sizeof *phy->slots);
    tlb_delete(phy->allocator, phy, 1, sizeof *phy);
}

tlb_status tlb_phy_add(tlb_phy *phy, const tlb_actor *actor, tlb_actor_handle *out, tlb_error *err) {
    *out = 0;
    if (phy->count == TLB_PHY_MAX_ACTORS)
        return tlb_fail(err, TLB_ERR_LIMIT, "there are already %d actors, which is the limit", TLB_PHY_MAX_ACTORS);
    if (actor->group >= TLB_PHY_GROUPS)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "group %d is not under %d", actor->group, TLB_PHY_GROUPS);
    /* Copied first, since it may be another of the actors, which growing would move. */
    tlb_phy_slot slot = {.actor = *actor, .older = phy->newest};
    uint32_t number = phy->first_free ? phy->first_free : phy->last_slot + 1;
    if (!tlb_reserve(phy->allocator, &phy->slots, &phy->slot_capacity, number + 1, sizeof *phy->slots) ||
        !tlb_phy_index_reserve(phy, number))
        return tlb_fail_memory(err, "an actor");
    if (phy->first_free)
        phy->first_free = phy->slots[number].newer;
    else
        phy->last_slot = number;

    *out = slot.handle = ++phy->serial << TLB_PHY_SLOT_BITS | number;
    phy->slots[number] = slot;
    *(phy->newest ? &phy->slots[phy->newest].newer : &phy->oldest) = number;
    phy->newest = number;
    phy->count++;
    return TLB_OK;
}

tlb_status tlb_phy_remove(tlb_phy *phy, tlb_actor_handle handle, tlb_error *err) {
    tlb_phy_slot *slot = tlb_phy_slot_of(phy, handle);
    if (!slot)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "this actor has been removed");
    *(slot->older ? &phy->slots[slot->older].newer : &phy->oldest) = slot->newer;
    *(slot->newer ? &phy->slots[slot->newer].older : &phy->newest) = slot->older;
    *slot = (tlb_phy_slot){.newer = phy->first_free};
    phy->first_free = tlb_phy_slot_number(handle);
    phy->count--;
    return TLB_OK;
}

tlb_actor *tlb_phy_actor(tlb_phy *phy, tlb_actor_handle handle) {
    tlb_phy_slot *slot = tlb_phy_slot_of(phy, handle);
    return slot ? &slot->actor : NULL;
}

uint32_t tlb_phy_count(const tlb_phy *phy) {
    return phy->count;
}

tlb_actor_handle tlb_phy_next(const tlb_phy *phy, tlb_actor_handle after) {
    const tlb_phy_slot *slot = tlb_phy_slot_of(phy, after);
    uint32_t next = slot ? slot->newer : after ? 0 : phy->oldest;
    return next ? phy->slots[next].handle : 0;
}

void tlb_phy_play(tlb_actor *actor, const tlb_phy_animation *animation) {
    if (animation == actor->animation)
        return;
    actor->animation = animation;
    actor->pose = 0;
    actor->pose_age = 0;
    actor->finished = false;
    if (animation)
        actor->id = animation->poses[0].id;
}

/* A pose's age counts the steps that have shown it, so the step just after a start still shows the first pose. */
static void animate(tlb_actor *actor) {
    const tlb_phy_animation *animation = actor->animation;
    if (!animation || actor->finished)
        return;
    if (actor->pose >= animation->pose_count)
        actor->pose = 0;
    if (actor->pose_age < animation->poses[actor->pose].steps) {
        actor->pose_age++;
    } else if (animation->once && actor->pose + 1 == animation->pose_count) {
        actor->finished = true;
    } else {
        actor->pose = (actor->pose + 1) % animation->pose_count;
        actor->pose_age = 1;
    }
    actor->id = animation->poses[actor->pose].id;
}

void tlb_phy_sprite(const tlb_actor *actor, int32_t camera_x, int32_t camera_y, int32_t *x, int32_t *y) {
    *x = tlb_saturate((int64_t)tlb_phy_pixel(actor->x) - camera_x);
    *y = tlb_saturate((int64_t)tlb_phy_pixel(actor->y) - camera_y);
}

void tlb_phy_step(tlb_phy *phy) {
    tlb_phy_place_terrains(phy);
    tlb_phy_platform *platforms = tlb_phy_move_platforms(phy);
    for (uint32_t number = 1; number <= phy->last_slot; number++) {
        tlb_phy_slot *slot = &phy->slots[number];
        if (!slot->handle)
            continue;
        if (!slot->actor.platform)
            slot->path = tlb_phy_move(phy, platforms, &slot->actor);
        animate(&slot->actor);
    }
    phy->index.fresh = false;
}
