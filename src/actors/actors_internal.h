/* What the parts of `phy` share. */
#ifndef TLB_ACTORS_INTERNAL_H
#define TLB_ACTORS_INTERNAL_H

#include "base_internal.h"
#include "tilebeam/actors.h"

/* A box's travel in the last step. */
typedef struct tlb_phy_path {
    tlb_rect from; /* empty if it took no part */
    int32_t dx, dy;
    uint8_t group;
} tlb_phy_path;

/* A platform in the running step. */
typedef struct tlb_phy_platform {
    tlb_rect before, after;
    bool one_way;
    struct tlb_phy_platform *next;      /* among all of them */
    struct tlb_phy_platform *next_near; /* among those near the actor that is moving */
} tlb_phy_platform;

/* Slots count from 1, so that 0 ends a chain. */
typedef struct tlb_phy_slot {
    tlb_actor actor;
    tlb_phy_path path;
    tlb_phy_platform platform;
    tlb_actor_handle handle; /* 0 while it is free */
    uint32_t older, newer;   /* free slots are chained by `newer` */
} tlb_phy_slot;

/* A handle is a serial number above a slot's number, so handles sort by age. */
enum { TLB_PHY_SLOT_BITS = 20 };

static inline uint32_t tlb_phy_slot_number(tlb_actor_handle handle) {
    return (uint32_t)handle & ((1u << TLB_PHY_SLOT_BITS) - 1);
}

/* Enough levels for the longest path. */
enum { TLB_PHY_LEVELS = 12 };

typedef struct tlb_phy_entry {
    tlb_rect reach; /* holds the whole path */
    uint32_t next;
    uint8_t group, level;
} tlb_phy_entry;

/* The last step's paths by place, made when a hit is first asked for. Each array has room for every slot. */
typedef struct tlb_phy_index {
    bool fresh;
    uint32_t groups;                 /* bits: those in use */
    uint16_t levels[TLB_PHY_GROUPS]; /* bits: those in use */
    tlb_phy_entry *entries;
    uint32_t *buckets, bucket_mask;
    tlb_phy_hit *hits;
    size_t entry_capacity, bucket_capacity, hit_capacity;
} tlb_phy_index;

struct tlb_phy {
    tlb_allocator allocator;
    tlb_phy_slot *slots;
    size_t slot_capacity;
    uint32_t last_slot, count;
    uint32_t oldest, newest, first_free;
    uint64_t serial;
    tlb_phy_index index;
    tlb_terrain *terrains[TLB_PHY_MAX_TERRAINS];
    uint32_t terrain_count;
};

/* NULL if the actor has been removed. */
static inline tlb_phy_slot *tlb_phy_slot_of(const tlb_phy *phy, tlb_actor_handle handle) {
    uint32_t number = tlb_phy_slot_number(handle);
    return number && number <= phy->last_slot && phy->slots[number].handle == handle ? &phy->slots[number] : NULL;
}

/* The nearest pixel, with halves away from 0, as `gfx.sprite` rounds. */
static inline int32_t tlb_phy_pixel(int64_t position) {
    int64_t limit = (int64_t)TLB_PHY_MAX_POSITION * TLB_ONE, clamped = tlb_clamp(position, -limit, limit);
    return (int32_t)((clamped + (clamped < 0 ? -TLB_ONE / 2 : TLB_ONE / 2)) / TLB_ONE);
}

/* The least rectangle that holds a box at both ends of a move. */
static inline tlb_rect tlb_phy_reach(tlb_rect box, int32_t dx, int32_t dy) {
    return (tlb_rect){box.x + tlb_min(dx, 0), box.y + tlb_min(dy, 0), box.width + tlb_max(dx, -dx),
                      box.height + tlb_max(dy, -dy)};
}

bool tlb_phy_index_reserve(tlb_phy *phy, uint32_t last_slot);
void tlb_phy_index_release(tlb_phy *phy);

/* Moves one actor through the tiles and the platforms, which have moved already, and gives its path. */
tlb_phy_path tlb_phy_move(const tlb_phy *phy, tlb_phy_platform *platforms, tlb_actor *actor);

/* What a rectangle of the world can be asked. */
typedef enum tlb_phy_probe {
    TLB_PROBE_NEAR,   /* might anything in it stop an actor? */
    TLB_PROBE_SOLID,  /* does it hold a solid pixel? */
    TLB_PROBE_FLOOR,  /* of the row under some feet: is it solid, or the top of a one-way shape? */
    TLB_PROBE_ONE_WAY /* does it hold a pixel of a one-way shape? */
} tlb_phy_probe;

/* Call it before probing, since terrains may have moved. */
void tlb_phy_place_terrains(tlb_phy *phy);
bool tlb_phy_touches(const tlb_phy *phy, tlb_rect area, tlb_phy_probe probe);

/* Moves the platforms, and chains them. */
tlb_phy_platform *tlb_phy_move_platforms(tlb_phy *phy);
/* Chains by `next_near` those that were or are in `area`. */
tlb_phy_platform *tlb_phy_platforms_near(tlb_phy_platform *all, tlb_rect area);
/* As tlb_phy_touches, for such a chain less `ignored`. */
bool tlb_phy_platforms_touch(const tlb_phy_platform *near, const tlb_phy_platform *ignored, tlb_rect area,
                             tlb_phy_probe probe);
/* Whether its move carries or pushes a box, and how far. `rests` is false for one that is rising. */
bool tlb_phy_platform_shoves(const tlb_phy_platform *platform, tlb_rect box, bool rests, int32_t *dx, int32_t *dy);

static inline bool tlb_phy_overlap(tlb_rect a, tlb_rect b) {
    return (a.x < b.x + b.width) & (b.x < a.x + a.width) & (a.y < b.y + b.height) & (b.y < a.y + a.height);
}

#endif
