#include "signals.h"

#include "base_internal.h"
#include "game.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 100 };

static volatile sig_atomic_t interrupted;

static void on_interrupt(int signal) {
    (void)signal;
    interrupted = 1;
}

static void on_tick(int signal) {
    (void)signal;
    tlb_game_tick(TICK_MILLISECONDS);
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
    /* The thread's own processor time, so that a suspended process or a busy machine is not taken for a stuck game. */
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM, ._sigev_un._tid = gettid()};
    struct timespec period = {.tv_nsec = TICK_MILLISECONDS * 1000000L};
    started = !sigaction(SIGPIPE, &closed, NULL) && !sigaction(SIGINT, &stop, NULL) &&
              !sigaction(SIGTERM, &stop, NULL) && !sigaction(SIGVTALRM, &tick, NULL) &&
              !timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) &&
              !timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL);
    return started ? TLB_OK : tlb_fail(err, TLB_ERR_IO, "cannot start the frame's timer: %s", strerror(errno));
}
