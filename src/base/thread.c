#include "base/thread.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "base/headroom.h"
#include "base/memory.h"
#include "base/sanitizers.h"

/* They are here because every program that uses those libraries has this file. */
#if ADDRESSES_SANITIZED
__attribute__((weak, visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return LEAKS_UNSEEN;
}
#endif

#if THREADS_SANITIZED
__attribute__((weak, visibility("default"))) const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void)
{
    return RACES_UNSEEN;
}
#endif

struct thread {
    pthread_t handle;
    char name[16];
    thread_priority priority;
    void (*run)(void *context);
    void *context;
};

static struct timespec to_timespec(int64_t ns)
{
    return (struct timespec){.tv_sec = ns / NS_PER_SECOND, .tv_nsec = ns % NS_PER_SECOND};
}

static int64_t read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

int64_t clock_now_ns(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

void clock_sleep_until(int64_t deadline_ns)
{
    struct timespec deadline = to_timespec(deadline_ns);
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &deadline, NULL) == EINTR)
        continue;
}

void clock_sleep(int64_t duration_ns)
{
    clock_sleep_until(clock_now_ns() + duration_ns);
}

static void *thread_main(void *context)
{
    thread *self = context;
#ifdef __linux__
    /* Linux keeps a nice value for each thread. Lowering it is refused without the right to, which is fine. */
    pthread_setname_np(pthread_self(), self->name);
    if (self->priority != THREAD_NORMAL) {
        static const int niceness[] = {[THREAD_URGENT] = -10, [THREAD_BACKGROUND] = 5, [THREAD_SPARE] = 10};
        int process = getpriority(PRIO_PROCESS, (id_t)getpid());
        setpriority(PRIO_PROCESS, (id_t)gettid(), process + niceness[self->priority]);
    }
#endif
    self->run(self->context);
    return NULL;
}

thread *thread_start(const char *name, thread_priority priority, void (*run)(void *context), void *context)
{
    thread *self = NEW(thread);
    *self = (thread){.priority = priority, .run = run, .context = context};
    snprintf(self->name, sizeof self->name, "%s", name);

    sigset_t blocked, before;
    sigemptyset(&blocked);
    static const int asynchronous[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < COUNT_OF(asynchronous); i++)
        sigaddset(&blocked, asynchronous[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    if (pthread_create(&self->handle, NULL, thread_main, self) != 0)
        headroom_exhausted("memory or threads: the system will not start another thread");
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return self;
}

void thread_join(thread *running)
{
    if (running)
        pthread_join(running->handle, NULL);
    free(running);
}

int64_t thread_cpu_ns(const thread *running)
{
    clockid_t clock;
    return pthread_getcpuclockid(running->handle, &clock) == 0 ? read_clock(clock) : 0;
}

void thread_abandon(thread *running)
{
    pthread_detach(running->handle);
    free(running);
}

int thread_core_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return (int)MAX(online, 1);
}

void monitor_init(monitor *guard)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&guard->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&guard->mutex, NULL);
}

void monitor_finish(monitor *guard)
{
    pthread_cond_destroy(&guard->changed);
    pthread_mutex_destroy(&guard->mutex);
}

void monitor_lock(monitor *guard)
{
    pthread_mutex_lock(&guard->mutex);
}

void monitor_unlock(monitor *guard)
{
    pthread_mutex_unlock(&guard->mutex);
}

void monitor_wait(monitor *guard)
{
    pthread_cond_wait(&guard->changed, &guard->mutex);
}

bool monitor_wait_until(monitor *guard, int64_t deadline_ns)
{
    struct timespec deadline = to_timespec(deadline_ns);
    return pthread_cond_timedwait(&guard->changed, &guard->mutex, &deadline) != ETIMEDOUT;
}

void monitor_wake_all(monitor *guard)
{
    pthread_cond_broadcast(&guard->changed);
}

void thread_close(thread *running, monitor *guard, bool *closing)
{
    monitor_lock(guard);
    *closing = true;
    monitor_wake_all(guard);
    monitor_unlock(guard);
    thread_join(running);
}

void bell_init(bell *self)
{
    sem_init(&self->rung, 0, 0);
}

void bell_finish(bell *self)
{
    sem_destroy(&self->rung);
}

void bell_ring(bell *self)
{
    sem_post(&self->rung);
}

void bell_wait(bell *self)
{
    while (sem_wait(&self->rung) != 0)
        continue;
}

void bell_wait_until(bell *self, int64_t deadline_ns)
{
    struct timespec deadline = to_timespec(deadline_ns);
    sem_clockwait(&self->rung, CLOCK_MONOTONIC, &deadline);
    while (sem_trywait(&self->rung) == 0)
        continue;
}
