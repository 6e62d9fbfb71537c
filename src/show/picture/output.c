/* An output's picture. */
#include "picture/views.h"

#include "show/projector.h"

/* The output that is being composed. */
typedef struct output_work {
    composition *self;
    const scrim_world *run;
    const scene *now;
    scrim_entity view;
    const int *size;
    output settings; /* as they are now */
} output_work;

/* The passes of an output's own. */
enum { PART_FILL, PART_BLACK };

/* Whether a source exists, and is neither hidden nor disabled. */
static bool source_is_lit(const scrim_world *run, scrim_entity source)
{
    screen shown = {0};
    projector lamp = {0};
    LIVE_READ(run, source, screen, live_key_time(run, source), &shown);
    LIVE_READ(run, source, projector, live_key_time(run, source), &lamp);
    return shown.visible || lamp.enabled;
}

/* The picture of a lit source as this output, or one of its surfaces, takes it. It may be asked for more than once. */
static uint32_t compose_source(const output_work *work, scrim_entity source)
{
    return compose_view(work->self, work->run, work->now, source);
}

static uint32_t add_pass(const output_work *work, pass_kind kind, int part)
{
    return plan_add_pass(&work->self->plan, kind, plan_key(work->view.bits, (uint64_t)part), work->size);
}

static uint32_t add_black(const output_work *work)
{
    uint32_t pass = add_pass(work, PASS_COMPOSITE, PART_BLACK);
    work->self->plan.passes.items[pass].background[3] = 1;
    return pass;
}

static uint32_t fill_with(const output_work *work, uint32_t source)
{
    frame_plan *plan = &work->self->plan;
    if (plan->passes.items[source].width == work->size[0] && plan->passes.items[source].height == work->size[1])
        return source;
    uint32_t pass = add_pass(work, PASS_COMPOSITE, PART_FILL);
    plan->passes.items[pass].draw_count = 1;
    ARRAY_PUSH(plan->draws, (plan_draw){.source = SOURCE_PASS,
                                        .index = source,
                                        .to_source = {.xx = 1.0 / work->size[0], .yy = 1.0 / work->size[1]},
                                        .crop = {0, 0, 1, 1},
                                        .opacity = 1});
    return pass;
}

uint32_t compose_output(composition *self, const scrim_world *run, const scene *now, scrim_entity view,
                        const int size[2])
{
    output_work work = {self, run, now, view, size};
    LIVE_READ(run, view, output, live_key_time(run, view), &work.settings);
    scrim_entity source = output_source(&work.settings);
    if (!work.settings.enabled || !source_is_lit(run, source))
        return add_black(&work);
    return fill_with(&work, compose_source(&work, source));
}
