#include "engine/engine.h"

#include "base/shared.h"
#include "live/show_thread.h"
#include "physics/workers.h"
#include "preview/watch.h"
#include "show/camera.h"

/* Those who want a single picture take turns with a watch. */
typedef struct glance {
    monitor turn;
    view_watch *watch;
} glance;

struct engine {
    show_thread show;
    const char *folder;
    simulator *simulating;
    baker *baking;
    gallery watches;
    glance glances[2]; /* cameras have the second, as they may be slow */
};

engine *engine_create(project *edited, const presenter_desc *desc)
{
    engine *self = NEW(engine);
    self->show.editor = edit_thread_create(edited, desc->log);
    const scrim_world *snapshot = engine_snapshot(self);
    presenter_desc live = *desc;
    live.live = true;
    live.show_folder = self->folder = doc_folder(project_document(edited));
    self->show.drawing = presenter_create(snapshot, &live);
    shared_release(snapshot);
    inbox_init(&self->show.requests);
    self->simulating = simulator_create(self, desc->log);
    self->baking = baker_create(self, desc->log);
    gallery_init(&self->watches, &self->show.requests, self->simulating, desc);
    for (size_t i = 0; i < COUNT_OF(self->glances); i++) {
        monitor_init(&self->glances[i].turn);
        self->glances[i].watch = view_watch_create(self);
    }
    return self;
}

void engine_listen(engine *self, engine_listener listener)
{
    ARRAY_PUSH(self->show.listeners, listener);
}

void engine_set_clock(engine *self, engine_clock clock)
{
    self->show.clock = clock;
}

const char *engine_show_folder(const engine *self)
{
    return self->folder;
}

const char *engine_renderer_name(const engine *self)
{
    return presenter_renderer_name(self->show.drawing);
}

void engine_start(engine *self)
{
    edit_thread_start(self->show.editor);
    show_thread_start(&self->show);
}

void engine_stop(engine *self)
{
    baker_cancel(self->baking);
    simulator_stop(self->simulating);
    show_thread_stop(&self->show);
    edit_thread_stop(self->show.editor);
}

void engine_destroy(engine *self)
{
    if (!self)
        return;
    engine_stop(self);
    inbox_finish(&self->show.requests);
    for (size_t i = 0; i < COUNT_OF(self->glances); i++) {
        view_watch_destroy(self->glances[i].watch);
        monitor_finish(&self->glances[i].turn);
    }
    gallery_finish(&self->watches);
    simulator_destroy(self->simulating);
    baker_destroy(self->baking);
    presenter_destroy(self->show.drawing);
    edit_thread_destroy(self->show.editor);
    ARRAY_FREE(self->show.listeners);
    free(self);
}

const scrim_world *engine_snapshot(engine *self)
{
    return edit_thread_latest(self->show.editor);
}

void engine_edit(engine *self, void (*job)(project *edited, void *context), void *context)
{
    edit_thread_run(self->show.editor, job, context, true);
}

void engine_read(engine *self, void (*job)(project *edited, void *context), void *context)
{
    edit_thread_run(self->show.editor, job, context, false);
}

bool engine_send(engine *self, show_input *inputs, size_t count, bool wait)
{
    if (!wait)
        return inbox_post(&self->show.requests, inputs, count);
    inbox_await(&self->show.requests, &(request){.inputs = inputs, .input_count = count});
    return true;
}

void engine_ask(engine *self, void (*question)(const show_run *run, engine_counts counts, void *context), void *context)
{
    inbox_await(&self->show.requests, &(request){.question = question, .context = context});
}

typedef struct stage_question {
    presenter *drawing;
    stage_moment *moment;
    const scrim_world *snapshot;
} stage_question;

static void ask_stage(const show_run *run, engine_counts counts, void *context)
{
    (void)run, (void)counts;
    stage_question *answer = context;
    answer->snapshot = presenter_record(answer->drawing, answer->moment);
}

const scrim_world *engine_stage(engine *self, stage_moment *moment)
{
    stage_question answer = {self->show.drawing, moment};
    engine_ask(self, ask_stage, &answer);
    simulator_show(self->simulating, answer.snapshot, moment);
    return answer.snapshot;
}

simulator *engine_simulator(engine *running)
{
    return running->simulating;
}

baker *engine_baker(engine *running)
{
    return running->baking;
}

view_watch *view_watch_create(engine *running)
{
    return gallery_add_watch(&running->watches);
}

static bool keep_picture(void *kept, const picture *shown, scrim_status *status)
{
    (void)status;
    *(const picture **)kept = shared_retain(shown);
    return true;
}

const picture *engine_view(engine *self, scrim_entity view, scrim_status *status)
{
    const picture *shown = NULL;
    const scrim_world *world = engine_snapshot(self);
    glance *shared = &self->glances[GET(world, view, camera) != NULL];
    shared_release(world);
    monitor_lock(&shared->turn);
    view_watch_next(shared->watch, &(watch_order){view, NULL, true, keep_picture, (void *)&shown}, status);
    monitor_unlock(&shared->turn);
    return shown;
}
