/* An output's picture. */
#include "picture/views.h"

#include "color/steps.h"
#include "picture/surfaces.h"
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
enum { PART_FILL, PART_BLACK, PART_WARP, PART_HOLD, PART_PANIC };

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
    return compose_for_output(work->self, work->run, work->now, source, work->view);
}

static uint64_t key_of(const output_work *work, int part)
{
    return plan_key(work->view.bits, (uint64_t)part);
}

static uint32_t add_pass(const output_work *work, pass_kind kind, int part)
{
    return plan_add_pass(&work->self->plan, kind, key_of(work, part), work->size);
}

static uint32_t add_black(const output_work *work)
{
    uint32_t pass = add_pass(work, PASS_COMPOSITE, PART_BLACK);
    work->self->plan.passes.items[pass].background[3] = 1;
    return pass;
}

/* Whether its source makes it black. With surfaces, which may have sources of their own, it needs none. */
static bool is_unlit(const output_work *work)
{
    const scrim_entity source = output_source(&work->settings);
    int size[2];
    return !source_is_lit(work->run, source) && (!work->self->surfaces.count || view_size(work->run, source, size));
}

static uint32_t compose_picture(const output_work *work)
{
    composition *self = work->self;
    const scrim_entity own = output_source(&work->settings);
    const warp_tone tone = {work->settings.brightness, work->settings.gamma, .keeps_alpha = !self->surfaces.count};
    ARRAY_EACH (each, self->surfaces) {
        const scrim_entity source = each->settings.screen.bits ? each->settings.screen : own;
        each->settings.visible &= source_is_lit(work->run, source);
        each->source = each->settings.visible ? compose_source(work, source) : 0;
    }
    if (!self->surfaces.count) {
        uint32_t filled = compose_stretch(self, compose_source(work, own), key_of(work, PART_FILL), work->size);
        if (tone.brightness == 1 && tone.gamma == 1)
            return filled;
        surfaces_list_whole(self, work->run, filled);
    }
    return surfaces_add_passes(self, key_of(work, PART_WARP), work->size, tone);
}

/* Every output has this pass, frozen or not, since it must already have the picture when the freeze comes. */
static uint32_t add_hold(const output_work *work, uint32_t live)
{
    uint32_t pass = add_pass(work, PASS_HOLD, PART_HOLD);
    plan_add_input(&work->self->plan, SOURCE_PASS, live);
    plan_add_details(&work->self->plan, &work->settings.freeze, sizeof work->settings.freeze);
    return pass;
}

/* It fades to black, and not to the live picture, which is part running show until the panic is complete. */
static uint32_t fade_for_panic(const output_work *work, uint32_t held)
{
    const uint32_t black = add_black(work), pass = add_pass(work, PASS_MIX, PART_PANIC);
    plan_add_input(&work->self->plan, SOURCE_PASS, held);
    plan_add_input(&work->self->plan, SOURCE_PASS, black);
    plan_add_details(&work->self->plan, &work->now->panic, sizeof work->now->panic);
    return pass;
}

uint32_t compose_output(composition *self, const scrim_world *run, const scene *now, scrim_entity view,
                        const int size[2])
{
    output_work work = {self, run, now, view, size};
    LIVE_READ(run, view, output, live_key_time(run, view), &work.settings);
    const bool off = !work.settings.enabled || work.settings.blackout;
    if (off && !work.settings.freeze)
        return add_black(&work);
    surfaces_list(self, run, view);
    const bool unlit = is_unlit(&work);
    const uint32_t live = unlit ? add_black(&work) : compose_picture(&work), held = add_hold(&work, live);
    if (off && !unlit)
        return add_black(&work);
    if (!work.settings.freeze || unlit || now->panic >= 1)
        return live;
    return now->panic > 0 ? fade_for_panic(&work, held) : held;
}
