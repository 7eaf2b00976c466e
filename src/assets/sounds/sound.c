/* A sound's memory and limits, whatever file it comes from. */
#include "decoders.h"

tlb_status tlb_sound_create(tlb_allocator allocator, const char *name, int64_t length, int64_t channels, int64_t rate,
                            tlb_sound *out, tlb_error *err) {
    *out = (tlb_sound){0};
    if (channels < 1 || channels > 2)
        return tlb_fail_at(err, TLB_ERR_FORMAT, name, 0, "the sound has %lld channels, but must be mono or stereo",
                           (long long)channels);
    if (rate < TLB_MIN_SOUND_RATE || rate > TLB_MAX_SOUND_RATE)
        return tlb_fail_at(err, TLB_ERR_LIMIT, name, 0, "the sound's rate is %lld Hz, outside %d..%d", (long long)rate,
                           TLB_MIN_SOUND_RATE, TLB_MAX_SOUND_RATE);
    if (length < 0 || length > TLB_MAX_SOUND_SAMPLES / channels)
        return tlb_fail_at(err, TLB_ERR_LIMIT, name, 0, "the sound lasts %lld seconds, over the limit of %lld",
                           (long long)(length / rate), (long long)(TLB_MAX_SOUND_SAMPLES / channels / rate));
    /* One more, so that an empty sound has memory too. */
    int16_t *samples = tlb_new(allocator, (size_t)(length * channels) + 1, sizeof *samples);
    if (!samples)
        return tlb_fail_memory(err, name);
    *out = (tlb_sound){samples, (int32_t)length, (int32_t)channels, (int32_t)rate, 0, (int32_t)length};
    return TLB_OK;
}

void tlb_sound_release(tlb_allocator allocator, tlb_sound *sound) {
    tlb_delete(allocator, sound->samples, (size_t)sound->length * (size_t)sound->channels + 1, sizeof *sound->samples);
    *sound = (tlb_sound){0};
}

tlb_status tlb_sound_set_loop(tlb_sound *sound, const char *path, int64_t start, int64_t end, tlb_error *err) {
    if (start < 0 || start >= end || start >= sound->length)
        return tlb_fail_at(err, TLB_ERR_FORMAT, path, 0,
                           "the loop from sample %lld to %lld holds none of the %d samples", (long long)start,
                           (long long)end, (int)sound->length);
    sound->loop_start = (int32_t)start;
    sound->loop_end = (int32_t)tlb_clamp(end, 0, sound->length);
    return TLB_OK;
}
