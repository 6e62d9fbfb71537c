/* Threads, locks and the clock. */
#pragma once

#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stdint.h>

#define NS_PER_SECOND INT64_C(1000000000)
#define NS_PER_MS INT64_C(1000000)

/* Nanoseconds on a clock that is never set back. */
int64_t clock_now_ns(void);
void clock_sleep_until(int64_t deadline_ns);
void clock_sleep(int64_t duration_ns);

typedef enum thread_priority {
    THREAD_NORMAL,
    THREAD_BACKGROUND, /* gives way to the others */
    THREAD_URGENT,     /* runs before the others where the system permits it, and is otherwise normal */
    THREAD_SPARE,      /* gives way even to the background, but is never starved */
} thread_priority;

typedef struct thread thread;

/* `name` is what debuggers show: at most 15 bytes. The new thread receives no asynchronous signals. */
thread *thread_start(const char *name, thread_priority priority, void (*run)(void *context), void *context);
void thread_join(thread *running); /* accepts null */
/* In place of joining a thread that has started its work and may never return. */
void thread_abandon(thread *running);
/* The processor time that it has used, which stands still while it is blocked. */
int64_t thread_cpu_ns(const thread *running);

/* The cores that this process may use. */
int thread_core_count(void);

/* A lock and the condition that waits on it. */
typedef struct monitor {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} monitor;

void monitor_init(monitor *guard);
void monitor_finish(monitor *guard);
void monitor_lock(monitor *guard);
void monitor_unlock(monitor *guard);
void monitor_wait(monitor *guard);
bool monitor_wait_until(monitor *guard, int64_t deadline_ns); /* false once the deadline has passed */
void monitor_wake_all(monitor *guard);

/* Ends a thread that waits on `guard` until `closing` is set, and joins it. Accepts a null thread. */
void thread_close(thread *running, monitor *guard, bool *closing);

/* Wakes one waiting thread. Ringing takes no lock, so a real-time thread may. */
typedef struct bell {
    sem_t rung;
} bell;

void bell_init(bell *self);
void bell_finish(bell *self);
void bell_ring(bell *self);
void bell_wait(bell *self);
/* Returns early if it has been rung since the last wait, however often. */
void bell_wait_until(bell *self, int64_t deadline_ns);
