#include "show/run.h"

#include <assert.h>

#include "base/shared.h"
#include "generators/generated.h"
#include "live/overrides.h"
#include "live/scene_build.h"
#include "live/tick_values.h"
#include "show/pushed.h"
#include "show/receipt.h"
#include "show/schedule.h"

typedef struct panic_state {
    bool on;
    float amount;
    scrim_entity holding; /* the timeline that it has taken over, until it has faded away again */
} panic_state;

struct show_run {
    scrim_world *world;
    scrim_query *timelines, *screens, *projectors, *overridden, *generating, *images;
    int64_t tick_number;
    bool disarmed, live;
    panic_state panic;
    int64_t week_seconds, due_ns;
    message_list heard, sent;
    ARRAY(show_input) deferred; /* what systems have asked of the transports */
    scene scene;
};

void show_input_finish(show_input *input)
{
    if (input->kind == INPUT_SET && input->place.type == SCRIM_TEXT)
        shared_release(input->value.text);
    shared_release(input->heard);
    *input = (show_input){0};
}

show_run *show_run_create(const scrim_world *snapshot)
{
    show_run *self = NEW(show_run);
    self->week_seconds = -1;
    self->world = ecs_run_world_create(snapshot);
    self->timelines = scrim_query_create(self->world, (scrim_term[]){{"timeline"}, {0}}, NULL);
    self->screens = scrim_query_create(self->world, (scrim_term[]){{"screen"}, {0}}, NULL);
    self->projectors = scrim_query_create(self->world, (scrim_term[]){{"projector"}, {0}}, NULL);
    self->overridden = scrim_query_create(self->world, (scrim_term[]){{"scrim.overrides"}, {0}}, NULL);
    self->generating = scrim_query_create(self->world, (scrim_term[]){{"scrim.generated"}, {0}}, NULL);
    self->images = scrim_query_create(self->world, (scrim_term[]){{image_pushed_desc.name}, {0}}, NULL);
    scene_list_timelines(&self->scene, self->world, self->timelines);
    scene_list_stage(&self->scene, self->world, self->screens, self->projectors);
    return self;
}

static void release_sent(show_run *self)
{
    ARRAY_EACH (each, self->sent)
        shared_release(*each);
    self->sent.count = 0;
}

void show_run_destroy(show_run *self)
{
    if (!self)
        return;
    release_sent(self);
    ARRAY_FREE(self->sent);
    ARRAY_FREE(self->heard);
    ARRAY_FREE(self->deferred);
    scene_finish(&self->scene);
    scrim_query_destroy(self->timelines);
    scrim_query_destroy(self->screens);
    scrim_query_destroy(self->projectors);
    scrim_query_destroy(self->overridden);
    scrim_query_destroy(self->generating);
    scrim_query_destroy(self->images);
    scrim_world_destroy(self->world);
    free(self);
}

void show_run_go_live(show_run *self)
{
    self->live = true;
}

const scrim_world *show_run_rebase(show_run *self, const scrim_world *snapshot)
{
    const scrim_world *old = ecs_run_world_rebase(self->world, snapshot);
    if (ecs_type_revision(old) != ecs_type_revision(snapshot))
        overrides_follow_tables(self->world, self->overridden);
    self->scene.layers.count = self->scene.pictures.count = 0;
    scene_list_timelines(&self->scene, self->world, self->timelines);
    scene_list_stage(&self->scene, self->world, self->screens, self->projectors);
    return old;
}

static void command_holding(show_run *self, transport_verb verb)
{
    if (self->panic.holding.bits)
        transport_obey(self->world, &(transport_command){verb, self->panic.holding}, self->tick_number);
}

static void set_panic(show_run *self, bool on)
{
    self->panic.on = on;
    const panic *settings = GET(self->world, show_root(self->world), panic);
    if (!on || self->panic.holding.bits || !settings || settings->timeline.bits == show_root(self->world).bits)
        return;
    self->panic.holding = settings->timeline;
    command_holding(self, VERB_STOP);
    command_holding(self, VERB_PLAY);
}

static void advance_panic(show_run *self)
{
    const panic *settings = GET(self->world, show_root(self->world), panic);
    settings = settings ? settings : ecs_type_of(self->world, COMPONENT(panic))->defaults;
    float step = 1 / (float)MAX(show_ticks_in(self->world, settings->seconds), 1);
    float amount = self->panic.amount + (self->panic.on ? step : -step);
    self->panic.amount = amount > 1 - step / 2 ? 1 : amount < step / 2 ? 0 : amount;
    if (!self->panic.on && self->panic.amount == 0) {
        command_holding(self, VERB_STOP);
        self->panic.holding = (scrim_entity){0};
    }
}

static void restore_held(scrim_world *run, scrim_entity entity, int64_t ticks)
{
    const layer *placed = GET(run, entity, layer);
    const transport *state = placed ? GET(run, timeline_named(run, placed->timeline), transport) : NULL;
    if (state)
        transport_set_held(run, state, entity, ticks);
}

static void obey(show_run *self, const show_input *input)
{
    if (input->heard && input->heard->receipt)
        input->heard->receipt->disarmed = input->outside && self->disarmed;
    if (input->outside && self->disarmed)
        return;
    switch (input->kind) {
    case INPUT_TRANSPORT:
        if (transport_command_timeline(self->world, &input->command).bits != self->panic.holding.bits)
            transport_obey(self->world, &input->command, self->tick_number);
        break;
    case INPUT_SET:
        override_set(self->world, input->entity, &input->place, input->value, input->ticks);
        break;
    case INPUT_RELEASE:
        override_release(self->world, input->entity, &input->place);
        break;
    case INPUT_RELEASE_ALL:
        overrides_release_all(self->world, self->overridden);
        break;
    case INPUT_PANIC:
        set_panic(self, input->on);
        self->panic.amount = input->at_once ? (float)input->on : self->panic.amount;
        break;
    case INPUT_ARM:
        self->disarmed = !input->on;
        break;
    case INPUT_HELD:
        restore_held(self->world, input->entity, input->ticks);
        break;
    case INPUT_CONTROL:
        generator_control(self->world, input->entity, input->control, input->value.real);
        break;
    case INPUT_BUTTON:
        generators_control_all(self->world, self->generating, input->button, input->on);
        break;
    case INPUT_MESSAGE:
        ARRAY_PUSH(self->heard, input->heard);
        break;
    case INPUT_TIME:
        self->due_ns = input->ticks;
        break;
    case INPUT_CLOCK:
        self->week_seconds = input->ticks;
        break;
    }
}

void tick_do(const tick *now, const show_input *input)
{
    assert(input->kind != INPUT_MESSAGE);
    if (input->kind == INPUT_TRANSPORT)
        ARRAY_PUSH(now->run->deferred, *input);
    else
        obey(now->run, input);
}

void show_run_tick(show_run *self, const show_input *inputs, size_t count)
{
    release_sent(self);
    self->heard.count = 0;
    ARRAY_EACH (line, self->scene.timelines)
        transport_begin(self->world, *line);
    ARRAY_EACH (each, self->deferred)
        obey(self, each);
    self->deferred.count = 0;
    ARRAY_EACH (line, self->scene.timelines)
        transport_note_steered(self->world, *line);
    for (size_t i = 0; i < count; i++)
        obey(self, &inputs[i]);
    advance_panic(self);
    ARRAY_EACH (line, self->scene.timelines)
        transport_advance(self->world, *line);

    tick now = {.public = {.number = self->tick_number,
                           .seconds = 1 / rational_to_double(self->scene.fps),
                           .read_live = tick_read_live,
                           .set_live = tick_set_live},
                .run = self,
                .heard = &self->heard,
                .sent = &self->sent,
                .week_seconds = self->week_seconds,
                .due_ns = self->due_ns};
    ecs_systems_run(self->world, &now.public);
    for (size_t i = 0; i < count; i++)
        if (inputs[i].heard)
            receipt_settle(inputs[i].heard, self);

    overrides_advance(self->overridden);
    scene_build(&self->scene, self->world, self->panic.holding, self->panic.amount);
    generators_advance(self->world, &self->scene, self->generating, self->tick_number, self->live);
    images_advance(self->images);
    self->tick_number++;
}

scrim_world *show_run_world(const show_run *self)
{
    return self->world;
}

const scene *show_run_scene(const show_run *self)
{
    return &self->scene;
}

const message_list *show_run_sent(const show_run *self)
{
    return &self->sent;
}

bool show_run_is_armed(const show_run *self)
{
    return !self->disarmed;
}

bool show_run_is_panicking(const show_run *self)
{
    return self->panic.on;
}

int64_t show_run_tick_count(const show_run *self)
{
    return self->tick_number;
}
