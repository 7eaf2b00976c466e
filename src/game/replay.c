#include "replay.h"

#include "base_internal.h"

void tlb_replay_release(tlb_replay *replay) {
    tlb_allocator heap = tlb_heap_allocator();
    tlb_bytes_release(heap, &replay->save);
    tlb_delete(heap, replay->events, replay->event_capacity, sizeof *replay->events);
    tlb_delete(heap, replay->event_frames, replay->event_frame_capacity, sizeof *replay->event_frames);
    tlb_delete(heap, replay->pictures, replay->picture_capacity, sizeof *replay->pictures);
    *replay = (tlb_replay){0};
}

tlb_status tlb_replay_add_event(tlb_replay *replay, int64_t frame, tlb_event event, tlb_error *err) {
    tlb_allocator heap = tlb_heap_allocator();
    size_t count = replay->event_count + 1;
    if (!tlb_reserve(heap, &replay->events, &replay->event_capacity, count, sizeof event) ||
        !tlb_reserve(heap, &replay->event_frames, &replay->event_frame_capacity, count, sizeof frame))
        return tlb_fail_memory(err, "the replay");
    replay->events[replay->event_count] = event;
    replay->event_frames[replay->event_count++] = frame;
    return TLB_OK;
}

tlb_status tlb_replay_add_picture(tlb_replay *replay, int64_t frame, const tlb_surface *picture, tlb_error *err) {
    uint64_t hash = tlb_picture_hash(picture);
    if (replay->picture_count && replay->pictures[replay->picture_count - 1].hash == hash)
        return TLB_OK;
    if (!tlb_reserve(tlb_heap_allocator(), &replay->pictures, &replay->picture_capacity, replay->picture_count + 1,
                     sizeof *replay->pictures))
        return tlb_fail_memory(err, "the replay");
    tlb_replay_picture *added = &replay->pictures[replay->picture_count++];
    *added = (tlb_replay_picture){.frame = frame, .hash = hash};
    tlb_picture_zone_marks(picture, added->marks);
    return TLB_OK;
}

/* How many of the items, each of which begins with its frame, lie at or before `frame`. */
static size_t count_up_to(const void *items, size_t count, size_t size, int64_t frame) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (*(const int64_t *)(const void *)((const char *)items + middle * size) <= frame)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static size_t events_up_to(const tlb_replay *replay, int64_t frame) {
    return count_up_to(replay->event_frames, replay->event_count, sizeof *replay->event_frames, frame);
}

static size_t pictures_up_to(const tlb_replay *replay, int64_t frame) {
    return count_up_to(replay->pictures, replay->picture_count, sizeof *replay->pictures, frame);
}

void tlb_replay_cut(tlb_replay *replay, int64_t frames) {
    replay->event_count = events_up_to(replay, frames);
    replay->picture_count = pictures_up_to(replay, frames);
    replay->frames = frames;
}

const tlb_event *tlb_replay_events(const tlb_replay *replay, int64_t frame, size_t *count) {
    size_t first = events_up_to(replay, frame - 1);
    *count = events_up_to(replay, frame) - first;
    return *count ? replay->events + first : NULL;
}

const tlb_replay_picture *tlb_replay_picture_at(const tlb_replay *replay, int64_t frame) {
    size_t count = pictures_up_to(replay, frame);
    return count && frame <= replay->frames ? &replay->pictures[count - 1] : NULL;
}
