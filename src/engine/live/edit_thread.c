#include "live/edit_thread.h"

#include <stdatomic.h>

#include "base/process.h"
#include "base/shared.h"
#include "base/thread.h"

static const int64_t follow_files_ns = 100 * NS_PER_MS, return_memory_ns = 5 * NS_PER_SECOND;

typedef struct job {
    void (*run)(project *edited, void *context);
    void *context;
    bool changes;
    bell done;
    struct job *next;
} job;

struct edit_thread {
    project *edited;
    logger log;
    thread *running;

    monitor guard; /* never held while working */
    job *first, *last;
    bool woken, closing;
    const scrim_world *latest;

    _Atomic(const scrim_world *) fresh, retired;
    _Atomic(int64_t) playhead;
};

static void publish(edit_thread *self)
{
    const scrim_world *snapshot = project_snapshot(self->edited);
    shared_release(atomic_exchange(&self->retired, NULL));
    /* The show thread gets it first, so that it is never behind an input whose names were looked up in `latest`. */
    shared_release(atomic_exchange(&self->fresh, shared_retain(snapshot)));
    monitor_lock(&self->guard);
    const scrim_world *old = self->latest;
    self->latest = snapshot;
    monitor_unlock(&self->guard);
    shared_release(old);
}

static void wake(void *context)
{
    edit_thread *self = context;
    monitor_lock(&self->guard);
    self->woken = true;
    monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
}

/* The next job; or null, at the deadline or when there is other work. */
static job *await_job(edit_thread *self, int64_t deadline_ns, bool *closing)
{
    monitor_lock(&self->guard);
    while (!self->first && !self->woken && !self->closing && monitor_wait_until(&self->guard, deadline_ns))
        continue;
    job *next = self->first;
    self->first = next ? next->next : NULL;
    self->woken = false;
    *closing = self->closing;
    monitor_unlock(&self->guard);
    return next;
}

static void work(void *context)
{
    edit_thread *self = context;
    int64_t follow_ns = 0, return_ns = 0;
    for (bool closing = false; !closing;) {
        job *next = await_job(self, follow_ns, &closing);
        problems found = {0};
        if (clock_now_ns() >= follow_ns) {
            project_follow_playhead(self->edited, atomic_load(&self->playhead));
            project_follow_files(self->edited, &found);
            shared_release(atomic_exchange(&self->retired, NULL));
            follow_ns = clock_now_ns() + follow_files_ns;
        }
        if (found.list.count)
            project_update(self->edited, &found); /* the job may read what is derived */
        if (next)
            next->run(self->edited, next->context);
        if (project_update(self->edited, &found) || (next && next->changes) || found.list.count)
            publish(self);
        problems_log(&found, &self->log);
        problems_finish(&found);
        if (next)
            bell_ring(&next->done);
        /* Not on a thread of low priority, which could be left waiting for a core with a heap locked. */
        if (clock_now_ns() >= return_ns) {
            process_return_free_memory();
            return_ns = clock_now_ns() + return_memory_ns;
        }
    }
}

edit_thread *edit_thread_create(project *edited, logger log)
{
    edit_thread *self = NEW(edit_thread);
    self->edited = edited;
    self->log = log;
    self->latest = project_snapshot(edited);
    monitor_init(&self->guard);
    return self;
}

void edit_thread_start(edit_thread *self)
{
    project_set_wake(self->edited, wake, self);
    self->running = thread_start("scrim-edit", THREAD_NORMAL, work, self);
}

void edit_thread_stop(edit_thread *self)
{
    thread_close(self->running, &self->guard, &self->closing);
    self->running = NULL;
    project_set_wake(self->edited, NULL, NULL);
}

void edit_thread_destroy(edit_thread *self)
{
    shared_release(self->latest);
    shared_release(atomic_load(&self->fresh));
    shared_release(atomic_load(&self->retired));
    monitor_finish(&self->guard);
    free(self);
}

void edit_thread_run(edit_thread *self, void (*run)(project *edited, void *context), void *context, bool changes)
{
    job waiting = {.run = run, .context = context, .changes = changes};
    bell_init(&waiting.done);
    monitor_lock(&self->guard);
    *(self->first ? &self->last->next : &self->first) = &waiting;
    self->last = &waiting;
    monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
    bell_wait(&waiting.done);
    bell_finish(&waiting.done);
} /* NOLINT(clang-analyzer-core.StackAddressEscape): `last` is read only while `first` is set */

const scrim_world *edit_thread_latest(edit_thread *self)
{
    monitor_lock(&self->guard);
    const scrim_world *latest = shared_retain(self->latest);
    monitor_unlock(&self->guard);
    return latest;
}

const scrim_world *edit_thread_take_fresh(edit_thread *self)
{
    return atomic_exchange(&self->fresh, NULL);
}

void edit_thread_retire(edit_thread *self, const scrim_world *snapshot)
{
    shared_release(atomic_exchange(&self->retired, snapshot));
}

void edit_thread_note_playhead(edit_thread *self, int64_t frame)
{
    atomic_store(&self->playhead, frame);
}
