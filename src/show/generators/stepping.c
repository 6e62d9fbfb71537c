/* Keeping each generator's state at its layer's time. */
#include <string.h>

#include "generators/generated.h"

/* A layer of the scene, and what its generator should do about it. */
typedef struct errand {
    generator_layer *self;
    const scrim_world *run;
    const scene_layer *shown;
    int64_t due;
    uint64_t epoch;
    bool fading; /* its picture is being dissolved away from */
    bool live;
} errand;

/* Keys are read as they would be had the show played there with no waiting, so that a seek gives the same state. Only
 * on a tick that was really held are they read as they stand. */
static scrim_generator_call call_for(const errand *work, const generator_take *take)
{
    key_time when = work->shown->keys;
    bool is_held = work->due != when.frame - when.waiting;
    if (!is_held || take->ticks < work->due)
        when = (key_time){MIN(take->ticks, when.frame), .protected = when.protected};
    scrim_generator_call call = generator_call_at(work->self, work->run, work->shown->entity, take->ticks, when);
    call.state = take->state;
    return call;
}

/* After a jump, the state that was showing may run on only in the picture that is fading away. */
static bool leads_there(const errand *work, const generator_take *take)
{
    if (take->due > work->due)
        return false;
    return take->epoch == work->epoch || (work->fading && work->due - take->due <= 1);
}

static generator_take *nearest_take(const errand *work)
{
    generator_take *nearest = NULL;
    ARRAY_EACH (take, work->self->takes)
        if (leads_there(work, take) && (!nearest || take->due > nearest->due))
            nearest = take;
    return nearest;
}

/* A copy of `from`, or for null, the beginning. */
static generator_take *add_take(const errand *work, const generator_take *from)
{
    generator_layer *self = work->self;
    generator_take added = {memory_zeroed(self->table.state_bytes), from ? from->ticks : 0, .epoch = work->epoch,
                            .history = ++self->history_count};
    if (from) {
        memcpy(added.state, from->state, self->table.state_bytes);
    } else if (self->table.start) {
        scrim_generator_call call = call_for(work, &added);
        self->table.start(&call);
    }
    ARRAY_PUSH(self->takes, added);
    return &ARRAY_LAST(self->takes);
}

/* Returns whether it took the step that hears the input. */
static bool step_take(const errand *work, generator_take *take)
{
    const generator_layer *self = work->self;
    if (!self->table.step)
        take->ticks = work->due;
    int64_t goal = work->live ? MIN(work->due, take->ticks + self->table.most_steps) : work->due;
    bool arrives = take->ticks < goal && goal == work->due;
    while (take->ticks < goal) {
        take->ticks++;
        scrim_generator_call call = call_for(work, take);
        if (take->ticks == work->due) {
            call.controls = self->controls;
            call.presses = self->presses;
        }
        self->table.step(&call);
    }
    return arrives;
}

generator_take *generator_take_at(const generator_layer *self, int64_t ticks)
{
    ARRAY_EACH (take, self->takes)
        if (take->wanted && take->due == ticks)
            return take;
    return NULL;
}

static void follow_layer(const errand *work)
{
    generator_take *take = generator_take_at(work->self, work->due);
    if (!take) {
        take = nearest_take(work);
        if (!take || take->wanted)
            take = add_take(work, take);
        take->due = work->due;
        take->wanted = true;
        work->self->heard |= step_take(work, take);
    }
    if (!work->fading)
        take->epoch = work->epoch;
}

static void begin_tick(generator_layer *self, int64_t tick_number)
{
    if (self->seen != tick_number)
        ARRAY_EACH (take, self->takes)
            take->wanted = false;
    self->seen = tick_number;
}

static void end_tick(generator_layer *self)
{
    for (size_t i = self->takes.count; i-- > 0;) {
        if (!self->takes.items[i].wanted) {
            free(self->takes.items[i].state);
            ARRAY_SWAP_REMOVE(self->takes, i);
        }
    }
    if (self->heard)
        memset(self->presses, 0, sizeof self->presses);
    self->heard = false;
}

static void follow_picture(scrim_world *run, const scene *now, size_t index, int64_t tick_number, bool live)
{
    const scene_picture *showing = &now->pictures.items[index];
    bool fading = index + 1 < now->pictures.count && showing[1].timeline.bits == showing->timeline.bits;
    uint64_t epoch = GET(run, showing->timeline, transport)->epoch;
    for (size_t i = 0; i < showing->layer_count; i++) {
        const scene_layer *shown = &now->layers.items[showing->first_layer + i];
        generator_layer *self = generator_layer_for(run, shown->entity);
        if (!self)
            continue;
        begin_tick(self, tick_number);
        if (self->table.state_bytes)
            follow_layer(&(errand){self, run, shown, generator_ticks(self, shown), epoch, fading, live});
    }
}

void generators_advance(scrim_world *run, const scene *now, scrim_query *kept, int64_t tick_number, bool live)
{
    if (scrim_component_count(run, COMPONENT(generator)))
        for (size_t i = 0; i < now->pictures.count; i++)
            follow_picture(run, now, i, tick_number, live);
    for (scrim_run each; scrim_query_next(kept, &each);) {
        const generated *own = each.arrays[0];
        for (size_t i = 0; i < each.count; i++) {
            if (own[i].layer->seen == tick_number)
                end_tick(own[i].layer);
            else
                scrim_remove(run, scrim_run_entity(&each, i), COMPONENT(generated));
        }
    }
}
