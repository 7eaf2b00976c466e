#include "signals.h"

#include "base_internal.h"
#include "session.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 100 };

static volatile sig_atomic_t interrupted;

static void on_interrupt(int signal) {
    (void)signal;
    interrupted = 1;
}

/* A tick of processor time counts in full unless several threads have spent it in less. */
static int32_t milliseconds_of_tick(void) {
    static int64_t last;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    const int64_t now = (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000, passed = now - last;
    last = now;
    return (int32_t)tlb_clamp(passed, 0, TICK_MILLISECONDS);
}

static void on_tick(int signal) {
    (void)signal;
    const int32_t milliseconds = milliseconds_of_tick();
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    const tlb_game_error *stuck = tlb_game_find_stuck(milliseconds, (size_t)usage.ru_maxrss >> 10);
    if (stuck) {
        tlb_print_game_error(stuck);
        _exit(1);
    }
    tlb_game_tick(milliseconds);
}

bool tlb_interrupted(void) {
    return interrupted;
}

tlb_status tlb_signals_start(tlb_error *err) {
    static timer_t timer;
    static bool started;
    if (started)
        return TLB_OK;
    struct sigaction stop = {.sa_handler = on_interrupt, .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
    /* A closed pipe ends the play in good order too, so that no half-written file stays behind. */
    struct sigaction closed = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    struct sigaction tick = {.sa_handler = on_tick, .sa_flags = SA_RESTART | SA_NODEFER};
    /* Processor time, so that a suspended process or a busy machine is not taken for a stuck game. It is the whole
     * process's, since this thread may be waiting for those that draw. */
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM, ._sigev_un._tid = gettid()};
    struct timespec period = {.tv_nsec = TICK_MILLISECONDS * 1000000L};
    started = !sigaction(SIGPIPE, &closed, NULL) && !sigaction(SIGINT, &stop, NULL) &&
              !sigaction(SIGTERM, &stop, NULL) && !sigaction(SIGVTALRM, &tick, NULL) &&
              !timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) &&
              !timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL);
    return started ? TLB_OK : tlb_fail(err, TLB_ERR_IO, "cannot start the frame's timer: %s", strerror(errno));
}
