#include "live/lifeline.h"

#include "base/memory.h"
#include "base/shared.h"
#include "base/text.h"

static const int64_t first_retry_ns = 100 * NS_PER_MS, longest_retry_ns = 2 * NS_PER_SECOND;
/* After a connection that lasted less, the next is announced only once it has lasted this long. */
static const int64_t steady_ns = 10 * NS_PER_SECOND;

bool lifeline_is_stopped(const lifeline *self)
{
    return self->stopped_ns != 0;
}

void lifeline_allow(lifeline *self, int64_t patience_ns)
{
    self->deadline_ns = patience_ns ? clock_now_ns() + patience_ns : INT64_MAX;
}

int lifeline_must_give_up(void *self)
{
    const lifeline *line = self;
    int64_t stopped_ns = line->stopped_ns, now_ns = clock_now_ns();
    return now_ns > line->deadline_ns || (stopped_ns && now_ns >= stopped_ns + line->grace_ns);
}

void lifeline_note_frame(lifeline *self, int width, int height)
{
    monitor_lock(&self->guard);
    lifeline_report *report = &self->report;
    report->frame_ns = clock_now_ns();
    if (report->state != LIFELINE_LIVE) {
        report->connections++;
        self->live_since_ns = report->frame_ns;
    }
    report->state = LIFELINE_LIVE;
    report->size[0] = width;
    report->size[1] = height;
    report->frames++;
    if (!self->announced && !self->stopped_ns &&
        (!self->fitful || report->frame_ns - self->live_since_ns >= steady_ns)) {
        log_say(&self->log, LOG_INFO, "%s: %s %s, %d by %d", self->name, self->job.doing, self->job.address->shown,
                width, height);
        self->announced = true;
    }
    monitor_unlock(&self->guard);
}

void lifeline_remark(lifeline *self, const char *remark)
{
    monitor_lock(&self->guard);
    if (!self->remarked && !self->stopped_ns)
        log_say(&self->log, LOG_WARNING, "%s: %s", self->name, remark);
    self->remarked = true;
    monitor_unlock(&self->guard);
}

/* Returns whether to try again without delay. */
static bool note_failure(lifeline *self, const scrim_status *cause)
{
    monitor_lock(&self->guard);
    bool was_live = self->report.state == LIFELINE_LIVE, was_fitful = self->fitful;
    if (was_live)
        self->fitful = clock_now_ns() - self->live_since_ns < steady_ns;
    if ((self->announced || !self->warned) && !self->stopped_ns)
        log_say(&self->log, LOG_WARNING, "%s: %s %s: %s; Scrim keeps trying", self->name, self->job.failing,
                self->job.address->shown, cause->message);
    self->warned = true;
    self->announced = false;
    self->report.state = LIFELINE_FAILED;
    self->report.cause = *cause;
    bool eager = was_live && !(was_fitful && self->fitful);
    monitor_unlock(&self->guard);
    return eager || self->job.address->listens;
}

static void work(void *context)
{
    lifeline *self = context;
    for (int64_t retry_ns = 0; !lifeline_is_stopped(self);) {
        scrim_status cause = {0};
        self->grace_ns = 0;
        self->job.attempt(self->job.owner, &cause);
        retry_ns = note_failure(self, &cause) ? first_retry_ns : CLAMP(2 * retry_ns, first_retry_ns, longest_retry_ns);
        for (int64_t until_ns = clock_now_ns() + retry_ns; !lifeline_is_stopped(self) && clock_now_ns() < until_ns;)
            bell_wait_until(&self->wake, until_ns);
    }
    monitor_lock(&self->guard);
    self->ended = true;
    monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
    shared_release(self->job.owner);
}

void lifeline_start(lifeline *self, const lifeline_job *job, const char *name, logger log)
{
    self->job = *job;
    self->name = text_copy(name);
    self->log = log;
    bell_init(&self->wake);
    monitor_init(&self->guard);
    shared_retain(job->owner);
    self->worker = thread_start(job->thread_name, job->priority, work, self);
}

void lifeline_finish(lifeline *self)
{
    bell_finish(&self->wake);
    monitor_finish(&self->guard);
    free(self->name);
}

lifeline_report lifeline_read(lifeline *self)
{
    monitor_lock(&self->guard);
    lifeline_report report = self->report;
    monitor_unlock(&self->guard);
    report.skipped = self->skipped;
    return report;
}

void lifeline_stop(lifeline *self)
{
    monitor_lock(&self->guard);
    self->stopped_ns = clock_now_ns();
    monitor_unlock(&self->guard);
    bell_ring(&self->wake);
}

void lifeline_await_end(lifeline *self, int64_t deadline_ns)
{
    monitor_lock(&self->guard);
    while (!self->ended && monitor_wait_until(&self->guard, deadline_ns))
        continue;
    bool ended = self->ended;
    monitor_unlock(&self->guard);
    (ended ? thread_join : thread_abandon)(self->worker);
}
