/* Who hit whom. Nothing is worked out until it is asked for, so a heap of particles costs no pairs.
 *
 * Each path is filed once in a hash table: by its group, by the level whose squares are the smallest that are as large
 * as the path, and by the square that holds its top-left corner. A question visits the few squares around one path. */
#include "actors_internal.h"

#include <string.h>

enum { FINEST_SHIFT = 4 };

bool tlb_phy_index_reserve(tlb_phy *phy, uint32_t last_slot) {
    tlb_phy_index *index = &phy->index;
    return tlb_reserve(phy->allocator, &index->entries, &index->entry_capacity, last_slot + 1, sizeof(tlb_phy_entry)) &&
           tlb_reserve(phy->allocator, &index->buckets, &index->bucket_capacity, 4 * last_slot, sizeof(uint32_t)) &&
           tlb_reserve(phy->allocator, &index->hits, &index->hit_capacity, last_slot, sizeof(tlb_phy_hit));
}

void tlb_phy_index_release(tlb_phy *phy) {
    tlb_phy_index *index = &phy->index;
    tlb_delete(phy->allocator, index->entries, index->entry_capacity, sizeof *index->entries);
    tlb_delete(phy->allocator, index->buckets, index->bucket_capacity, sizeof *index->buckets);
    tlb_delete(phy->allocator, index->hits, index->hit_capacity, sizeof *index->hits);
}

/* The bias keeps the shift off negative numbers. */
static uint32_t square_of(int32_t pixel, uint32_t level) {
    return ((uint32_t)pixel + 0x80000000u) >> (FINEST_SHIFT + level);
}

/* Neighbours in a row stay neighbours, which suits the cache. */
static uint32_t *bucket_of(const tlb_phy_index *index, uint32_t group, uint32_t level, uint32_t column, uint32_t row) {
    uint32_t mixed = (row * (TLB_PHY_GROUPS * TLB_PHY_LEVELS + 1) + group * TLB_PHY_LEVELS + level) * 0x9E3779B1u;
    return &index->buckets[((mixed ^ mixed >> 15) + column) & index->bucket_mask];
}

static void file_paths(tlb_phy *phy) {
    tlb_phy_index *index = &phy->index;
    uint32_t buckets = 2;
    while (buckets < 2 * phy->last_slot)
        buckets *= 2;
    index->bucket_mask = buckets - 1;
    index->groups = 0;
    memset(index->buckets, 0, buckets * sizeof *index->buckets);
    memset(index->levels, 0, sizeof index->levels);
    for (uint32_t number = 1; number <= phy->last_slot; number++) {
        const tlb_phy_path *path = &phy->slots[number].path;
        if (tlb_rect_is_empty(path->from))
            continue;
        tlb_rect reach = tlb_phy_reach(path->from, path->dx, path->dy);
        uint8_t level = 0;
        while (tlb_max(reach.width, reach.height) > 1 << (FINEST_SHIFT + level))
            level++;
        uint32_t *bucket = bucket_of(index, path->group, level, square_of(reach.x, level), square_of(reach.y, level));
        index->entries[number] = (tlb_phy_entry){reach, *bucket, path->group, level};
        *bucket = number;
        index->groups |= 1u << path->group;
        index->levels[path->group] |= (uint16_t)(1u << level);
    }
    index->fresh = true;
}

/* A moment of the step, as an exact fraction. */
typedef struct moment {
    int64_t over, under;
} moment;

static bool is_before(moment a, moment b) {
    return a.over * b.under < b.over * a.under;
}

/* Narrows enter..leave to the time for which, along one axis, a span that moves overlaps one that is still. */
static bool narrow(int64_t start, int32_t size, int32_t travel, int64_t still, int32_t still_size, moment *enter,
                   moment *leave) {
    int64_t near = still - (start + size), far = still + still_size - start;
    if (!travel)
        return near < 0 && far > 0;
    moment first = travel > 0 ? (moment){near, travel} : (moment){-far, -travel};
    moment last = travel > 0 ? (moment){far, travel} : (moment){-near, -travel};
    if (is_before(*enter, first))
        *enter = first;
    if (is_before(last, *leave))
        *leave = last;
    return is_before(*enter, *leave);
}

static bool paths_meet(const tlb_phy_path *a, const tlb_phy_path *b, tlb_fixed *time) {
    /* These start outside the step, to tell an overlap that was already there from one that begins at 0. */
    moment enter = {-1, 1}, leave = {2, 1}, start = {0, 1}, end = {1, 1};
    if (!narrow(a->from.x, a->from.width, a->dx - b->dx, b->from.x, b->from.width, &enter, &leave) ||
        !narrow(a->from.y, a->from.height, a->dy - b->dy, b->from.y, b->from.height, &enter, &leave))
        return false;
    /* Two that are only coming apart had their hit in the step before. */
    bool already = is_before(enter, start);
    *time = already ? 0 : (tlb_fixed)(enter.over * TLB_ONE / enter.under);
    return already ? is_before(end, leave) : is_before(enter, end);
}

typedef struct search {
    tlb_phy *phy;
    const tlb_phy_slot *asker;
    tlb_rect reach;
    uint32_t count;
} search;

/* A slot that has been freed or reused since the step has an empty path. */
static void consider(search *s, const tlb_phy_slot *other) {
    tlb_fixed time;
    if (other != s->asker && !tlb_rect_is_empty(other->path.from) && paths_meet(&s->asker->path, &other->path, &time))
        s->phy->index.hits[s->count++] = (tlb_phy_hit){other->handle, time};
}

/* False if there are more squares to visit than actors. */
static bool search_level(search *s, uint32_t group, uint32_t level) {
    const tlb_phy_index *index = &s->phy->index;
    int32_t back = (1 << (FINEST_SHIFT + level)) - 1;
    uint32_t left = square_of(s->reach.x - back, level), right = square_of(s->reach.x + s->reach.width - 1, level);
    uint32_t top = square_of(s->reach.y - back, level), bottom = square_of(s->reach.y + s->reach.height - 1, level);
    if ((right - left + 1) * (bottom - top + 1) > s->phy->last_slot)
        return false;
    for (uint32_t row = top; row <= bottom; row++) {
        for (uint32_t column = left; column <= right; column++) {
            for (uint32_t at = *bucket_of(index, group, level, column, row); at; at = index->entries[at].next) {
                const tlb_phy_entry *entry = &index->entries[at];
                if (tlb_phy_overlap(entry->reach, s->reach) && entry->group == group && entry->level == level &&
                    square_of(entry->reach.x, level) == column && square_of(entry->reach.y, level) == row)
                    consider(s, &s->phy->slots[at]);
            }
        }
    }
    return true;
}

static bool search_index(search *s, uint32_t groups) {
    const tlb_phy_index *index = &s->phy->index;
    uint32_t wanted = groups & index->groups;
    for (uint32_t group = 0; wanted; group++, wanted >>= 1)
        for (uint32_t level = 0, levels = wanted & 1 ? index->levels[group] : 0; levels; level++, levels >>= 1)
            if (levels & 1 && !search_level(s, group, level))
                return false;
    return true;
}

static void search_everyone(search *s, uint32_t groups) {
    s->count = 0;
    for (uint32_t number = 1; number <= s->phy->last_slot; number++)
        if (groups >> s->phy->slots[number].path.group & 1)
            consider(s, &s->phy->slots[number]);
}

static bool comes_after(tlb_phy_hit a, tlb_phy_hit b) {
    return a.time != b.time ? a.time > b.time : a.other > b.other;
}

/* Shell's sort, since qsort may allocate. */
static void sort_hits(tlb_phy_hit *hits, uint32_t count) {
    for (uint32_t gap = count / 2; gap; gap = gap == 2 ? 1 : gap * 5 / 11) {
        for (uint32_t i = gap; i < count; i++) {
            tlb_phy_hit hit = hits[i];
            uint32_t at = i;
            for (; at >= gap && comes_after(hits[at - gap], hit); at -= gap)
                hits[at] = hits[at - gap];
            hits[at] = hit;
        }
    }
}

uint32_t tlb_phy_hits(tlb_phy *phy, tlb_actor_handle handle, uint32_t groups, const tlb_phy_hit **out) {
    *out = phy->index.hits;
    const tlb_phy_slot *asker = tlb_phy_slot_of(phy, handle);
    if (!asker || tlb_rect_is_empty(asker->path.from))
        return 0;
    if (!phy->index.fresh)
        file_paths(phy);
    search s = {phy, asker, tlb_phy_reach(asker->path.from, asker->path.dx, asker->path.dy), 0};
    if (!search_index(&s, groups))
        search_everyone(&s, groups);
    sort_hits(phy->index.hits, s.count);
    return s.count;
}
