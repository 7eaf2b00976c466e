/* Nothing clicks: gains move along ramps, the step that a voice makes by starting or ending away from 0 is cancelled
 * by an offset that decays, and a sum that is too loud is turned down and not clipped. */
#include "mixer.h"

#include "base_internal.h"

#include <string.h>

enum { SHORTEST_FADE = 256, BLOCK = 256, FULL_GAIN = 1 << 24, LIMITER_RELEASE = 8192 };

void tlb_mixer_start(tlb_mixer *mixer) {
    *mixer = (tlb_mixer){.volumes = {TLB_ONE, TLB_ONE}};
}

static void aim_gains(const tlb_mixer *mixer, tlb_voice *voice, int32_t fade) {
    const tlb_voice_settings *settings = &voice->play.settings;
    int64_t volume = voice->stopping ? 0 : (int64_t)settings->volume * mixer->volumes[voice->play.bus] / TLB_ONE;
    for (int side = 0; side < 2; side++) {
        tlb_ramp *gain = &voice->gains[side];
        gain->target = volume * tlb_min(TLB_ONE, TLB_ONE + (side ? settings->pan : -settings->pan));
        gain->left = fade;
        if (fade)
            gain->step = (gain->target - gain->value) / fade;
        else
            gain->value = gain->target;
    }
}

static void silence(tlb_mixer *mixer, tlb_voice *voice) {
    for (int side = 0; side < 2 && voice->sounding; side++)
        mixer->offsets[side] += voice->last[side];
    voice->sounding = false;
}

static void end(tlb_mixer *mixer, tlb_voice *voice) {
    silence(mixer, voice);
    *voice = (tlb_voice){0};
}

static int worth(const tlb_voice *voice) {
    return !voice->id ? 0 : voice->stopping ? 1 : voice->play.bus == TLB_MUSIC ? 4 : voice->play.loop_end ? 3 : 2;
}

tlb_voice *tlb_mixer_play(tlb_mixer *mixer, const tlb_play_desc *desc) {
    tlb_voice *voice = mixer->voices;
    for (tlb_voice *other = voice; other < mixer->voices + TLB_VOICES; other++)
        if (worth(other) < worth(voice) || (worth(other) == worth(voice) && other->id < voice->id))
            voice = other;
    end(mixer, voice);
    *voice = (tlb_voice){.id = ++mixer->last_id, .play = *desc, .position = (int64_t)desc->start << 32};
    aim_gains(mixer, voice, desc->fade);
    return voice;
}

tlb_voice *tlb_mixer_find(tlb_mixer *mixer, int64_t id) {
    for (tlb_voice *voice = mixer->voices; id && voice < mixer->voices + TLB_VOICES; voice++)
        if (voice->id == id && !voice->stopping)
            return voice;
    return NULL;
}

static int32_t smooth_fade(const tlb_voice *voice, int32_t fade) {
    return voice->sounding ? tlb_max(fade, SHORTEST_FADE) : fade;
}

void tlb_mixer_set(tlb_mixer *mixer, tlb_voice *voice, tlb_voice_settings settings, int32_t fade) {
    bool same_gains = settings.volume == voice->play.settings.volume && settings.pan == voice->play.settings.pan;
    voice->play.settings = settings;
    if (!same_gains)
        aim_gains(mixer, voice, smooth_fade(voice, fade));
    if (settings.paused)
        silence(mixer, voice);
}

void tlb_mixer_stop(tlb_mixer *mixer, tlb_voice *voice, int32_t fade) {
    fade = smooth_fade(voice, fade);
    if (!voice->sounding) {
        end(mixer, voice);
    } else if (!voice->stopping || fade < voice->gains[0].left) {
        voice->stopping = true;
        aim_gains(mixer, voice, fade);
    }
}

void tlb_mixer_set_volume(tlb_mixer *mixer, tlb_bus bus, tlb_fixed volume) {
    if (mixer->volumes[bus] == volume)
        return;
    mixer->volumes[bus] = volume;
    for (tlb_voice *voice = mixer->voices; voice < mixer->voices + TLB_VOICES; voice++)
        if (voice->id && voice->play.bus == bus && !voice->stopping)
            aim_gains(mixer, voice, smooth_fade(voice, voice->gains[0].left));
}

void tlb_mixer_forget(tlb_mixer *mixer, const tlb_sound *sound) {
    for (tlb_voice *voice = mixer->voices; voice < mixer->voices + TLB_VOICES; voice++)
        if (voice->play.sound == sound)
            end(mixer, voice);
}

/* The sample that is heard at `index`: round the loop, and held beyond the ends. */
static int32_t heard_index(const tlb_voice *voice, int32_t index) {
    const tlb_play_desc *play = &voice->play;
    if (play->loop_end && (index >= play->loop_end || (voice->looped && index < play->loop_start)))
        return play->loop_start + (int32_t)tlb_floor_mod(index - play->loop_start, play->loop_end - play->loop_start);
    return (int32_t)tlb_clamp(index, 0, play->sound->length - 1);
}

/* The Catmull-Rom curve between the middle two of four samples, with `t` out of 2^15. */
static inline int32_t between(const int16_t *at, ptrdiff_t stride, int64_t t) {
    int64_t a = at[0], b = at[stride], c = at[2 * stride], d = at[3 * stride];
    int64_t curve = ((3 * (b - c) + d - a) * t >> 15) + 2 * a - 5 * b + 4 * c - d;
    return (int32_t)(b + (((curve * t >> 15) + c - a) * t >> 16));
}

static inline void resample_as(const int16_t *samples, ptrdiff_t channels, int64_t position, int64_t step,
                               int32_t (*out)[2], int32_t length, bool whole_steps) {
    for (int32_t i = 0; i < length; i++, position += step) {
        const int16_t *at = samples + (position >> 32) * channels;
        int64_t t = position >> 17 & 0x7fff;
        int32_t left = whole_steps ? at[0] : between(at - channels, channels, t);
        out[i][1] = channels == 1 ? left : whole_steps ? at[1] : between(at - 1, 2, t);
        out[i][0] = left;
    }
}

/* Reads `length` samples from `samples`, which has a neighbour before and two after each one that is reached. */
static void resample(const int16_t *samples, ptrdiff_t channels, int64_t position, int64_t step, int32_t (*out)[2],
                     int32_t length) {
    if (!((position | step) & UINT32_MAX))
        resample_as(samples, channels, position, step, out, length, true);
    else if (channels == 1)
        resample_as(samples, 1, position, step, out, length, false);
    else
        resample_as(samples, 2, position, step, out, length, false);
}

/* Returns how many samples the voice had left, up to `length`. */
static int32_t read_voice(tlb_voice *voice, int32_t (*out)[2], int32_t length) {
    const tlb_play_desc *play = &voice->play;
    const tlb_sound *sound = play->sound;
    int64_t step = ((int64_t)sound->rate * play->settings.pitch << 16) / TLB_MIX_RATE;
    int64_t end = play->loop_end ? play->loop_end : sound->length;
    int32_t done = 0;
    while (done < length) {
        if (voice->position >> 32 >= end) {
            if (!play->loop_end)
                break;
            voice->position =
                (int64_t)heard_index(voice, (int32_t)(voice->position >> 32)) << 32 | (voice->position & UINT32_MAX);
            voice->looped = true;
        }
        int32_t index = (int32_t)(voice->position >> 32), run = 1;
        if (index > (voice->looped ? play->loop_start : 0) && index < end - 2) {
            run = (int32_t)tlb_clamp((((end - 2) << 32) - voice->position) / (step + 1), 1, length - done);
            resample(sound->samples, sound->channels, voice->position, step, out + done, run);
        } else {
            int16_t near[8] = {0};
            for (int32_t i = 0; i < 4 * sound->channels; i++)
                near[i] = sound->samples[heard_index(voice, index - 1 + i / sound->channels) * sound->channels +
                                         i % sound->channels];
            resample(near + sound->channels, sound->channels, voice->position & UINT32_MAX, 0, out + done, 1);
        }
        voice->position += run * step;
        done += run;
    }
    return done;
}

/* Adds one side's samples to the sums, and returns the last that it added. */
static inline int32_t add_side(tlb_ramp *gain, int32_t (*samples)[2], int side, int32_t (*sums)[2], int32_t from,
                               int32_t end) {
    int32_t i = from, last = 0;
    for (; i < end && gain->left; i++) {
        gain->value = --gain->left ? gain->value + gain->step : gain->target;
        sums[i][side] += last = (int32_t)(samples[i][side] * gain->value >> 32);
    }
    for (int64_t value = gain->value; i < end; i++)
        sums[i][side] += last = (int32_t)(samples[i][side] * value >> 32);
    return last;
}

/* `steps` gets what is to be added to the offsets before each sample. */
static void add_voice(tlb_voice *voice, int32_t (*sums)[2], int32_t (*steps)[2], int32_t length) {
    int32_t samples[BLOCK][2];
    int32_t count = read_voice(voice, samples, voice->stopping ? tlb_min(length, voice->gains[0].left) : length);
    for (int side = 0; side < 2 && count; side++) {
        int32_t first = add_side(&voice->gains[side], samples, side, sums, 0, 1);
        steps[0][side] -= voice->sounding ? 0 : first;
        voice->last[side] = count > 1 ? add_side(&voice->gains[side], samples, side, sums, 1, count) : first;
    }
    voice->sounding |= count > 0;
    if (count == length)
        return;
    for (int side = 0; side < 2 && voice->sounding; side++)
        steps[count][side] += voice->last[side];
    *voice = (tlb_voice){0};
}

static void limit(tlb_mixer *mixer, const int32_t sum[2], int16_t out[2]) {
    /* In two's complement, ~x is the size that a negative x needs. */
    int64_t peak = tlb_max(sum[0] < 0 ? ~sum[0] : sum[0], sum[1] < 0 ? ~sum[1] : sum[1]);
    mixer->reduction -= tlb_min(mixer->reduction, (FULL_GAIN - mixer->reduction) / LIMITER_RELEASE + 1);
    if (peak * (FULL_GAIN - mixer->reduction) > (int64_t)INT16_MAX * FULL_GAIN)
        mixer->reduction = FULL_GAIN - (int32_t)((int64_t)INT16_MAX * FULL_GAIN / peak);
    for (int side = 0; side < 2; side++)
        out[side] = (int16_t)((int64_t)sum[side] * (FULL_GAIN - mixer->reduction) / FULL_GAIN);
}

static void mix_block(tlb_mixer *mixer, int16_t *out, int32_t length) {
    int32_t sums[BLOCK][2] = {0}, steps[BLOCK][2] = {0};
    bool silent = !mixer->offsets[0] && !mixer->offsets[1] && !mixer->reduction;
    for (tlb_voice *voice = mixer->voices; voice < mixer->voices + TLB_VOICES; voice++) {
        if (voice->id && !voice->play.settings.paused) {
            add_voice(voice, sums, steps, length);
            silent = false;
        }
    }
    if (silent)
        memset(out, 0, (size_t)length * 2 * sizeof *out);
    for (int32_t i = 0; i < length && !silent; i++, out += 2) {
        for (int side = 0; side < 2; side++) {
            mixer->offsets[side] = tlb_decay_offset(mixer->offsets[side] + steps[i][side]);
            sums[i][side] += mixer->offsets[side];
        }
        limit(mixer, sums[i], out);
    }
}

void tlb_mixer_mix(tlb_mixer *mixer, int16_t *out, size_t length) {
    for (size_t done = 0; done < length; done += BLOCK)
        mix_block(mixer, out + 2 * done, length - done < BLOCK ? (int32_t)(length - done) : BLOCK);
}
