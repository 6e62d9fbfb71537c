#include "base/jobs.h"

#include <stdatomic.h>

#include "base/memory.h"

typedef struct helper {
    jobs *pool;
    thread *running;
    int worker;
} helper;

struct jobs {
    monitor guard;
    helper *helpers;
    int thread_count;
    bool closing;

    /* The loop in progress. Only helpers that woke in time join it, so the caller never waits for one to wake. */
    job_function *job;
    void *context;
    size_t count;
    atomic_size_t next;
    int joined;
};

static void take_jobs(jobs *pool, int worker)
{
    for (size_t index; (index = atomic_fetch_add(&pool->next, 1)) < pool->count;)
        pool->job(pool->context, index, worker);
}

static void help(void *context)
{
    const helper *self = context;
    jobs *pool = self->pool;
    monitor_lock(&pool->guard);
    while (!pool->closing) {
        if (atomic_load(&pool->next) >= pool->count) {
            monitor_wait(&pool->guard);
            continue;
        }
        pool->joined++;
        monitor_unlock(&pool->guard);
        take_jobs(pool, self->worker);
        monitor_lock(&pool->guard);
        if (--pool->joined == 0)
            monitor_wake_all(&pool->guard);
    }
    monitor_unlock(&pool->guard);
}

jobs *jobs_create(int threads, thread_priority priority)
{
    jobs *pool = NEW(jobs);
    monitor_init(&pool->guard);
    pool->thread_count = threads > 0 ? threads : thread_core_count();
    pool->helpers = memory_zeroed((size_t)pool->thread_count * sizeof *pool->helpers);
    for (int i = 1; i < pool->thread_count; i++) {
        pool->helpers[i] = (helper){.pool = pool, .worker = i};
        pool->helpers[i].running = thread_start("scrim-jobs", priority, help, &pool->helpers[i]);
    }
    return pool;
}

void jobs_destroy(jobs *pool)
{
    if (!pool)
        return;
    monitor_lock(&pool->guard);
    pool->closing = true;
    monitor_wake_all(&pool->guard);
    monitor_unlock(&pool->guard);
    for (int i = 1; i < pool->thread_count; i++)
        thread_join(pool->helpers[i].running);
    monitor_finish(&pool->guard);
    free(pool->helpers);
    free(pool);
}

int jobs_thread_count(const jobs *pool)
{
    return pool->thread_count;
}

void jobs_run(jobs *pool, size_t count, job_function *job, void *context)
{
    monitor_lock(&pool->guard);
    pool->job = job;
    pool->context = context;
    pool->count = count;
    atomic_store(&pool->next, 0);
    if (count > 1)
        monitor_wake_all(&pool->guard);
    monitor_unlock(&pool->guard);

    take_jobs(pool, 0);

    monitor_lock(&pool->guard);
    while (pool->joined)
        monitor_wait(&pool->guard);
    monitor_unlock(&pool->guard);
}
