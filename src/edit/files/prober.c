#include "files/prober.h"

#include "base/shared.h"
#include "base/thread.h"

enum {
    BRISK_WORKERS = 4,   /* more than there are cores, as they mostly wait for the disk */
    MOVING_WORKERS = 16, /* with those on large or slow files, which use memory and cores */
    MAX_WORKERS = 256,   /* with those that are blocked */
    REST_FACTOR = 20,    /* a long sequence is costly to look at, so it then rests for this many times as long */
};

static const int64_t stall_ns = 200 * NS_PER_MS; /* after which a worker's place is given to another */
static const int64_t blocked_ns = NS_PER_SECOND; /* without using the processor */
static const int64_t longest_rest_ns = 10 * NS_PER_SECOND;
static const int64_t live_patience_ns = 4 * NS_PER_SECOND, patience_ns = 30 * NS_PER_SECOND;

typedef struct job_queue {
    probe_job *first, *last;
} job_queue;

typedef struct worker {
    prober *owner;
    thread *running;
    probe_job *job; /* null between jobs */
    int64_t began_ns, moved_ns, cpu_ns;
    bool overdue, told, left_behind;
} worker;

/* A shared block, so that a worker which is stuck in a read can outlive prober_destroy(). */
struct prober {
    monitor guard;
    job_queue waiting[PROBE_TURNS], done;
    size_t awaited;
    size_t later_workers; /* in place of BRISK_WORKERS */
    bool live, closing;
    ARRAY(worker *) workers;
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

static void run_job(probe_job *job, const char *path, const char *options)
{
    int64_t began_ns = clock_now_ns();
    file_stamp now = !path ? (file_stamp){0} : job->reader->stamp ? job->reader->stamp(path) : file_stamp_of(path);
    job->rest_until_ns = clock_now_ns() + MIN((clock_now_ns() - began_ns) * REST_FACTOR, longest_rest_ns);
    bool at_rest = file_stamp_equal(now, job->seen);
    job->seen = now;
    if (job->turn == PROBE_AGAIN && (!at_rest || file_stamp_equal(now, job->known))) {
        job->outcome = file_stamp_equal(now, job->known) ? PROBE_SAME : PROBE_CHANGING;
        return;
    }
    scrim_status status;
    job->known = now;
    job->block =
        job->origin ? job->reader->derive(job->origin, options, &status) : job->reader->read(path, options, &status);
    job->failure = job->block ? NULL : text_copy(status.message);
    job->outcome = job->block ? PROBE_READ : PROBE_FAILED;
}

static void announce(prober *self, bool awaited, bool news)
{
    if (awaited && --self->awaited == 0)
        monitor_wake_all(&self->guard);
    if (news && self->wake)
        self->wake(self->context);
}

/* Works on a copy, as the job may be gone by the time that a stuck read returns. */
static void take_job(worker *self, probe_job *job)
{
    prober *owner = self->owner;
    probe_job copy = *job;
    char *path = job->path ? text_copy(job->path) : NULL, *options = text_copy(job->options);
    shared_retain(copy.origin);
    self->job = job;
    self->began_ns = self->moved_ns = clock_now_ns();
    self->overdue = self->told = false;
    monitor_unlock(&owner->guard);
    run_job(&copy, path, options);
    shared_release(copy.origin);
    free(options);
    free(path);
    monitor_lock(&owner->guard);
    self->job = NULL;
    if (self->left_behind) {
        shared_release(copy.block);
        free(copy.failure);
        return;
    }
    *job = copy;
    queue_push(&owner->done, job);
    announce(owner, job->turn == PROBE_NOW && !self->overdue, job->outcome <= PROBE_FAILED);
    if (owner->closing)
        monitor_wake_all(&owner->guard);
}

/* A live show wants to hear of any long wait. Otherwise a large file may take its time, while its reads return. */
static void watch(prober *self, worker *busy, int64_t now_ns)
{
    int64_t cpu_ns = thread_cpu_ns(busy->running);
    if (cpu_ns != busy->cpu_ns)
        busy->moved_ns = now_ns;
    busy->cpu_ns = cpu_ns;
    bool late = self->live ? now_ns - busy->began_ns >= live_patience_ns : now_ns - busy->moved_ns >= patience_ns;
    if (!late || busy->overdue)
        return;
    busy->overdue = true;
    announce(self, busy->job->turn == PROBE_NOW, true);
}

typedef struct census {
    size_t busy, brisk, moving;
} census;

static census watch_workers(prober *self)
{
    census counted = {0};
    int64_t now_ns = clock_now_ns();
    ARRAY_EACH (each, self->workers) {
        if (!(*each)->job)
            continue;
        bool brisk = now_ns - (*each)->began_ns < stall_ns;
        if (!brisk)
            watch(self, *each, now_ns);
        counted.busy++;
        counted.brisk += brisk;
        counted.moving += now_ns - (*each)->moved_ns < blocked_ns;
    }
    return counted;
}

/* The first that has a job, or PROBE_TURNS. */
static probe_turn next_turn(const prober *self)
{
    probe_turn turn = PROBE_NOW;
    while (turn < PROBE_TURNS && !self->waiting[turn].first)
        turn++;
    return turn;
}

static void work(void *context);

static void add_worker(prober *self)
{
    worker *added = NEW(worker);
    added->owner = shared_retain(self);
    ARRAY_PUSH(self->workers, added);
    added->running = thread_start("scrim-probe", THREAD_BACKGROUND, work, added);
}

/* One worker is always left free, to watch the others and to take the place of any that stalls. */
static void work(void *context)
{
    worker *self = context;
    prober *owner = self->owner;
    monitor_lock(&owner->guard);
    while (!owner->closing) {
        census now = watch_workers(owner);
        const probe_turn turn = next_turn(owner);
        const size_t most_brisk = turn == PROBE_LATER ? owner->later_workers : BRISK_WORKERS;
        if (turn < PROBE_TURNS && now.brisk < most_brisk && now.moving < MOVING_WORKERS && now.busy < MAX_WORKERS) {
            if (now.busy + 1 == owner->workers.count)
                add_worker(owner);
            else if (!now.busy) /* the free ones are asleep for good */
                monitor_wake_all(&owner->guard);
            take_job(self, queue_pop(&owner->waiting[turn]));
        } else {
            monitor_wait_until(&owner->guard, now.busy ? clock_now_ns() + stall_ns : INT64_MAX);
        }
    }
    monitor_unlock(&owner->guard);
    shared_release(owner);
}

static void finish_prober(void *block)
{
    prober *self = block;
    ARRAY_EACH (each, self->workers)
        free(*each);
    ARRAY_FREE(self->workers);
    monitor_finish(&self->guard);
}

prober *prober_create(bool live)
{
    prober *self = shared_create(sizeof *self, finish_prober);
    self->live = live;
    self->later_workers = (size_t)CLAMP(thread_core_count() / 2, 1, BRISK_WORKERS);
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
    int64_t deadline_ns = clock_now_ns() + NS_PER_SECOND;
    ARRAY_EACH (each, self->workers) {
        int64_t extra_ns = (*each)->job && (*each)->job->reader->must_end ? patience_ns : 0;
        while ((*each)->job && monitor_wait_until(&self->guard, deadline_ns + extra_ns))
            continue;
        (*each)->left_behind = (*each)->job;
    }
    probe_job *left = self->done.first;
    monitor_unlock(&self->guard);
    ARRAY_EACH (each, self->workers)
        ((*each)->left_behind ? thread_abandon : thread_join)((*each)->running);
    shared_release(self);
    return left;
}

void prober_submit(prober *self, probe_job *job)
{
    monitor_lock(&self->guard);
    if (self->workers.count == 0)
        add_worker(self);
    if (job->turn < next_turn(self))
        monitor_wake_all(&self->guard);
    queue_push(&self->waiting[job->turn], job);
    self->awaited += job->turn == PROBE_NOW;
    monitor_unlock(&self->guard);
}

static probe_job *take_all(prober *self, job_queue *queue)
{
    monitor_lock(&self->guard);
    probe_job *first = queue->first;
    *queue = (job_queue){0};
    monitor_unlock(&self->guard);
    return first;
}

probe_job *prober_collect(prober *self)
{
    return take_all(self, &self->done);
}

probe_job *prober_withdraw_later(prober *self)
{
    return take_all(self, &self->waiting[PROBE_LATER]);
}

probe_job *prober_next_overdue(prober *self)
{
    probe_job *found = NULL;
    monitor_lock(&self->guard);
    ARRAY_EACH (each, self->workers)
        if (!found && (*each)->job && (*each)->overdue && !(*each)->told) {
            (*each)->told = true;
            found = (*each)->job;
        }
    monitor_unlock(&self->guard);
    return found;
}

void prober_wait(prober *self, int64_t deadline_ns)
{
    monitor_lock(&self->guard);
    while (self->awaited && monitor_wait_until(&self->guard, deadline_ns))
        continue;
    monitor_unlock(&self->guard);
}
