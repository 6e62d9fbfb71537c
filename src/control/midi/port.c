#include "midi/port.h"

#include <rtmidi_c.h>
#include <stdio.h>
#include <unistd.h>

#include "base/shared.h"
#include "base/text.h"
#include "devices.h"
#include "midi/mtc.h"

#define CLIENT_PREFIX "Scrim-"
#define OWN_PORT "midi"

enum { LONGEST_NAME = 512 };

struct midi_port {
    midi_system system;
    RtMidiPtr device;
    char client[48];    /* unique, so that JACK does not rename it */
    char *_Atomic name; /* of the other end. RtMidi's thread is running before it is known */
    mailbox *heard;
    tally *counts;
    mtc_decoder time;
};

static void pass_on(midi_port *self, const message *like)
{
    const message *made = message_create(like);
    self->counts->dropped += !mailbox_post(self->heard, made);
    shared_release(made);
}

static void hear(double since_last, const unsigned char *bytes, size_t size, void *context)
{
    (void)since_last;
    midi_port *self = context;
    self->counts->received++;
    pass_on(self, &(message){MESSAGE_MIDI, .bytes = bytes, .size = size, .host = self->name});
    message time = {MESSAGE_TIMECODE, .host = self->name};
    midi_reading result = mtc_decode(&self->time, bytes, size, &time.reading);
    self->counts->malformed += result == MIDI_MALFORMED;
    time.reading.at_ns = clock_now_ns();
    if (result == MIDI_READ)
        pass_on(self, &time);
}

midi_port *midi_port_create(midi_system system, mailbox *heard, tally *counts)
{
    /* RtMidi prints its failures and cannot be told not to, so it is asked only for what will work. */
    if (system == MIDI_JACK ? !devices_begin_jack() : !devices_have_sequencer())
        return NULL;
    midi_port *self = NEW(midi_port);
    *self = (midi_port){system, .heard = heard, .counts = counts};
    snprintf(self->client, sizeof self->client, CLIENT_PREFIX "%d-%x", (int)getpid(), (unsigned)(uintptr_t)self);
    enum RtMidiApi api = system == MIDI_JACK ? RTMIDI_API_UNIX_JACK : RTMIDI_API_LINUX_ALSA;
    self->device = heard ? rtmidi_in_create(api, self->client, 1) : rtmidi_out_create(api, self->client);
    if (self->device->ok)
        return self;
    midi_port_destroy(self);
    return NULL;
}

void midi_port_destroy(midi_port *self)
{
    if (!self)
        return;
    /* Freeing an input frees its callback first, which a message that is just arriving would still use. */
    if (self->heard && self->name)
        rtmidi_close_port(self->device);
    (self->heard ? rtmidi_in_free : rtmidi_out_free)(self->device);
    if (self->system == MIDI_JACK)
        devices_end_jack();
    free(self->name);
    free(self);
}

static void name_at(const midi_port *self, unsigned index, char name[LONGEST_NAME])
{
    if (rtmidi_get_port_name(self->device, index, name, &(int){LONGEST_NAME}) < 0)
        *name = 0;
}

static unsigned port_count(const midi_port *self)
{
    unsigned count = rtmidi_get_port_count(self->device);
    return count == (unsigned)-1 ? 0 : count;
}

void midi_port_list(const midi_port *self, name_list *names)
{
    for (unsigned i = 0, count = port_count(self); i < count; i++) {
        char name[LONGEST_NAME];
        name_at(self, i, name);
        if (*name && !text_starts_with(name, CLIENT_PREFIX))
            ARRAY_PUSH(*names, text_copy(name));
    }
}

void name_list_finish(name_list *names)
{
    ARRAY_EACH (each, *names)
        free(*each);
    ARRAY_FREE(*names);
}

bool midi_port_connect(midi_port *self, const char *name)
{
    self->name = text_copy(name);
    if (self->heard) {
        rtmidi_in_set_callback(self->device, hear, self);
        rtmidi_in_ignore_types(self->device, false, false, true);
    }
    for (unsigned i = 0, count = port_count(self); i < count; i++) {
        char each[LONGEST_NAME];
        name_at(self, i, each);
        if (text_equal(each, name)) {
            rtmidi_open_port(self->device, i, OWN_PORT);
            return self->device->ok;
        }
    }
    return false;
}

const char *midi_port_name(const midi_port *self)
{
    return self->name;
}

bool midi_port_is_sound(const midi_port *self)
{
    if (self->system != MIDI_JACK)
        return true;
    char own[sizeof self->client + sizeof ":" OWN_PORT];
    snprintf(own, sizeof own, "%s:" OWN_PORT, self->client);
    return !devices_jack_is_lost() && (!self->name || devices_jack_port_is_connected(own));
}

bool midi_port_send(midi_port *self, const uint8_t *bytes, size_t size)
{
    /* RtMidi would wait for ever for a JACK that has gone to make room. */
    return !(self->system == MIDI_JACK && devices_jack_is_lost()) &&
           rtmidi_out_send_message(self->device, bytes, (int)size) == 0;
}
