/* The triggers that listen to messages from outside. */
#include "show/behaviours.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "behaviours/edge.h"
#include "behaviours/flow.h"
#include "behaviours/install.h"
#include "behaviours/wording.h"
#include "show/control.h"
#include "show/receipt.h"

const scrim_component_desc edge_desc = SCRIM_COMPONENT(edge, .name = "scrim.edge", .passing = true);

typedef bool listener(scrim_world *run, scrim_entity entity, const void *component, const message *heard);

/* The query's first term is the trigger. */
static void listen_for(message_kind kind, listener *fires, scrim_query *listening, const scrim_tick *now)
{
    ARRAY_EACH (heard, *((const tick *)now)->heard) {
        if ((*heard)->kind != kind)
            continue;
        EACH_MATCH (listening) {
            if (!fires(now->world, MATCHED_ENTITY, (const char *)run.arrays[0] + i * run.bytes[0], *heard))
                continue;
            behaviour_fire(now->world, MATCHED_ENTITY, (tether){0});
            receipt_note_trigger(*heard, MATCHED_ENTITY);
        }
    }
}

#define LISTENER(name, component, kind, function)                            \
    static void name##_listen(scrim_query *listening, const scrim_tick *now) \
    {                                                                        \
        listen_for(kind, function, listening, now);                          \
    }                                                                        \
    SYSTEM(name, name##_listen, {component}, SCRIM_FIRES)

/* ---- OSC ---- */

typedef struct when_osc {
    const message *prepared;
    const char *address;
    scrim_list arguments;
} when_osc;

static const scrim_field when_osc_fields[] = {
    SCRIM_FIELD(when_osc, address, .help = "Such as \"/door/1\". A part that is * matches any one part."),
    SCRIM_FIELD(when_osc, arguments, SCRIM_ITEMS(const char *, .meaning = SCRIM_JSON),
                .help = "What its first arguments must be, where null is anything. With none, a lone 0 is ignored."),
};

const scrim_component_desc when_osc_desc = SCRIM_COMPONENT(when_osc, .name = "when.osc", SCRIM_FIELDS(when_osc_fields),
                                                           TRIGGER, .help = "Fires on an OSC message.");

const void *when_osc_prepare(const void *component, const ecs_preparer *with)
{
    const when_osc *own = component;
    if (text_starts_with(own->address, "/scrim/"))
        return ecs_prepare_refuse(with, "address", "those that begin with /scrim/ are Scrim's own commands");
    return wording_osc((message){MESSAGE_OSC, own->address}, &own->arguments, NULL, true, with);
}

static bool address_matches(const char *wanted, const char *address)
{
    for (char before = 0; *wanted; before = *wanted++) {
        if (before == '/' && *wanted == '*' && (!wanted[1] || wanted[1] == '/'))
            address += strcspn(address, "/");
        else if (*wanted != *address++)
            return false;
    }
    return !*address;
}

bool behaviours_await_osc(const scrim_world *world, const char *address)
{
    bool awaited = false;
    scrim_query *all = ecs_query_reading(world, (scrim_term[]){{"when.osc"}, {0}}, NULL);
    EACH_MATCH (all)
        awaited |= address_matches(((const when_osc *)run.arrays[0])[i].address, address);
    scrim_query_destroy(all);
    return awaited;
}

static bool argument_matches(const message_argument *wanted, const message_argument *given)
{
    if (isnan(wanted->number))
        return true;
    if (wanted->text || given->text)
        return text_equal(wanted->text, given->text);
    /* A sender's 0.1 has been through a float. */
    return given->whole || fabs(given->number) > 1e38 ? wanted->number == given->number
                                                      : (float)wanted->number == (float)given->number;
}

static bool osc_fires(scrim_world *run, scrim_entity entity, const void *component, const message *heard)
{
    (void)run, (void)entity;
    const message *wanted = ((const when_osc *)component)->prepared;
    if (!wanted || heard->argument_count < wanted->argument_count || !address_matches(wanted->address, heard->address))
        return false;
    for (size_t i = 0; i < wanted->argument_count; i++)
        if (!argument_matches(&wanted->arguments[i], &heard->arguments[i]))
            return false;
    bool released = heard->argument_count == 1 && !heard->arguments->text && heard->arguments->number == 0;
    return wanted->argument_count || !released;
}

LISTENER(when_osc, "when.osc", MESSAGE_OSC, osc_fires);

/* ---- MIDI ---- */

typedef struct when_midi {
    int32_t channel; /* 0 is any */
    int32_t note, controller, program, threshold;
} when_midi;

static const scrim_field when_midi_fields[] = {
    SCRIM_FIELD(when_midi, channel, .optional = true, .min = 1, .max = 16, .help = "Left out, any."),
    MIDI_CHOICE_FIELDS(when_midi),
    SCRIM_FIELD(when_midi, threshold, .optional = true, .min = 1, .max = MIDI_MOST,
                .help = "The least velocity, or the value that a controller must rise to. Left out, 1 and 64."),
};

static const char *check_when_midi(const void *value, scrim_status *status)
{
    return midi_choice_check(MIDI_CHOICE((const when_midi *)value), status);
}

const scrim_component_desc when_midi_desc =
    SCRIM_COMPONENT(when_midi, .name = "when.midi", SCRIM_FIELDS(when_midi_fields), TRIGGER, .check = check_when_midi,
                    .help = "Fires on a MIDI note, controller or program change. With none given, on any note.");

static bool midi_fires(scrim_world *run, scrim_entity entity, const void *component, const message *heard)
{
    const when_midi *own = component;
    const uint8_t *bytes = heard->bytes;
    int number, kind = midi_choice_kind(MIDI_CHOICE(own), &number);
    if (heard->size < (kind == MIDI_PROGRAM ? 2 : 3) || (bytes[0] & 0xF0) != kind ||
        (own->channel && (bytes[0] & 15) + 1 != own->channel) || (number >= 0 && bytes[1] != number))
        return false;
    if (kind != MIDI_CONTROL)
        return kind == MIDI_PROGRAM || bytes[2] >= MAX(own->threshold, 1);
    int threshold = own->threshold ? own->threshold : 64;
    int32_t before = edge_swap(run, entity, EDGE_MIDI, bytes[0] << 8 | number, bytes[2]);
    /* A fader fires once on its way up. Some buttons send the top value for each press, and nothing between. */
    return bytes[2] >= threshold && (before < threshold || (before == MIDI_MOST && bytes[2] == MIDI_MOST));
}

LISTENER(when_midi, "when.midi", MESSAGE_MIDI, midi_fires);

/* ---- UDP ---- */

static const scrim_field when_udp_fields[] = {
    SCRIM_FIELD(when_udp, port, .optional = true, BEHAVIOUR_PORT, .help = "The UDP port to listen on."),
    SCRIM_FIELD(when_udp, text, .optional = true, .help = "With or without a line end. Left out, any datagram."),
};

const scrim_component_desc when_udp_desc = SCRIM_COMPONENT(when_udp, .name = "when.udp", SCRIM_FIELDS(when_udp_fields),
                                                           TRIGGER, .help = "Fires on a plain UDP message.");

static bool udp_fires(scrim_world *run, scrim_entity entity, const void *component, const message *heard)
{
    (void)run, (void)entity;
    const when_udp *own = component;
    if (own->port != heard->port || !own->text)
        return own->port == heard->port;
    size_t size = message_size_without_line_end(heard->bytes, heard->size);
    return size == message_size_without_line_end((const uint8_t *)own->text, strlen(own->text)) &&
           (!size || memcmp(heard->bytes, own->text, size) == 0);
}

LISTENER(when_udp, "when.udp", MESSAGE_UDP, udp_fires);

/* ---- DMX ---- */

static const scrim_field when_dmx_fields[] = {
    SCRIM_FIELD(when_dmx, universe, .initial = "1", .max = DMX_LAST_UNIVERSE, .help = "An Art-Net or sACN universe."),
    SCRIM_FIELD(when_dmx, channel, .initial = "1", .min = 1, .max = DMX_CHANNELS, .help = "The channel in it."),
    SCRIM_FIELD(when_dmx, threshold, .initial = "128", .min = 1, .max = 255, .help = "The lowest level that is on."),
    SCRIM_FIELD(when_dmx, on, .choices = SCRIM_NAMES("rising", "falling"),
                .help = "Which way the level must cross it."),
};

const scrim_component_desc when_dmx_desc =
    SCRIM_COMPONENT(when_dmx, .name = "when.dmx", SCRIM_FIELDS(when_dmx_fields), TRIGGER,
                    .help = "Fires when a DMX level crosses a threshold. The first level heard crosses nothing.");

static bool dmx_fires(scrim_world *run, scrim_entity entity, const void *component, const message *heard)
{
    const when_dmx *own = component;
    if (heard->universe != own->universe || heard->size < (size_t)own->channel)
        return false;
    int32_t level = heard->bytes[own->channel - 1];
    int32_t before = edge_swap(run, entity, EDGE_DMX, own->universe * DMX_CHANNELS + own->channel, level);
    bool on = level >= own->threshold;
    return before != EDGE_UNKNOWN && (before >= own->threshold) != on && on == (own->on == DMX_RISING);
}

static void listen_to_dmx(scrim_query *listening, const scrim_tick *now)
{
    /* What a desk did while the show was disarmed must not fire when it is armed again. */
    if (!show_run_is_armed(((const tick *)now)->run))
        EACH_MATCH (listening)
            edge_swap(now->world, MATCHED_ENTITY, EDGE_DMX, 0, 0);
    listen_for(MESSAGE_DMX, dmx_fires, listening, now);
}

SYSTEM(when_dmx, listen_to_dmx, {"when.dmx"}, SCRIM_FIRES);
