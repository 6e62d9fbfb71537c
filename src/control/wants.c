#include "wants.h"

#include "base/shared.h"
#include "base/text.h"

void name_parts_add(name_parts *parts, const char *part)
{
    ARRAY_EACH (each, *parts)
        if (text_equal(*each, part))
            return;
    ARRAY_PUSH(*parts, part);
}

static void add_port(wants *self, protocol speaks, int port)
{
    ARRAY_EACH (each, self->ports)
        if (each->speaks == speaks && each->port == port)
            return;
    if (port)
        ARRAY_PUSH(self->ports, (port_wish){speaks, port});
}

static void add_artnet(wants *self, const void *port)
{
    add_port(self, PROTOCOL_ARTNET, *(const int32_t *)port);
}

static void add_sacn(wants *self, const void *port)
{
    add_port(self, PROTOCOL_SACN, *(const int32_t *)port);
}

static void add_udp(wants *self, const void *port)
{
    add_port(self, PROTOCOL_UDP, *(const int32_t *)port);
}

static void add_universe(wants *self, const void *universe)
{
    ARRAY_EACH (each, self->universes)
        if (*each == *(const int32_t *)universe)
            return;
    ARRAY_PUSH(self->universes, *(const int32_t *)universe);
}

static void add_every_midi_input(wants *self, const void *trigger)
{
    (void)trigger;
    name_parts_add(&self->midi_inputs, "");
}

static void add_midi_output(wants *self, const void *port)
{
    name_parts_add(&self->midi_outputs, *(const char *const *)port);
}

static void add_msc(wants *self, const void *component)
{
    ARRAY_PUSH(self->msc_devices, component);
    name_parts_add(&self->midi_inputs, ARRAY_LAST(self->msc_devices)->port);
}

/* Even one that is switched off, so that switching it on finds its input open. */
static void add_chase(wants *self, const void *component)
{
    const chase *settings = component;
    if (settings->source == CHASE_MTC) {
        name_parts_add(&self->midi_inputs, settings->port);
        return;
    }
    ARRAY_EACH (each, self->ltc_inputs)
        if (each->channel == settings->channel && text_equal(each->device, settings->port))
            return;
    ARRAY_PUSH(self->ltc_inputs, (ltc_wish){settings->port, settings->channel});
}

typedef struct wish_source {
    const char *component, *field; /* with no field, `add` is given the whole component */
    void (*add)(wants *self, const void *value);
} wish_source;

static void read_source(wants *self, const wish_source *source)
{
    scrim_component component = scrim_component_find(self->snapshot, source->component);
    if (!scrim_component_count(self->snapshot, component))
        return;
    const scrim_component_desc *desc = &ecs_type_of(self->snapshot, component)->desc;
    size_t offset = source->field ? ecs_field_find(desc->fields, desc->field_count, source->field)->offset : 0;
    scrim_query *all = ecs_query_reading(self->snapshot, (scrim_term[]){{source->component}, {0}}, NULL);
    for (scrim_run run; scrim_query_next(all, &run);)
        for (size_t i = 0; i < run.count; i++)
            source->add(self, (const char *)run.arrays[0] + i * run.bytes[0] + offset);
    scrim_query_destroy(all);
}

void wants_update(wants *self, const control_show *show)
{
    static const wish_source sources[] = {
        {"artnet", "port", add_artnet},
        {"sacn", "port", add_sacn},
        {"when.udp", "port", add_udp},
        {"dmx.field", "universe", add_universe},
        {"dmx.cue", "universe", add_universe},
        {"when.dmx", "universe", add_universe},
        {"when.midi", NULL, add_every_midi_input},
        {"do.midi", "port", add_midi_output},
        {"msc", NULL, add_msc},
        {"chase", NULL, add_chase},
    };
    const scrim_world *latest = show->snapshot(show->context);
    if (latest == self->snapshot) {
        shared_release(latest);
        return;
    }
    wants_finish(self);
    self->snapshot = latest;
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        read_source(self, &sources[i]);
}

void wants_finish(wants *self)
{
    shared_release(self->snapshot);
    ARRAY_FREE(self->ports);
    ARRAY_FREE(self->universes);
    ARRAY_FREE(self->midi_inputs);
    ARRAY_FREE(self->midi_outputs);
    ARRAY_FREE(self->ltc_inputs);
    ARRAY_FREE(self->msc_devices);
    self->snapshot = NULL;
}

void wants_review(const wants *self, const logger *log)
{
    bool has_receiver = false;
    ARRAY_EACH (each, self->ports)
        has_receiver |= each->speaks != PROTOCOL_UDP;
    if (self->universes.count && !has_receiver)
        log_say(log, LOG_WARNING, "the show uses DMX levels, but none can arrive: it has no artnet or sacn component");
}
