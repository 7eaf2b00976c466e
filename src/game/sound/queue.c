#include "queue.h"

#include "base_internal.h"

#include <string.h>

static void drop(tlb_sound_queue *queue, size_t count) {
    queue->first = (queue->first + count) % TLB_QUEUE_MOST;
    queue->count -= count;
}

void tlb_sound_queue_add(tlb_sound_queue *queue, const int16_t *samples, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (queue->count == TLB_QUEUE_MOST) {
            drop(queue, TLB_QUEUE_MOST - TLB_QUEUE_START);
            queue->broken = true;
        }
        memcpy(queue->samples[(queue->first + queue->count++) % TLB_QUEUE_MOST], samples + 2 * i,
               sizeof *queue->samples);
    }
}

void tlb_sound_queue_take(tlb_sound_queue *queue, int16_t *out, size_t length) {
    for (size_t i = 0; i < length; i++) {
        bool flows = queue->count >= (queue->flowing ? 1 : TLB_QUEUE_START);
        for (int side = 0; side < 2; side++) {
            int32_t sample = flows ? queue->samples[queue->first][side] : 0;
            if (queue->broken || flows != queue->flowing)
                queue->offsets[side] = queue->last[side] - sample;
            queue->offsets[side] = tlb_decay_offset(queue->offsets[side]);
            queue->last[side] = (int32_t)tlb_clamp(sample + queue->offsets[side], INT16_MIN, INT16_MAX);
            *out++ = (int16_t)queue->last[side];
        }
        drop(queue, flows);
        queue->flowing = flows;
        queue->broken = false;
    }
}
