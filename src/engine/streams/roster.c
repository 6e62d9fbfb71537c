#include "streams/roster.h"

#include "base/shared.h"
#include "base/text.h"
#include "base/thread.h"
#include "ecs/names.h"
#include "show/compose.h"
#include "show/schedule.h"

static const int64_t ending_patience_ns = 2 * NS_PER_SECOND;

static void finish(void *block)
{
    roster *self = block;
    ARRAY_EACH (each, self->streams)
        shared_release(each->sending);
    ARRAY_EACH (each, self->inputs)
        shared_release(each->receiving);
    shared_release(self->sound);
    ARRAY_FREE(self->streams);
    ARRAY_FREE(self->inputs);
}

static void list_stream(roster *self, const scrim_world *world, scrim_entity entity)
{
    const output_stream *given = GET(world, entity, output_stream);
    sender_desc desc = {.fps = show_fps(world),
                        .bitrate = given->bitrate,
                        .keyframe_seconds = given->keyframes,
                        .preset = given->preset,
                        .sound = given->sound};
    if (stream_is_wanted(world, entity, &desc.address) && view_size(world, entity, desc.size))
        ARRAY_PUSH(self->streams, (roster_stream){entity, shared_attach_text(self, ecs_name_of(world, entity)), desc});
}

static void list_input(roster *self, const scrim_world *world, scrim_entity entity)
{
    roster_input added = {entity, .timeout_ns = (int64_t)(GET(world, entity, live_input)->timeout * NS_PER_SECOND)};
    if (!input_is_wanted(world, entity, &added.desc.address, &added.desc.mode))
        return;
    added.id = shared_attach_text(self, ecs_name_of(world, entity));
    while (added.leader < self->inputs.count &&
           !text_equal(self->inputs.items[added.leader].desc.address.whole, added.desc.address.whole))
        added.leader++;
    ARRAY_PUSH(self->inputs, added);
}

static void list_wanted(roster *self, const scrim_world *world)
{
    entity_list found = {0};
    entities_with(world, "stream", &found);
    ARRAY_EACH (each, found)
        list_stream(self, world, *each);
    entities_with(world, "input", &found);
    ARRAY_EACH (each, found)
        list_input(self, world, *each);
    ARRAY_FREE(found);
}

static bool leads(const roster *self, const roster_input *each)
{
    return each == self->inputs.items + each->leader;
}

static bool take_over_stream(roster *self, const roster_stream *old)
{
    ARRAY_EACH (each, self->streams) {
        if (!each->sending && sender_desc_equal(&each->desc, &old->desc)) {
            each->sending = shared_retain(old->sending);
            return true;
        }
    }
    return false;
}

static bool take_over_input(roster *self, const roster_input *old)
{
    ARRAY_EACH (each, self->inputs) {
        if (leads(self, each) && receiver_desc_equal(&each->desc, &old->desc)) {
            each->receiving = shared_retain(old->receiving);
            return true;
        }
    }
    return false;
}

/* What goes must have ended before anything starts, which may want its port, its camera or its key. */
static void take_over(roster *self, const roster *old)
{
    ARRAY(lifeline *) going = {0};
    ARRAY_EACH (each, old->streams)
        if (!take_over_stream(self, each))
            ARRAY_PUSH(going, sender_lifeline(each->sending));
    ARRAY_EACH (each, old->inputs)
        if (leads(old, each) && !take_over_input(self, each))
            ARRAY_PUSH(going, receiver_lifeline(each->receiving));
    ARRAY_EACH (each, going)
        lifeline_stop(*each);
    int64_t deadline_ns = clock_now_ns() + ending_patience_ns;
    ARRAY_EACH (each, going)
        lifeline_await_end(*each, deadline_ns);
    ARRAY_FREE(going);
}

static void follow_sound(roster *self, programme *old, logger log)
{
    bool wanted = false;
    ARRAY_EACH (each, self->streams)
        wanted |= each->desc.sound == STREAM_SOUND_SHOW;
    if (wanted)
        self->sound = old ? shared_retain(old) : programme_start(log);
    else
        programme_stop(old);
}

static void start_new(roster *self, logger log)
{
    ARRAY_EACH (each, self->streams)
        if (!each->sending)
            each->sending = sender_start(&each->desc, programme_supply(self->sound), each->id, log);
    ARRAY_EACH (each, self->inputs)
        if (!each->receiving)
            each->receiving = leads(self, each) ? receiver_start(&each->desc, each->id, log)
                                                : shared_retain(self->inputs.items[each->leader].receiving);
}

const roster *roster_follow(const roster *old, const scrim_world *world, logger log)
{
    roster *self = shared_create(sizeof *self, finish);
    if (world)
        list_wanted(self, world);
    if (old)
        take_over(self, old);
    follow_sound(self, old ? old->sound : NULL, log);
    start_new(self, log);
    return self;
}
