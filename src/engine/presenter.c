#include "engine/presenter.h"

#include "base/shared.h"
#include "media/frame_cache.h"
#include "media/lettering_cache.h"
#include "preview/previewer.h"
#include "show/camera.h"
#include "show/compose.h"
#include "show/shaders.h"
#include "sound/listener.h"

struct presenter {
    show_run *run;
    frame_cache *frames;
    lettering_cache *texts;
    renderer *back_end;
    listener *ear; /* once a shader has listened */
    bool live;
    frame_needs needs;
    composition composed;

    stage_pictures staged;
    stage_recorder *recorder;
    previewer *viewer; /* unless it is live */
    stage_shot shot;
    ARRAY(const picture *) previews; /* of the last draw */
};

presenter *presenter_create(const scrim_world *snapshot, const presenter_desc *desc)
{
    presenter *self = NEW(presenter);
    self->run = show_run_create(snapshot);
    self->recorder = stage_recorder_create(show_run_world(self->run));
    self->viewer = desc->live ? NULL : previewer_create(false, desc->log);
    self->composed.inputs = desc->inputs;
    self->live = desc->live;
    if (desc->live)
        show_run_go_live(self->run);
    self->frames =
        frame_cache_create(&(frame_cache_desc){.threads = desc->threads, .live = desc->live, .log = desc->log});
    self->texts = lettering_cache_create(&(lettering_cache_desc){.log = desc->log});
    self->back_end = renderer_create(&(renderer_desc){.threads = desc->threads,
                                                      .priority = desc->live ? THREAD_URGENT : THREAD_NORMAL,
                                                      .backend = desc->backend,
                                                      .context = desc->context,
                                                      .log = desc->log});
    if (desc->live)
        renderer_rehearse(self->back_end);
    return self;
}

static void release_previews(presenter *self)
{
    ARRAY_EACH (each, self->previews)
        shared_release(*each);
    self->previews.count = 0;
}

void presenter_destroy(presenter *self)
{
    if (!self)
        return;
    release_previews(self);
    ARRAY_FREE(self->previews);
    stage_shot_finish(&self->shot);
    previewer_destroy(self->viewer);
    stage_recorder_destroy(self->recorder);
    stage_pictures_finish(&self->staged);
    composition_finish(&self->composed);
    renderer_destroy(self->back_end);
    frame_cache_destroy(self->frames);
    lettering_cache_destroy(self->texts);
    listener_destroy(self->ear);
    show_run_destroy(self->run);
    ARRAY_FREE(self->needs);
    free(self);
}

show_run *presenter_run(const presenter *self)
{
    return self->run;
}

const char *presenter_renderer_name(const presenter *self)
{
    return renderer_name(self->back_end);
}

static draw_result fill_textures(presenter *self, int64_t deadline_ns, scrim_status *status)
{
    draw_result result = DRAW_EXACT;
    ARRAY_EACH (order, self->composed.orders) {
        if (deadline_ns)
            frame_cache_wait(self->frames, order->source, order->frame, deadline_ns);
        const picture **texture = &self->composed.plan.textures.items[order->texture];
        frame_state state = frame_cache_get(self->frames, order->source, order->frame, texture);
        if (state == FRAME_LATE)
            result = DRAW_STALE;
        if (state == FRAME_FAILED && result == DRAW_EXACT) {
            status_set(status, "%s: frame %lld cannot be decoded", order->source->path, (long long)order->frame);
            result = DRAW_FAULTY;
        }
    }
    return result;
}

static draw_result fill_texts(presenter *self, int64_t deadline_ns, draw_result result, scrim_status *status)
{
    const lettering_orders *orders = &self->composed.texts;
    for (size_t i = 0; i < orders->draws.count; i++) {
        lettering_ink ink;
        frame_state state = lettering_cache_get(self->texts, &orders->needs.items[i], deadline_ns, &ink,
                                                result == DRAW_EXACT ? status : NULL);
        composition_give_ink(&self->composed, i, &ink);
        if (state == FRAME_LATE)
            result = DRAW_STALE;
        if (state == FRAME_FAILED && result == DRAW_EXACT)
            result = DRAW_FAULTY;
    }
    return result;
}

static void serve_shaders(presenter *self, const scrim_world *world)
{
    shader_needs needs = shader_needs_of(world);
    if (needs.gl && self->live) /* so that it has loaded before their cue */
        renderer_prepare_gl(self->back_end);
    if (needs.sound && !self->ear)
        self->ear = listener_create(self->live);
    self->composed.heard = self->ear ? listener_hear(self->ear, self->run) : NULL;
}

static void compose_views(presenter *self, const view_picture *views, size_t count)
{
    const scrim_world *world = show_run_world(self->run);
    bool has_camera = false;
    for (size_t i = 0; i < count; i++) {
        if (GET(world, views[i].view, camera))
            has_camera = true;
        else
            compose_shown(&self->composed, world, show_run_scene(self->run), views[i].view);
    }
    if (has_camera)
        compose_stage(&self->composed, world, show_run_scene(self->run), &self->staged);
}

void presenter_shoot(presenter *self, stage_shot *shot)
{
    shot->snapshot = shared_retain(ecs_run_world_snapshot(show_run_world(self->run)));
    stage_recorder_take(self->recorder, &shot->moment);
    ARRAY_EACH (each, self->staged.list) {
        const picture *shown = shared_retain(renderer_result(self->back_end, each->worn.pass));
        ARRAY_PUSH(shot->pictures.list, (stage_picture){each->owner, each->worn, shown});
    }
}

static const picture *draw_camera(presenter *self, scrim_entity view, scrim_status *status)
{
    presenter_shoot(self, &self->shot);
    ARRAY_PUSH(self->previews, previewer_draw(self->viewer, &self->shot, view, NULL, status));
    stage_shot_clear(&self->shot);
    return ARRAY_LAST(self->previews);
}

/* False if a camera's could not be drawn. */
static bool collect(presenter *self, view_picture *wanted, scrim_status *status)
{
    const scrim_world *world = show_run_world(self->run);
    if (GET(world, wanted->view, camera)) {
        wanted->shown = self->viewer ? draw_camera(self, wanted->view, status) : NULL;
        return wanted->shown || !self->viewer;
    }
    const uint32_t pass = compose_shown(&self->composed, world, show_run_scene(self->run), wanted->view);
    wanted->shown = (wanted->in_place ? renderer_result_in_place : renderer_result)(self->back_end, pass);
    return true;
}

draw_result presenter_draw(presenter *self, view_picture *views, size_t count, int64_t deadline_ns,
                           scrim_status *status)
{
    const scrim_world *world = show_run_world(self->run);
    const scene *now = show_run_scene(self->run);
    self->needs.count = 0;
    scene_list_needs(now, world, &self->needs);
    frame_cache_expect(self->frames, self->needs.items, self->needs.count);

    serve_shaders(self, world);
    composition_clear(&self->composed);
    draw_result result;
    do {
        compose_views(self, views, count);
        compose_texts_ahead(&self->composed, world, now);
        lettering_cache_expect(self->texts, self->composed.texts.needs.items, self->composed.texts.needs.count);
        result = fill_textures(self, deadline_ns, status);
    } while (composition_start_over(&self->composed));
    result = fill_texts(self, deadline_ns, result, status);
    if (!renderer_draw_by(self->back_end, &self->composed.plan, deadline_ns))
        result = DRAW_STALE;
    release_previews(self);
    for (size_t i = 0; i < count; i++)
        if (!collect(self, &views[i], status))
            result = DRAW_FAULTY;
    return result;
}
