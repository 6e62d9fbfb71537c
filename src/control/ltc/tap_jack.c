#include "ltc/tap.h"

#include <jack/jack.h>

#include "devices.h"
#include "show/control.h"

typedef struct tap {
    tap_desc desc;
    jack_client_t *client;
    jack_port_t *port;
    double sample_rate;
} tap;

/* A connection that is broken gives no more sound, as a device that is unplugged does. */
static int process(jack_nframes_t count, void *context)
{
    const tap *self = context;
    double age = (count + jack_frames_since_cycle_start(self->client)) / self->sample_rate;
    if (jack_port_connected(self->port))
        self->desc.take(self->desc.context, jack_port_get_buffer(self->port, count), count, 1, age);
    return 0;
}

static bool connect_to(tap *self, const char *source)
{
    self->port = jack_port_register(self->client, "ltc", JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput, 0);
    self->sample_rate = jack_get_sample_rate(self->client);
    self->desc.begin(self->desc.context, source, self->sample_rate);
    return self->port && jack_set_process_callback(self->client, process, self) == 0 &&
           jack_activate(self->client) == 0 && jack_connect(self->client, source, jack_port_name(self->port)) == 0;
}

static bool find_source(tap *self, text_buffer *others)
{
    unsigned long flags = JackPortIsOutput | (*self->desc.part ? 0 : JackPortIsPhysical);
    const char **names = jack_get_ports(self->client, NULL, JACK_DEFAULT_AUDIO_TYPE, flags), *source = NULL;
    for (int i = 0, matches = 0; names && names[i] && !source; i++) {
        text_add_format(others, ", \"%s\"", names[i]);
        if (port_name_matches(names[i], self->desc.part) && ++matches == self->desc.channel)
            source = names[i];
    }
    bool good = source && connect_to(self, source);
    jack_free(names);
    return good;
}

static void close_tap(void *block)
{
    tap *self = block;
    if (self->client)
        jack_client_close(self->client);
    devices_end_jack();
    free(self);
}

static void *open_tap(const tap_desc *desc, text_buffer *others)
{
    if (!devices_begin_jack())
        return NULL;
    tap *self = NEW(tap);
    *self = (tap){*desc, jack_client_open("Scrim timecode", JackNoStartServer, NULL)};
    if (self->client && find_source(self, others))
        return self;
    close_tap(self);
    return NULL;
}

const tap_kind tap_jack = {open_tap, close_tap};
