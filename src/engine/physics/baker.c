#include "physics/workers.h"

#include "base/shared.h"
#include "base/thread.h"
#include "ecs/names.h"
#include "edit/baking.h"
#include "edit/operations.h"

struct baker {
    engine *running;
    logger log;

    monitor turn; /* of those who start and cancel, who may wait for the thread */
    thread *working;

    monitor guard;
    baker_report report;
    bool cancelled;
};

typedef struct bake_job {
    baker *owner;
    char *author;
    baking_desc desc;
    baking *baked;
    scrim_entity made;
    scrim_status status;
} bake_job;

baker *baker_create(engine *running, logger log)
{
    baker *self = NEW(baker);
    *self = (baker){running, log};
    monitor_init(&self->turn);
    monitor_init(&self->guard);
    return self;
}

void baker_destroy(baker *self)
{
    monitor_finish(&self->turn);
    monitor_finish(&self->guard);
    free(self);
}

baker_report baker_report_of(baker *self)
{
    monitor_lock(&self->guard);
    const baker_report report = self->report;
    monitor_unlock(&self->guard);
    return report;
}

static bool note_progress(void *context, int64_t frames_done)
{
    baker *self = context;
    monitor_lock(&self->guard);
    self->report.frames_done = frames_done;
    const bool goes_on = !self->cancelled;
    monitor_unlock(&self->guard);
    return goes_on;
}

static void add_layer(project *edited, void *context)
{
    bake_job *job = context;
    const scrim_world *world = doc_world(project_document(edited));
    problems warnings = {0};
    json_t *arguments = baking_arguments(job->baked, world);
    json_t *reply =
        operation_apply(edited, "bake", arguments, &(patch){.author = job->author}, &warnings, &job->status);
    if (reply)
        job->made = ecs_name_find(world, json_string_value(json_object_get(reply, "id")));
    problems_log(&warnings, &job->owner->log);
    problems_finish(&warnings);
    json_decref(reply);
    json_decref(arguments);
}

static void work(void *context)
{
    bake_job *job = context;
    baker *self = job->owner;
    job->baked = baking_run(&job->desc, &job->status);
    if (job->baked && note_progress(self, job->desc.end - job->desc.start))
        engine_edit(self->running, add_layer, job);
    monitor_lock(&self->guard);
    self->report.made = job->made;
    self->report.failure = job->status;
    const baker_state state = self->report.state = job->made.bits    ? BAKER_DONE
                                                   : self->cancelled ? BAKER_CANCELLED
                                                                     : BAKER_FAILED;
    monitor_unlock(&self->guard);
    if (state == BAKER_FAILED)
        log_say(&self->log, LOG_WARNING, "the bake has failed: %s", job->status.message);
    baking_destroy(job->baked);
    shared_release(job->desc.snapshot);
    free(job->author);
    free(job);
}

bool baker_start(baker *self, int64_t start, int64_t end, const char *author, scrim_status *status)
{
    monitor_lock(&self->turn);
    const bool is_free = baker_report_of(self).state != BAKER_BAKING;
    if (is_free) {
        thread_join(self->working);
        bake_job *job = NEW(bake_job);
        *job = (bake_job){self, author ? text_copy(author) : NULL,
                          .desc = {engine_snapshot(self->running), engine_show_folder(self->running), start, end,
                                   note_progress, self}};
        monitor_lock(&self->guard);
        self->report = (baker_report){BAKER_BAKING, start, end};
        self->cancelled = false;
        monitor_unlock(&self->guard);
        self->working = thread_start("scrim-bake", THREAD_BACKGROUND, work, job);
    }
    monitor_unlock(&self->turn);
    return is_free || status_fail(status, "a bake is under way; wait for it, or cancel it");
}

void baker_cancel(baker *self)
{
    monitor_lock(&self->turn);
    thread_close(self->working, &self->guard, &self->cancelled);
    self->working = NULL;
    monitor_unlock(&self->turn);
}
