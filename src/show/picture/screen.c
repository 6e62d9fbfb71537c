/* A screen's picture: its timelines, their dissolves, and panic. */
#include "picture/views.h"

#include <string.h>

#include "picture/layer_draw.h"

static const float black[4] = {0, 0, 0, 1};

/* The passes of one view, as they are added. Draws gather in an open pass until something needs its result. */
typedef struct painter {
    composition *self;
    const scrim_world *run;
    const scene *now;
    scrim_entity view;
    int size[2];
    bool visible;
    uint32_t pass_count;
    plan_pass open;
} painter;

static uint32_t add_pass(painter *work, pass_kind kind)
{
    return plan_add_pass(&work->self->plan, kind, plan_key(work->view.bits, work->pass_count++), work->size);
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
}

static void open_on_pass(painter *work, uint32_t pass)
{
    open_on_color(work, (float[4]){0});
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
    if (open_draw_count(work) == 1 && ARRAY_LAST(plan->draws).source == SOURCE_PASS) {
        const plan_pass *copied = &plan->passes.items[ARRAY_LAST(plan->draws).index];
        if (copied->width == work->size[0] && copied->height == work->size[1])
            return plan->draws.items[--plan->draws.count].index;
    }
    uint32_t pass = add_pass(work, PASS_COMPOSITE);
    plan_pass *added = &plan->passes.items[pass];
    memcpy(added->background, work->open.background, sizeof added->background);
    added->first_draw = work->open.first_draw;
    added->draw_count = (uint32_t)open_draw_count(work);
    return pass;
}

static void draw_picture(const painter *work, const scene_picture *shown)
{
    for (size_t i = 0; i < shown->layer_count; i++) {
        const scene_layer *each = &work->now->layers.items[shown->first_layer + i];
        const route *routed = GET(work->run, each->entity, route);
        if (!routed || !(routed->to.bits || work->visible))
            continue;
        scrim_entity to = routed->to.bits ? routed->to : work->view;
        canvas_view canvas;
        if (canvas_view_of(work->self, work->run, to, work->view, work->size, &canvas))
            layer_add_draw(work->self, work->run, work->now->fps, each, &canvas);
    }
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

static uint32_t draw_timelines(painter *work, const float background[4], bool holding)
{
    open_on_color(work, background);
    const scene_picture *pictures = work->now->pictures.items;
    for (size_t first = 0, after; first < work->now->pictures.count; first = after) {
        after = first + 1;
        while (after < work->now->pictures.count && pictures[after].timeline.bits == pictures[first].timeline.bits)
            after++;
        if (pictures[first].holding != holding)
            continue;
        if (after - first == 1)
            draw_picture(work, &pictures[first]);
        else
            draw_dissolve(work, &pictures[first], after - first);
    }
    return close_pass(work);
}

uint32_t compose_screen(composition *self, const scrim_world *run, const scene *now, scrim_entity view,
                        const int size[2])
{
    screen shown = {0};
    LIVE_READ(run, view, screen, live_key_time(run, view), &shown);
    painter work = {self, run, now, view, {size[0], size[1]}, shown.visible};
    if (now->panic >= 1)
        return draw_timelines(&work, black, true);
    uint32_t show = draw_timelines(&work, shown.background, false);
    return now->panic > 0 ? add_mix(&work, show, draw_timelines(&work, black, true), now->panic) : show;
}
