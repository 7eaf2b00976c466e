#include "render/progress.h"

#include "base_internal.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double quiet_seconds = 0.5, seconds_between_reports = 0.1;
static volatile sig_atomic_t interruption;

static void note_interruption(int number) {
    interruption = number;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

tlb_progress tlb_progress_begin(const char *name, uint64_t total) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < TLB_COUNT_OF(signals); i++) {
        /* The second one stops the program at once. One that is ignored, as under nohup, stays so. */
        struct sigaction before, action = {.sa_handler = note_interruption, .sa_flags = (int)SA_RESETHAND};
        if (!sigaction(signals[i], NULL, &before) && before.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
    return (tlb_progress){
        .name = name, .total = total, .next_report = now() + quiet_seconds, .on_terminal = isatty(STDERR_FILENO)};
}

tlb_status tlb_progress_advance(tlb_progress *progress, uint64_t steps, tlb_error *err) {
    progress->done += steps;
    if (progress->on_terminal && now() >= progress->next_report) {
        fprintf(stderr, "\r%s: %d%%", progress->name, (int)(100 * progress->done / progress->total));
        progress->next_report = now() + seconds_between_reports;
        progress->shown = true;
    }
    if (interruption)
        return tlb_fail(err, TLB_ERR_IO, "interrupted");
    return TLB_OK;
}

void tlb_progress_end(const tlb_progress *progress) {
    if (progress->shown)
        fputs("\r\033[K", stderr);
    if (interruption)
        raise(interruption);
}
