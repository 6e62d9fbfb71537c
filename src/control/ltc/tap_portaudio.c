#include "ltc/tap.h"

#include <portaudio.h>

#include "devices.h"
#include "show/control.h"

#define LATENCY_SECONDS 0.02

typedef struct tap {
    tap_desc desc;
    PaStream *stream;
    double sample_rate;
} tap;

static int take_sound(const void *input, void *unused, unsigned long count, const PaStreamCallbackTimeInfo *times,
                      PaStreamCallbackFlags flags, void *context)
{
    (void)unused, (void)flags;
    const tap *self = context;
    /* Not every driver tells the times, but the first sample is at least a buffer old. */
    double age = times->currentTime - times->inputBufferAdcTime, least = (double)count / self->sample_rate;
    size_t channels = (size_t)self->desc.channel;
    if (input)
        self->desc.take(self->desc.context, (const float *)input + channels - 1, count, channels,
                        age > least && age < 1 ? age : least);
    return paContinue;
}

static PaDeviceIndex find_device(const tap_desc *desc, text_buffer *others)
{
    for (PaDeviceIndex each = 0; each < Pa_GetDeviceCount(); each++) {
        const PaDeviceInfo *about = Pa_GetDeviceInfo(each);
        if (!about->maxInputChannels)
            continue;
        bool named = *desc->part ? port_name_matches(about->name, desc->part) : each == Pa_GetDefaultInputDevice();
        if (named && about->maxInputChannels >= desc->channel)
            return each;
        text_add_format(others, ", \"%s\" with %d", about->name, about->maxInputChannels);
    }
    return paNoDevice;
}

static bool start_stream(tap *self, text_buffer *others)
{
    PaStreamParameters wanted = {find_device(&self->desc, others), self->desc.channel, paFloat32, LATENCY_SECONDS};
    if (wanted.device == paNoDevice)
        return false;
    const PaDeviceInfo *about = Pa_GetDeviceInfo(wanted.device);
    self->sample_rate = about->defaultSampleRate;
    self->desc.begin(self->desc.context, about->name, self->sample_rate);
    PaError error = Pa_OpenStream(&self->stream, &wanted, NULL, self->sample_rate, paFramesPerBufferUnspecified,
                                  paNoFlag, take_sound, self);
    if (error == paNoError)
        error = Pa_StartStream(self->stream);
    if (error != paNoError)
        text_add_format(others, ", \"%s\", which fails (%s)", about->name, Pa_GetErrorText(error));
    return error == paNoError;
}

static void close_tap(void *block)
{
    tap *self = block;
    if (self->stream)
        Pa_CloseStream(self->stream);
    Pa_Terminate();
    free(self);
}

static void *open_tap(const tap_desc *desc, text_buffer *others)
{
    if (!devices_begin_portaudio())
        return NULL;
    tap *self = NEW(tap);
    self->desc = *desc;
    if (start_stream(self, others))
        return self;
    close_tap(self);
    return NULL;
}

const tap_kind tap_portaudio = {open_tap, close_tap};
