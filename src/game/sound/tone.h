/* Makes simple sounds from a description, with the same samples on every machine. */
#ifndef TLB_TONE_H
#define TLB_TONE_H

#include "tilebeam/assets/sound.h"

typedef enum tlb_wave { TLB_SQUARE, TLB_TRIANGLE, TLB_SAW, TLB_SINE, TLB_NOISE } tlb_wave;

/* One note. Times are in samples at TLB_MIX_RATE. */
typedef struct tlb_tone {
    tlb_wave wave;
    double frequency; /* Hz; 0 is a rest */
    double slide;     /* semitones, by its end */
    double duty;      /* of a square wave */
    double volume;    /* 0..1 */
    int32_t length, attack, release;
} tlb_tone;

void tlb_tone_write(const tlb_tone *tone, int16_t *out);
/* "A4" is 440, with "#" or "b" after the letter for a sharp or a flat. Negative if it is no note. */
double tlb_note_frequency(const char *name, size_t length);

#endif
