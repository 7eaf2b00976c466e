/* Progress on a terminal, and a clean stop when the user interrupts. */
#ifndef TLB_CLI_PROGRESS_H
#define TLB_CLI_PROGRESS_H

#include "tilebeam/base.h"

typedef struct tlb_progress {
    const char *name;
    uint64_t done, total;
    double next_report; /* in seconds of the monotonic clock */
    bool on_terminal, shown;
} tlb_progress;

tlb_progress tlb_progress_begin(const char *name, uint64_t total);
/* Fails once the user has interrupted. */
tlb_status tlb_progress_advance(tlb_progress *progress, uint64_t steps, tlb_error *err);
/* Call it once unfinished files are removed: after an interruption, it ends the program. */
void tlb_progress_end(const tlb_progress *progress);

#endif
