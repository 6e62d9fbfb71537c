#include "prober.h"

#include <string.h>

#include "base/path.h"
#include "base/thread.h"
#include "media/probe.h"

/* More than there are cores, as they mostly wait for the disk, and one may be stuck on a file that is slow. */
enum { WORKERS = 4 };

typedef struct job_queue {
    probe_job *first, *last;
} job_queue;

struct prober {
    monitor guard;
    job_queue fresh, again, done;
    size_t fresh_unfinished;
    bool closing;
    thread *workers[WORKERS];
    int worker_count;
    void (*wake)(void *context);
    void *context;
};

static void queue_push(job_queue *queue, probe_job *job)
{
    job->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = job;
    queue->last = job;
}

static probe_job *queue_pop(job_queue *queue)
{
    probe_job *job = queue->first;
    if (job)
        queue->first = job->next;
    return job;
}

/* A sequence has no file of its own name, and changes when its folder does. Scrim's own files beside a show change that
 * folder too, so such a change is taken for news only if the sequence then reads differently. */
static file_stamp stamp_of_media(const char *path)
{
    file_stamp stamp = file_stamp_of(path);
    if (stamp.exists || !strchr(path_name(path), '%'))
        return stamp;
    char *folder = path_folder(path);
    stamp = file_stamp_of(folder);
    free(folder);
    return stamp;
}

static void run_job(probe_job *job)
{
    file_stamp now = stamp_of_media(job->path);
    bool at_rest = file_stamp_equal(now, job->seen);
    job->seen = now;
    if (job->again && (!at_rest || file_stamp_equal(now, job->known))) {
        job->outcome = file_stamp_equal(now, job->known) ? PROBE_SAME : PROBE_CHANGING;
        return;
    }
    scrim_status status;
    job->known = now;
    job->facts = media_probe(job->path, &status);
    job->failure = job->facts ? NULL : text_copy(status.message);
    job->outcome = job->facts ? PROBE_READ : PROBE_FAILED;
}

static void work(void *context)
{
    prober *self = context;
    monitor_lock(&self->guard);
    while (!self->closing) {
        probe_job *job = queue_pop(self->fresh.first ? &self->fresh : &self->again);
        if (!job) {
            monitor_wait(&self->guard);
            continue;
        }
        monitor_unlock(&self->guard);
        run_job(job);
        bool news = job->outcome <= PROBE_FAILED;
        monitor_lock(&self->guard);
        queue_push(&self->done, job);
        if (!job->again && --self->fresh_unfinished == 0)
            monitor_wake_all(&self->guard);
        if (news && self->wake)
            self->wake(self->context);
    }
    monitor_unlock(&self->guard);
}

prober *prober_create(void)
{
    prober *self = NEW(prober);
    monitor_init(&self->guard);
    return self;
}

void prober_set_wake(prober *self, void (*wake)(void *context), void *context)
{
    monitor_lock(&self->guard);
    self->wake = wake;
    self->context = context;
    monitor_unlock(&self->guard);
}

probe_job *prober_destroy(prober *self)
{
    monitor_lock(&self->guard);
    self->closing = true;
    monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
    for (int i = 0; i < self->worker_count; i++)
        thread_join(self->workers[i]);
    for (probe_job *job; (job = queue_pop(self->fresh.first ? &self->fresh : &self->again));)
        queue_push(&self->done, job);
    probe_job *left = self->done.first;
    monitor_finish(&self->guard);
    free(self);
    return left;
}

void prober_submit(prober *self, probe_job *job)
{
    if (self->worker_count < WORKERS)
        self->workers[self->worker_count++] = thread_start("scrim-probe", THREAD_BACKGROUND, work, self);
    monitor_lock(&self->guard);
    queue_push(job->again ? &self->again : &self->fresh, job);
    self->fresh_unfinished += !job->again;
    monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
}

probe_job *prober_collect(prober *self)
{
    monitor_lock(&self->guard);
    probe_job *done = self->done.first;
    self->done = (job_queue){0};
    monitor_unlock(&self->guard);
    return done;
}

void prober_wait(prober *self, int64_t deadline_ns)
{
    monitor_lock(&self->guard);
    while (self->fresh_unfinished && monitor_wait_until(&self->guard, deadline_ns))
        continue;
    monitor_unlock(&self->guard);
}
