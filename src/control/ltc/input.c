#include "ltc/input.h"

#include <string.h>

#include "base/shared.h"
#include "ltc/reader.h"
#include "ltc/tap.h"

enum { RING_READINGS = 64 };
#define DEAD_AFTER_NS (3 * NS_PER_SECOND)

struct ltc_input {
    char *part, *name;
    int channel;
    tally *counts;
    const tap_kind *kind;
    void *tap;
    ltc_reader *reader;
    atomic_llong last_sound_ns;

    /* From the sound thread, which must neither wait nor allocate. */
    timecode_reading ring[RING_READINGS];
    atomic_size_t written, read;
};

static void keep(void *context, const timecode_reading *reading)
{
    ltc_input *self = context;
    self->counts->received++;
    if (!reading) {
        self->counts->malformed++;
    } else if (self->written - self->read == RING_READINGS) {
        self->counts->dropped++;
    } else {
        self->ring[self->written % RING_READINGS] = *reading;
        self->written++;
    }
}

static void begin(void *context, const char *name, double sample_rate)
{
    ltc_input *self = context;
    free(self->name);
    ltc_reader_destroy(self->reader);
    self->name = text_copy(name);
    self->reader = ltc_reader_create(sample_rate);
}

static void take(void *context, const float *samples, size_t count, size_t stride, double age_seconds)
{
    ltc_input *self = context;
    int64_t now_ns = clock_now_ns();
    self->last_sound_ns = now_ns;
    ltc_reader_feed(self->reader, samples, count, stride, now_ns - (int64_t)(age_seconds * NS_PER_SECOND), keep, self);
}

ltc_input *ltc_input_open(const char *part, int channel, tally *counts, scrim_status *status)
{
    ltc_input *self = NEW(ltc_input);
    self->part = text_copy(part);
    self->channel = channel;
    self->counts = counts;
    const tap_kind *const kinds[] = {&tap_jack, &tap_portaudio};
    text_buffer others = {0};
    for (size_t i = 0; !self->tap && i < COUNT_OF(kinds); i++) {
        self->kind = kinds[i];
        self->tap = kinds[i]->open(&(tap_desc){self->part, channel, begin, take, self}, &others);
    }
    self->last_sound_ns = clock_now_ns();
    if (!self->tap) {
        status_set(status, "no sound input has \"%s\" in its name and a channel %d; there is %s", part, channel,
                   others.size ? others.data + strlen(", ") : "none");
        ltc_input_close(self);
        self = NULL;
    }
    free(others.data);
    return self;
}

void ltc_input_close(ltc_input *self)
{
    if (!self)
        return;
    if (self->tap)
        self->kind->close(self->tap);
    ltc_reader_destroy(self->reader);
    free(self->part);
    free(self->name);
    free(self);
}

const char *ltc_input_name(const ltc_input *self)
{
    return self->name;
}

bool ltc_input_drain(ltc_input *self, mailbox *heard)
{
    for (; self->read != self->written; self->read++) {
        const message *made =
            message_create(&(message){MESSAGE_TIMECODE, .reading = self->ring[self->read % RING_READINGS],
                                      .host = self->part, .port = self->channel});
        self->counts->dropped += !mailbox_post(heard, made);
        shared_release(made);
    }
    return clock_now_ns() < self->last_sound_ns + DEAD_AFTER_NS;
}
