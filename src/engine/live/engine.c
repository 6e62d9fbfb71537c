#include "engine/engine.h"

#include "base/shared.h"
#include "live/show_thread.h"

static const int64_t view_patience_ns = NS_PER_SECOND;

struct engine {
    show_thread show;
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

const picture *engine_view(engine *self, scrim_entity view)
{
    request asked = {.view = view, .give_up_ns = clock_now_ns() + view_patience_ns};
    if (view.bits)
        inbox_await(&self->show.requests, &asked);
    return asked.shown;
}

const picture *engine_view_sized(engine *self, scrim_entity view, const int size[2], scrim_status *status)
{
    (void)size;
    const picture *shown = engine_view(self, view);
    if (!shown)
        status_set(status, "there is no such view");
    return shown;
}
