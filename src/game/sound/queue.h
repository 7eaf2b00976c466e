/* Carries frames of sound to a device that keeps its own time, with a bounded delay and no clicks.
 * Where the two ends are on different threads, the caller locks. */
#ifndef TLB_SOUND_QUEUE_H
#define TLB_SOUND_QUEUE_H

#include "mixer.h"

enum {
    TLB_QUEUE_START = TLB_MIX_RATE / 25, /* 40 ms are gathered before any is played */
    TLB_QUEUE_MOST = TLB_MIX_RATE / 10,  /* past 100 ms the oldest are dropped */
};

/* Start it as zeros. */
typedef struct tlb_sound_queue {
    int16_t samples[TLB_QUEUE_MOST][2];
    size_t first, count;
    bool flowing, broken;
    int32_t last[2], offsets[2];
} tlb_sound_queue;

void tlb_sound_queue_add(tlb_sound_queue *queue, const int16_t *samples, size_t length);
/* Always fills `out`, fading to silence when there is too little. */
void tlb_sound_queue_take(tlb_sound_queue *queue, int16_t *out, size_t length);

#endif
