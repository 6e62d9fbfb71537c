#include "engine/engine.h"

#include "base/shared.h"
#include "live/show_thread.h"
#include "preview/previewer.h"
#include "show/camera.h"

static const int64_t view_patience_ns = NS_PER_SECOND;

struct engine {
    show_thread show;

    /* Those who ask for cameras take turns. The show thread never takes this lock. */
    monitor viewing;
    previewer *viewer;
    stage_shot shot;
};

engine *engine_create(project *edited, const presenter_desc *desc)
{
    engine *self = NEW(engine);
    self->show.editor = edit_thread_create(edited, desc->log);
    const scrim_world *snapshot = engine_snapshot(self);
    presenter_desc live = *desc;
    live.live = true;
    self->show.drawing = presenter_create(snapshot, &live);
    shared_release(snapshot);
    inbox_init(&self->show.requests);
    monitor_init(&self->viewing);
    self->viewer = previewer_create(true, desc->log);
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
    show_thread_stop(&self->show);
    edit_thread_stop(self->show.editor);
}

void engine_destroy(engine *self)
{
    if (!self)
        return;
    engine_stop(self);
    inbox_finish(&self->show.requests);
    previewer_destroy(self->viewer);
    stage_shot_finish(&self->shot);
    monitor_finish(&self->viewing);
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
    edit_thread_run(self->show.editor, job, context);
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
    stage_moment *moment;
    const scrim_world *snapshot;
} stage_question;

static void ask_stage(const show_run *run, engine_counts counts, void *context)
{
    (void)counts;
    stage_question *answer = context;
    stage_recorder *recorder = stage_recorder_create(show_run_world(run));
    stage_recorder_take(recorder, answer->moment);
    stage_recorder_destroy(recorder);
    answer->snapshot = shared_retain(ecs_run_world_snapshot(show_run_world(run)));
}

const scrim_world *engine_stage(engine *self, stage_moment *moment)
{
    stage_question answer = {moment};
    engine_ask(self, ask_stage, &answer);
    return answer.snapshot;
}

static const picture *ask_view(engine *self, scrim_entity view, stage_shot *shot)
{
    request asked = {.view = view, .shot = shot, .give_up_ns = clock_now_ns() + view_patience_ns};
    if (view.bits)
        inbox_await(&self->show.requests, &asked);
    return asked.shown;
}

static const picture *view_camera(engine *self, scrim_entity view, const int size[2], scrim_status *status)
{
    const picture *shown = NULL;
    monitor_lock(&self->viewing);
    ask_view(self, view, &self->shot);
    if (self->shot.snapshot)
        shown = previewer_draw(self->viewer, &self->shot, view, size, status);
    else
        status_set(status, "the camera has just been deleted");
    stage_shot_clear(&self->shot);
    monitor_unlock(&self->viewing);
    return shown;
}

const picture *engine_view_sized(engine *self, scrim_entity view, const int size[2], scrim_status *status)
{
    const scrim_world *world = engine_snapshot(self);
    const bool is_camera = GET(world, view, camera);
    shared_release(world);
    if (is_camera)
        return view_camera(self, view, size, status);
    const picture *shown = ask_view(self, view, NULL);
    if (!shown)
        status_set(status, "there is no such view");
    return shown;
}

const picture *engine_view(engine *self, scrim_entity view)
{
    return engine_view_sized(self, view, NULL, NULL);
}
