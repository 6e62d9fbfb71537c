/* The actions that send messages. Each is made when the show is read, so sending it only adds it to the tick's list. */
#include "behaviours/flow.h"

#include <string.h>

#include "base/shared.h"
#include "behaviours/install.h"
#include "behaviours/wording.h"

enum { LARGEST_DATAGRAM_BYTES = 65507 };

/* A shared block, which every component here begins with a pointer to. */
typedef struct parcel {
    const message *items[2]; /* either may be null */
} parcel;

static void parcel_finish(void *block)
{
    const parcel *self = block;
    for (size_t i = 0; i < COUNT_OF(self->items); i++)
        shared_release(self->items[i]);
}

/* Takes over the references. */
static const parcel *parcel_of(const message *first, const message *second)
{
    parcel *made = shared_create(sizeof *made, parcel_finish);
    *made = (parcel){{first, second}};
    return made;
}

static double send_parcel(const scrim_tick *now, scrim_entity entity, const void *component)
{
    (void)entity;
    const parcel *prepared = *(const parcel *const *)component;
    for (size_t i = 0; prepared && i < COUNT_OF(prepared->items); i++)
        if (prepared->items[i])
            ARRAY_PUSH(*((const tick *)now)->sent, shared_retain(prepared->items[i]));
    return 0;
}

static bool is_addressed(const char *host, int32_t port, const ecs_preparer *with)
{
    if (!*host || !port)
        ecs_prepare_warn(with, *host ? "port" : "host", "none is given, so nothing is sent");
    return *host && port;
}

#define DESTINATION_FIELDS(owner)                                                                       \
    SCRIM_FIELD(owner, host, .initial = "\"127.0.0.1\"", .help = "The receiver's name or IP address."), \
        SCRIM_FIELD(owner, port, .optional = true, BEHAVIOUR_PORT, .help = "Its UDP port.")

/* ---- OSC ---- */

typedef struct do_osc {
    const parcel *prepared;
    const char *host;
    int32_t port;
    const char *address;
    scrim_list arguments;
    const char *types;
} do_osc;

static const scrim_field do_osc_fields[] = {
    DESTINATION_FIELDS(do_osc),
    SCRIM_FIELD(do_osc, address, .help = "Such as \"/eos/cue/12/fire\"."),
    SCRIM_FIELD(do_osc, arguments, SCRIM_ITEMS(const char *, .meaning = SCRIM_JSON), .help = "Numbers and text."),
    SCRIM_FIELD(do_osc, types, .optional = true,
                .help = "A letter for each argument: i, f or s. Left out, a whole number is sent as an integer."),
};

const scrim_component_desc do_osc_desc = SCRIM_COMPONENT(do_osc, .name = "do.osc", SCRIM_FIELDS(do_osc_fields),
                                                         ACTION(send_parcel), .help = "Sends an OSC message.");

const void *do_osc_prepare(const void *component, const ecs_preparer *with)
{
    const do_osc *own = component;
    message like = {MESSAGE_OSC, own->address, .host = own->host, .port = own->port};
    const message *made = wording_osc(like, &own->arguments, own->types, false, with);
    if (is_addressed(own->host, own->port, with))
        return parcel_of(made, NULL);
    shared_release(made);
    return NULL;
}

/* ---- UDP ---- */

typedef struct do_udp {
    const parcel *prepared;
    const char *host;
    int32_t port;
    const char *text, *bytes;
} do_udp;

static const scrim_field do_udp_fields[] = {
    DESTINATION_FIELDS(do_udp),
    SCRIM_FIELD(do_udp, text, .help = "Sent as it is, so write any line end, such as \\r, in it."),
    SCRIM_FIELD(do_udp, bytes, .help = "Sent after the text: hex digits such as \"02 FF 03\"."),
};

const scrim_component_desc do_udp_desc = SCRIM_COMPONENT(do_udp, .name = "do.udp", SCRIM_FIELDS(do_udp_fields),
                                                         ACTION(send_parcel), .help = "Sends a UDP datagram.");

static const parcel *parcel_of_datagram(const do_udp *own, const byte_list *bytes, const ecs_preparer *with)
{
    if (bytes->count > LARGEST_DATAGRAM_BYTES)
        return ecs_prepare_refuse(with, "text", "a datagram holds at most %d bytes, not %zu", LARGEST_DATAGRAM_BYTES,
                                  bytes->count);
    if (!bytes->count)
        return ecs_prepare_warn(with, "text", "none is given, so nothing is sent");
    message like = {MESSAGE_UDP, .bytes = bytes->items, .size = bytes->count, .host = own->host, .port = own->port};
    return is_addressed(own->host, own->port, with) ? parcel_of(message_create(&like), NULL) : NULL;
}

const void *do_udp_prepare(const void *component, const ecs_preparer *with)
{
    const do_udp *own = component;
    byte_list bytes = {0};
    for (const char *at = own->text; *at; at++)
        ARRAY_PUSH(bytes, (uint8_t)*at);
    const parcel *made = wording_hex(own->bytes, &bytes, with) ? parcel_of_datagram(own, &bytes, with) : NULL;
    ARRAY_FREE(bytes);
    return made;
}

/* ---- MIDI ---- */

typedef struct do_midi {
    const parcel *prepared;
    const char *port;
    int32_t channel, note, controller, program, value;
    const char *bytes;
} do_midi;

static const scrim_field do_midi_fields[] = {
    SCRIM_FIELD(do_midi, port, .help = "A part of the name of a MIDI output."),
    SCRIM_FIELD(do_midi, channel, .initial = "1", .min = 1, .max = 16, .help = "The MIDI channel."),
    MIDI_CHOICE_FIELDS(do_midi),
    SCRIM_FIELD(do_midi, value, .initial = "127", .max = MIDI_MOST,
                .help = "The controller's value, or the note's velocity, where 0 ends the note."),
    SCRIM_FIELD(do_midi, bytes, .help = "Or any one message in hex, such as \"F0 7F 01 02 01 01 F7\"."),
};

static const char *check_do_midi(const void *value, scrim_status *status)
{
    return midi_choice_check(MIDI_CHOICE((const do_midi *)value), status);
}

const scrim_component_desc do_midi_desc =
    SCRIM_COMPONENT(do_midi, .name = "do.midi", SCRIM_FIELDS(do_midi_fields), ACTION(send_parcel),
                    .check = check_do_midi, .help = "Sends a MIDI message.");

static bool is_one_midi_message(const uint8_t *bytes, size_t size)
{
    static const uint8_t channel_sizes[] = {3, 3, 3, 3, 2, 2, 3};
    static const uint8_t system_sizes[] = {0, 2, 3, 2, 0, 0, 1, 0, 1, 0, 1, 1, 1, 0, 1, 1};
    if (!size || bytes[0] <= MIDI_MOST)
        return false;
    size_t data_end = 1;
    while (data_end < size && bytes[data_end] <= MIDI_MOST)
        data_end++;
    if (bytes[0] == 0xF0)
        return data_end == size - 1 && bytes[data_end] == 0xF7;
    return data_end == size &&
           size == (bytes[0] > 0xF0 ? system_sizes[bytes[0] & 15] : channel_sizes[bytes[0] >> 4 & 7]);
}

static const parcel *parcel_of_midi(const do_midi *own, const uint8_t *bytes, size_t size, const ecs_preparer *with)
{
    if (!is_one_midi_message(bytes, size))
        return ecs_prepare_refuse(with, "bytes", "must be one whole MIDI message, not \"%.60s\"", own->bytes);
    return parcel_of(message_create(&(message){MESSAGE_MIDI, .bytes = bytes, .size = size, .host = own->port}), NULL);
}

const void *do_midi_prepare(const void *component, const ecs_preparer *with)
{
    const do_midi *own = component;
    int number, kind = midi_choice_kind(MIDI_CHOICE(own), &number);
    if (number >= 0 && *own->bytes)
        return ecs_prepare_refuse(with, "bytes", "cannot go with a note, a controller or a program");
    if (number >= 0)
        return parcel_of_midi(own, (uint8_t[]){kind | (own->channel - 1), number, own->value},
                              kind == MIDI_PROGRAM ? 2 : 3, with);
    if (!*own->bytes)
        return ecs_prepare_warn(with, "note", "no note, controller, program or bytes are given, so nothing is sent");
    byte_list bytes = {0};
    const parcel *made =
        wording_hex(own->bytes, &bytes, with) ? parcel_of_midi(own, bytes.items, bytes.count, with) : NULL;
    ARRAY_FREE(bytes);
    return made;
}

/* ---- PJLink ---- */

typedef enum projector_power { POWER_KEEP, POWER_ON, POWER_OFF } projector_power;
typedef enum projector_shutter { SHUTTER_KEEP, SHUTTER_OPEN, SHUTTER_CLOSED } projector_shutter;

typedef struct do_pjlink {
    const parcel *prepared;
    const char *host;
    int32_t port;
    const char *password;
    projector_power power;
    projector_shutter shutter;
} do_pjlink;

static const scrim_field do_pjlink_fields[] = {
    SCRIM_FIELD(do_pjlink, host, .help = "The projector's name or IP address."),
    SCRIM_FIELD(do_pjlink, port, .initial = "4352", BEHAVIOUR_PORT, .help = "Its TCP port."),
    SCRIM_FIELD(do_pjlink, password, .help = "If it asks for one. Whoever can read the show can read this."),
    SCRIM_FIELD(do_pjlink, power, .choices = SCRIM_NAMES("keep", "on", "off"), .help = "Off is its standby."),
    SCRIM_FIELD(do_pjlink, shutter, .choices = SCRIM_NAMES("keep", "open", "closed"),
                .help = "Closed mutes its picture and sound."),
};

const scrim_component_desc do_pjlink_desc =
    SCRIM_COMPONENT(do_pjlink, .name = "do.pjlink", SCRIM_FIELDS(do_pjlink_fields), ACTION(send_parcel),
                    .help = "Works a projector's power and shutter.");

static const message *projector_command(const do_pjlink *own, const char *command)
{
    message like = {MESSAGE_PJLINK, command, .host = own->host, .port = own->port, .password = own->password};
    return command ? message_create(&like) : NULL;
}

const void *do_pjlink_prepare(const void *component, const ecs_preparer *with)
{
    static const char *const powers[] = {[POWER_ON] = "POWR 1", [POWER_OFF] = "POWR 0"};
    static const char *const shutters[] = {[SHUTTER_OPEN] = "AVMT 30", [SHUTTER_CLOSED] = "AVMT 31"};
    const do_pjlink *own = component;
    if (own->power == POWER_KEEP && own->shutter == SHUTTER_KEEP)
        return ecs_prepare_warn(with, "power", "neither it nor the shutter is changed, so nothing is sent");
    if (!is_addressed(own->host, own->port, with))
        return NULL;
    const message *power = projector_command(own, powers[own->power]),
                  *shutter = projector_command(own, shutters[own->shutter]);
    /* A projector in standby refuses to move its shutter. */
    return own->power == POWER_OFF ? parcel_of(shutter, power) : parcel_of(power, shutter);
}
