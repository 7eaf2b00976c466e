/* The caller takes jobs like any worker, so a worker that wakes late, or never started, delays nothing. Both sides
 * spin briefly before they sleep, which carries them from one pass of a frame to the next. */
#include "thread_pool.h"

#include "base_internal.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

enum { DEFAULT_MOST = 8, SPIN_NANOSECONDS = 60000 };

struct tlb_thread_pool {
    tlb_allocator allocator;
    uint32_t count, started;
    bool tried_starting;
    pthread_t workers[TLB_MAX_THREADS];
    pthread_mutex_t lock;
    pthread_cond_t work, finished;
    void (*job)(void *context, uint32_t worker);
    void *context;
    atomic_uint untaken, unfinished;
    atomic_bool closing;
};

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static bool has_work(tlb_thread_pool *pool) {
    return pool->untaken || pool->closing;
}

static bool has_finished(tlb_thread_pool *pool) {
    return !pool->unfinished;
}

static void wait_until(tlb_thread_pool *pool, bool (*ready)(tlb_thread_pool *), pthread_cond_t *change) {
    for (int64_t end = nanoseconds() + SPIN_NANOSECONDS; nanoseconds() < end;)
        if (ready(pool))
            return;
    pthread_mutex_lock(&pool->lock);
    while (!ready(pool))
        pthread_cond_wait(change, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static void announce(tlb_thread_pool *pool, pthread_cond_t *change) {
    /* Whoever has seen the old state under the lock is asleep by the time that we get it. */
    pthread_mutex_lock(&pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(change);
}

static void take_jobs(tlb_thread_pool *pool) {
    for (unsigned left = pool->untaken; left;) {
        if (!atomic_compare_exchange_weak(&pool->untaken, &left, left - 1))
            continue;
        pool->job(pool->context, left - 1);
        if (atomic_fetch_sub(&pool->unfinished, 1) == 1)
            announce(pool, &pool->finished);
        left = pool->untaken;
    }
}

static void *work(void *argument) {
    tlb_thread_pool *pool = argument;
    while (!pool->closing) {
        take_jobs(pool);
        wait_until(pool, has_work, &pool->work);
    }
    return NULL;
}

static void start_workers(tlb_thread_pool *pool) {
    /* Signals are for the thread that runs the game. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (pool->started + 1 < pool->count && !pthread_create(&pool->workers[pool->started], NULL, work, pool))
        pool->started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pool->tried_starting = true;
}

static void run(void *user, void (*job)(void *context, uint32_t worker), void *context, uint32_t count) {
    tlb_thread_pool *pool = user;
    if (!pool->tried_starting)
        start_workers(pool);
    pool->job = job;
    pool->context = context;
    pool->unfinished = count;
    pool->untaken = count;
    announce(pool, &pool->work);
    take_jobs(pool);
    wait_until(pool, has_finished, &pool->finished);
}

static uint32_t default_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : (uint32_t)tlb_min(CPU_COUNT(&allowed), DEFAULT_MOST);
}

tlb_status tlb_thread_pool_create(tlb_allocator allocator, uint32_t count, tlb_thread_pool **out, tlb_error *err) {
    *out = NULL;
    if (count > TLB_MAX_THREADS)
        return tlb_fail(err, TLB_ERR_LIMIT, "%u threads is over the limit of %d", count, TLB_MAX_THREADS);
    tlb_thread_pool *pool = tlb_new(allocator, 1, sizeof *pool);
    if (!pool)
        return tlb_fail_memory(err, "the threads");
    pool->allocator = allocator;
    pool->count = count ? count : default_count();
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work, NULL);
    pthread_cond_init(&pool->finished, NULL);
    *out = pool;
    return TLB_OK;
}

void tlb_thread_pool_destroy(tlb_thread_pool *pool) {
    if (!pool)
        return;
    pool->closing = true;
    announce(pool, &pool->work);
    for (uint32_t i = 0; i < pool->started; i++)
        pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->finished);
    pthread_cond_destroy(&pool->work);
    pthread_mutex_destroy(&pool->lock);
    tlb_delete(pool->allocator, pool, 1, sizeof *pool);
}

tlb_threads tlb_thread_pool_threads(tlb_thread_pool *pool) {
    return (tlb_threads){.run = run, .user = pool, .count = pool->count};
}
