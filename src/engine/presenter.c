#include "engine/presenter.h"

#include "media/frame_cache.h"
#include "media/lettering_cache.h"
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
};

presenter *presenter_create(const scrim_world *snapshot, const presenter_desc *desc)
{
    presenter *self = NEW(presenter);
    self->run = show_run_create(snapshot);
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

void presenter_destroy(presenter *self)
{
    if (!self)
        return;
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
        for (size_t i = 0; i < count; i++)
            compose_shown(&self->composed, world, now, views[i].view);
        compose_texts_ahead(&self->composed, world, now);
        lettering_cache_expect(self->texts, self->composed.texts.needs.items, self->composed.texts.needs.count);
        result = fill_textures(self, deadline_ns, status);
    } while (composition_start_over(&self->composed));
    result = fill_texts(self, deadline_ns, result, status);
    if (!renderer_draw_by(self->back_end, &self->composed.plan, deadline_ns))
        result = DRAW_STALE;
    for (size_t i = 0; i < count; i++) {
        const uint32_t pass = compose_shown(&self->composed, world, now, views[i].view);
        views[i].shown = (views[i].in_place ? renderer_result_in_place : renderer_result)(self->back_end, pass);
    }
    return result;
}
