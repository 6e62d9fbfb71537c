#include "engine/presenter.h"

#include "base/shared.h"
#include "media/frame_cache.h"
#include "media/lettering_cache.h"
#include "preview/previewer.h"
#include "show/camera.h"
#include "show/compose.h"
#include "show/shaders.h"
#include "sound/listener.h"

/* How much of a composition is for the views that are drawn. The rest is for those that are set aside. */
typedef struct drawn_part {
    size_t passes, orders, texts;
} drawn_part;

struct presenter {
    show_run *run;
    frame_cache *frames;
    lettering_cache *texts;
    renderer *back_end;
    listener *ear; /* once a shader has listened */
    bool live;
    frame_needs needs;
    composition composed;
    drawn_part drawn;
    bool aside_is_stale;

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
    self->texts = lettering_cache_create(&(lettering_cache_desc){.log = desc->log, .show_folder = desc->show_folder});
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
        const bool aside = (size_t)(order - self->composed.orders.items) >= self->drawn.orders;
        if (deadline_ns)
            frame_cache_wait(self->frames, order->source, order->frame, deadline_ns);
        const picture **texture = &self->composed.plan.textures.items[order->texture];
        frame_state state = frame_cache_get(self->frames, order->source, order->frame, texture);
        if (state == FRAME_LATE && aside)
            self->aside_is_stale = true;
        else if (state == FRAME_LATE)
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
        if (state == FRAME_LATE && i >= self->drawn.texts)
            self->aside_is_stale = true;
        else if (state == FRAME_LATE)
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

bool presenter_aside_is_stale(const presenter *self)
{
    return self->aside_is_stale;
}

const scrim_world *presenter_record(presenter *self, stage_moment *moment)
{
    stage_recorder_take(self->recorder, moment);
    return shared_retain(ecs_run_world_snapshot(show_run_world(self->run)));
}

/* What is on the GPU is drawn again by whoever takes the shot, which spares the show reading it back. */
static const picture *result_in_memory(void *context, uint32_t pass)
{
    const presenter *self = context;
    return pass < self->drawn.passes ? renderer_result_in_memory(self->back_end, pass) : NULL;
}

static void shoot_picture(presenter *self, stage_picture wanted, stage_shot *shot)
{
    const excerpt_source whole = {&self->composed.plan, result_in_memory, self};
    if (wanted.worn.pass < self->drawn.passes)
        wanted.shown = shared_retain(renderer_result(self->back_end, wanted.worn.pass));
    else
        wanted.worn.pass = plan_excerpt_add(&shot->undrawn, &whole, wanted.worn.pass);
    ARRAY_PUSH(shot->pictures.list, wanted);
}

void presenter_shoot(presenter *self, scrim_entity view, stage_shot *shot)
{
    const scrim_world *world = show_run_world(self->run);
    if (GET(world, view, camera)) {
        shot->snapshot = presenter_record(self, &shot->moment);
        ARRAY_EACH (each, self->staged.list)
            shoot_picture(self, *each, shot);
        return;
    }
    shot->snapshot = shared_retain(ecs_run_world_snapshot(world));
    const uint32_t pass = compose_shown(&self->composed, world, show_run_scene(self->run), view);
    shoot_picture(self, (stage_picture){view, {pass}}, shot);
}

static const picture *draw_camera(presenter *self, scrim_entity view, scrim_status *status)
{
    presenter_shoot(self, view, &self->shot);
    ARRAY_PUSH(self->previews, previewer_draw(self->viewer, &self->shot, view, NULL, status));
    stage_shot_clear(&self->shot);
    return ARRAY_LAST(self->previews);
}

/* False if a camera's could not be drawn. */
static bool collect(presenter *self, view_picture *wanted, scrim_status *status)
{
    const scrim_world *world = show_run_world(self->run);
    if (GET(world, wanted->view, camera)) {
        wanted->shown = draw_camera(self, wanted->view, status);
        return wanted->shown;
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
    size_t drawn = 0;
    while (drawn < count && !views[drawn].aside)
        drawn++;
    const composition *composed = &self->composed;
    draw_result result;
    do {
        compose_views(self, views, drawn);
        self->drawn = (drawn_part){composed->plan.passes.count, composed->orders.count, composed->texts.draws.count};
        compose_views(self, views + drawn, count - drawn);
        self->aside_is_stale = false;
        compose_texts_ahead(&self->composed, world, now);
        lettering_cache_expect(self->texts, self->composed.texts.needs.items, self->composed.texts.needs.count);
        result = fill_textures(self, deadline_ns, status);
    } while (composition_start_over(&self->composed));
    result = fill_texts(self, deadline_ns, result, status);
    frame_plan head = composed->plan;
    head.passes.count = self->drawn.passes;
    if (!renderer_draw_by(self->back_end, &head, deadline_ns))
        result = DRAW_STALE;
    release_previews(self);
    for (size_t i = 0; i < drawn; i++)
        if (!collect(self, &views[i], status))
            result = DRAW_FAULTY;
    return result;
}
