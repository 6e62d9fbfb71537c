/* A screen's picture: its timelines, their dissolves, and panic. */
#include "picture/views.h"

#include <math.h>
#include <string.h>

#include "color/steps.h"
#include "picture/layer_draw.h"
#include "projection/thrown.h"

static const float black[4] = {0, 0, 0, 1};

/* The passes of one view, as they are added. Draws gather in an open pass until something needs its result. */
typedef struct painter {
    composition *self;
    const scrim_world *run;
    const scene *now;
    scrim_entity view;
    int size[2];
    bool visible;
    uint64_t key;
    uint32_t pass_count;
    plan_pass open;
    bool on_pass; /* its first draw is a copy of the whole of another */
} painter;

static uint32_t add_pass(painter *work, pass_kind kind)
{
    return plan_add_pass(&work->self->plan, kind, plan_key(work->key, work->pass_count++), work->size);
}

static uint32_t add_mix(painter *work, uint32_t from, uint32_t to, float amount)
{
    uint32_t pass = add_pass(work, PASS_MIX);
    plan_add_input(&work->self->plan, SOURCE_PASS, from);
    plan_add_input(&work->self->plan, SOURCE_PASS, to);
    plan_add_details(&work->self->plan, &amount, sizeof amount);
    return pass;
}

static void open_on_color(painter *work, const float background[4])
{
    work->open = (plan_pass){.first_draw = (uint32_t)work->self->plan.draws.count};
    memcpy(work->open.background, background, sizeof work->open.background);
    work->on_pass = false;
}

static void open_on_pass(painter *work, uint32_t pass)
{
    open_on_color(work, (float[4]){0});
    work->on_pass = true;
    ARRAY_PUSH(work->self->plan.draws, (plan_draw){.source = SOURCE_PASS,
                                                   .index = pass,
                                                   .to_source = {.xx = 1.0 / work->size[0], .yy = 1.0 / work->size[1]},
                                                   .crop = {0, 0, 1, 1},
                                                   .opacity = 1});
}

static size_t open_draw_count(const painter *work)
{
    return work->self->plan.draws.count - work->open.first_draw;
}

static uint32_t close_pass(painter *work)
{
    frame_plan *plan = &work->self->plan;
    if (work->on_pass && open_draw_count(work) == 1)
        return plan->draws.items[--plan->draws.count].index;
    uint32_t pass = add_pass(work, PASS_COMPOSITE);
    plan_pass *added = &plan->passes.items[pass];
    memcpy(added->background, work->open.background, sizeof added->background);
    added->first_draw = work->open.first_draw;
    added->draw_count = (uint32_t)open_draw_count(work);
    return pass;
}

static void place_picture_layers(const painter *work, const scene_picture *shown, cover_list *covers)
{
    for (size_t i = shown->layer_count; i-- > 0;) {
        const scene_layer *each = &work->now->layers.items[shown->first_layer + i];
        const route *routed = GET(work->run, each->entity, route);
        if (!routed || !(routed->to.bits || work->visible))
            continue;
        scrim_entity to = routed->to.bits ? routed->to : work->view;
        canvas_view canvas;
        if (!thrown_place(work->self, work->run, work->now, each, to, work->view, work->size) &&
            canvas_view_of(work->self, work->run, to, work->view, work->size, &canvas))
            layer_place(work->self, work->run, work->now->fps, each, &canvas, covers);
    }
}

/* Places a timeline's layers. Returns false if they hide all that lies below, in each of its pictures. */
static bool place_timeline(const painter *work, const scene_picture *pictures, size_t count, cover_list *covers)
{
    const size_t above = covers->count;
    bool open = false;
    /* The old picture is placed first, so that it is the one to keep the buffers that a layer had. */
    for (size_t i = 0; i < count; i++) {
        place_picture_layers(work, &pictures[i], covers);
        open |= !covers_hide_area(covers, (int[]){0, 0, work->size[0], work->size[1]});
        covers->count = count > 1 ? above : covers->count;
    }
    return open;
}

static bool is_in(const painter *work, const placed_layer *placed, const scene_picture *first,
                  const scene_picture *last)
{
    const size_t index = (size_t)(placed->shown - work->now->layers.items);
    return index >= first->first_layer && index < last->first_layer + last->layer_count;
}

static void draw_picture(const painter *work, const scene_picture *shown)
{
    const layer_work *layers = work->self->layers;
    for (size_t i = layers->placed.count; i-- > 0;)
        if (is_in(work, &layers->placed.items[i], shown, shown))
            layer_add_draws(work->self, work->run, &layers->placed.items[i]);
}

static bool shows_any(const painter *work, const scene_picture *pictures, size_t count)
{
    ARRAY_EACH (each, work->self->layers->placed)
        if (is_in(work, each, pictures, &pictures[count - 1]))
            return true;
    return false;
}

/* Each of a timeline's pictures is drawn over what lies below the timeline, and the results are mixed. */
static void draw_dissolve(painter *work, const scene_picture *pictures, size_t count)
{
    plan_pass bare = work->open;
    bool has_below = open_draw_count(work) > 0;
    uint32_t below = has_below ? close_pass(work) : 0, mixed = 0;
    for (size_t i = 0; i < count; i++) {
        if (has_below)
            open_on_pass(work, below);
        else
            open_on_color(work, bare.background);
        draw_picture(work, &pictures[i]);
        uint32_t drawn = close_pass(work);
        mixed = i ? add_mix(work, mixed, drawn, pictures[i].amount) : drawn;
    }
    open_on_pass(work, mixed);
}

/* Returns false if their layers hide the whole background. */
static bool place_timelines(const painter *work, bool holding)
{
    const scene_picture *pictures = work->now->pictures.items;
    cover_list covers;
    covers.count = 0;
    for (size_t after = work->now->pictures.count, first; after > 0; after = first) {
        first = after - 1;
        while (first > 0 && pictures[first - 1].timeline.bits == pictures[first].timeline.bits)
            first--;
        if (pictures[first].holding == holding && !place_timeline(work, &pictures[first], after - first, &covers))
            return false;
    }
    return true;
}

/* Whether all that is to be seen is an opaque pass, pixel for pixel, which then need not be copied. */
static bool shows_only_a_pass(const painter *work)
{
    const layer_work *layers = work->self->layers;
    const placed_layer *only = layers->placed.items;
    if (layers->placed.count != 1 || !only->hides || only->has_letter || only->draw.source != SOURCE_PASS)
        return false;
    const plan_pass *pass = &work->self->plan.passes.items[only->draw.index];
    const affine *map = &only->draw.to_source;
    const double astray = fabs(map->xx * pass->width - 1) + fabs(map->yy * pass->height - 1) + fabs(map->xy) +
                          fabs(map->yx) + fabs(map->x0) + fabs(map->y0);
    return pass->width == work->size[0] && pass->height == work->size[1] && astray < 1e-12;
}

static uint32_t draw_timelines(painter *work, const float background[4], bool holding)
{
    layer_work_of(work->self)->placed.count = 0;
    if (!place_timelines(work, holding) && shows_only_a_pass(work))
        return work->self->layers->placed.items[0].draw.index;
    open_on_color(work, background);
    const scene_picture *pictures = work->now->pictures.items;
    for (size_t first = 0, after; first < work->now->pictures.count; first = after) {
        after = first + 1;
        while (after < work->now->pictures.count && pictures[after].timeline.bits == pictures[first].timeline.bits)
            after++;
        if (!shows_any(work, &pictures[first], after - first))
            continue;
        if (after - first == 1)
            draw_picture(work, &pictures[first]);
        else
            draw_dissolve(work, &pictures[first], after - first);
    }
    return close_pass(work);
}

uint32_t compose_canvas(composition *self, const scrim_world *run, const scene *now, scrim_entity canvas,
                        const int size[2], uint64_t key, const float background[4])
{
    screen shown = {0};
    LIVE_READ(run, canvas, screen, live_key_time(run, canvas), &shown);
    painter work = {self, run, now, canvas, {size[0], size[1]}, shown.visible, key};
    if (now->panic >= 1)
        return draw_timelines(&work, black, true);
    uint32_t show = draw_timelines(&work, background, false);
    return now->panic > 0 ? add_mix(&work, show, draw_timelines(&work, black, true), now->panic) : show;
}

uint32_t compose_screen(composition *self, const scrim_world *run, const scene *now, scrim_entity view,
                        const int size[2])
{
    screen shown = {0};
    LIVE_READ(run, view, screen, live_key_time(run, view), &shown);
    color_for_blending(run, shown.background);
    return compose_canvas(self, run, now, view, size, view.bits, shown.background);
}
