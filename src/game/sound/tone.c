#include "tone.h"

#include "mixer.h"
#include "tilebeam/math.h"

#include <string.h>

#define TURN 6.283185307179586
#define HIGHEST_STEP 0.45

/* What rounds off a rising edge at phase 0 over two samples, which takes most of the aliasing away. */
static double rounded_edge(double phase, double step) {
    if (phase < step)
        return -(1 - phase / step) * (1 - phase / step);
    double before = 1 - (1 - phase) / step;
    return before > 0 ? before * before : 0;
}

static double wave_at(const tlb_tone *tone, double phase, double step, double noise) {
    switch (tone->wave) {
    case TLB_SQUARE: {
        double pulse = (phase < tone->duty ? 1 : -1) + rounded_edge(phase, step) -
                       rounded_edge(phase - tone->duty + (phase < tone->duty), step);
        /* Centred on 0, or a narrow pulse would thump. */
        double mean = 2 * tone->duty - 1;
        return (pulse - mean) / (1 + (mean < 0 ? -mean : mean));
    }
    case TLB_TRIANGLE:
        return phase < 0.25 ? 4 * phase : phase < 0.75 ? 2 - 4 * phase : 4 * phase - 4;
    case TLB_SAW:
        return 1 - 2 * phase + rounded_edge(phase, step);
    case TLB_SINE:
        return tlb_sin(phase * TURN);
    default:
        return noise;
    }
}

void tlb_tone_write(const tlb_tone *tone, int16_t *out) {
    double phase = 0, frequency = tone->frequency, noise = 0;
    double glide = tlb_pow(2, tone->slide / 12 / tone->length);
    uint32_t random = 1;
    for (int32_t i = 0, left = tone->length; left && frequency > 0; i++, left--) {
        double step = frequency / TLB_MIX_RATE < HIGHEST_STEP ? frequency / TLB_MIX_RATE : HIGHEST_STEP;
        double envelope = (i < tone->attack ? (double)i / tone->attack : 1) *
                          (left < tone->release ? (double)left / tone->release : 1);
        out[i] = (int16_t)(wave_at(tone, phase, step, noise) * envelope * tone->volume * INT16_MAX);
        /* Noise takes a new value eight times a cycle. */
        if ((int)((phase + step) * 8) != (int)(phase * 8)) {
            random = random * 1664525 + 1013904223;
            noise = (random >> 16) / 32768.0 - 1;
        }
        phase += step - (phase + step >= 1);
        frequency *= glide;
    }
}

double tlb_note_frequency(const char *name, size_t length) {
    static const char scale[] = "c d ef g a b";
    const char *letter = (length == 2 || length == 3) && name[0] >= 'A' ? strchr(scale, name[0] | ' ') : NULL;
    if (!letter || name[length - 1] < '0' || name[length - 1] > '9' ||
        (length == 3 && name[1] != '#' && name[1] != 'b'))
        return -1;
    int semitone = (int)(letter - scale) + (name[1] == '#') - (name[1] == 'b') + 12 * (name[length - 1] - '0');
    return 440 * tlb_pow(2, (semitone - 57) / 12.0);
}
