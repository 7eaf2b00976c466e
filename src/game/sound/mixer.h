/* Mixes sounds in integers. It knows no file, device or clock, and allocates nothing. */
#ifndef TLB_MIXER_H
#define TLB_MIXER_H

#include "tilebeam/assets/sound.h"

enum { TLB_MIX_RATE = 44100, TLB_VOICES = 32, TLB_MAX_VOLUME = 4, TLB_MAX_PITCH = 16 };

typedef enum tlb_bus { TLB_EFFECTS, TLB_MUSIC, TLB_BUSES } tlb_bus;

typedef struct tlb_voice_settings {
    tlb_fixed volume; /* 0..TLB_MAX_VOLUME */
    tlb_fixed pan;    /* -1..1: turns the far side down */
    tlb_fixed pitch;  /* a speed, up to TLB_MAX_PITCH */
    bool paused;
} tlb_voice_settings;

typedef struct tlb_play_desc {
    const tlb_sound *sound; /* it must last until its voice ends, or tlb_mixer_forget */
    tlb_voice_settings settings;
    tlb_bus bus;
    int32_t start, loop_start, loop_end; /* in the sound's samples; a loop_end of 0 plays it once */
    int32_t fade;                        /* in mixed samples, as all fades are */
} tlb_play_desc;

/* A gain on its way to another. 1 is 2^32. */
typedef struct tlb_ramp {
    int64_t value, target, step;
    int32_t left;
} tlb_ramp;

typedef struct tlb_voice {
    int64_t id; /* 0 while it is free; never used twice */
    tlb_play_desc play;
    int64_t position; /* 32.32 */
    tlb_ramp gains[2];
    int32_t last[2]; /* what it last added to the mix */
    bool sounding, looped, stopping;
} tlb_voice;

typedef struct tlb_mixer {
    tlb_voice voices[TLB_VOICES];
    tlb_fixed volumes[TLB_BUSES];
    int64_t last_id;
    int32_t offsets[2]; /* what is left of the steps that voices made by starting and ending */
    int32_t reduction;  /* the limiter's, out of 2^24 */
} tlb_mixer;

void tlb_mixer_start(tlb_mixer *mixer);
/* With none free it takes a voice: one that is fading out, else the oldest effect, sparing those that loop. */
tlb_voice *tlb_mixer_play(tlb_mixer *mixer, const tlb_play_desc *desc);
/* NULL once it has ended or been stopped. */
tlb_voice *tlb_mixer_find(tlb_mixer *mixer, int64_t id);
/* A fade is never so short that it would click. */
void tlb_mixer_set(tlb_mixer *mixer, tlb_voice *voice, tlb_voice_settings settings, int32_t fade);
void tlb_mixer_stop(tlb_mixer *mixer, tlb_voice *voice, int32_t fade);
void tlb_mixer_set_volume(tlb_mixer *mixer, tlb_bus bus, tlb_fixed volume);
/* Ends its voices at once. */
void tlb_mixer_forget(tlb_mixer *mixer, const tlb_sound *sound);

/* Writes the next `length` samples of each side, left first. How they are split among calls changes nothing. */
void tlb_mixer_mix(tlb_mixer *mixer, int16_t *out, size_t length);

/* One sample's decay of an offset that hides a step in a wave: to a third in 1.5 ms, and in the end to 0. */
static inline int32_t tlb_decay_offset(int32_t offset) {
    return (int32_t)((int64_t)offset * 63 / 64);
}

#endif
