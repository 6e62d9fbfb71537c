/* All that touches PortAudio. */
#include <fcntl.h>
#include <pa_jack.h>
#include <pa_linux_alsa.h>
#include <portaudio.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/thread.h"
#include "engine/speaker.h"
#include "sound/device_process.h"

static const double least_latency_seconds = 0.015;

/* To free(). Null for one that cannot play. */
static char *device_name(PaDeviceIndex device)
{
    const PaDeviceInfo *info = Pa_GetDeviceInfo(device);
    if (!info || info->maxOutputChannels < 1)
        return NULL;
    const char *system = Pa_GetHostApiInfo(info->hostApi)->name;
    return text_format("%.*s: %s", (int)strcspn(system, " "), system, info->name);
}

/* Whoever has started a JACK server means it to be used, and it holds the card that would be the default. */
static PaDeviceIndex default_device(void)
{
    const PaHostApiInfo *jack = Pa_GetHostApiInfo(Pa_HostApiTypeIdToHostApiIndex(paJACK));
    return jack && jack->defaultOutputDevice != paNoDevice ? jack->defaultOutputDevice : Pa_GetDefaultOutputDevice();
}

/* The shortest name that holds `wanted`, so that a whole name is always that device. */
static PaDeviceIndex find_device(const char *wanted)
{
    PaDeviceIndex best = paNoDevice;
    size_t shortest = SIZE_MAX;
    for (PaDeviceIndex device = 0; device < Pa_GetDeviceCount(); device++) {
        char *name = device_name(device);
        if (name && strcasestr(name, wanted) && strlen(name) < shortest) {
            best = device;
            shortest = strlen(name);
        }
        free(name);
    }
    return best;
}

static int on_samples(const void *in, void *out, unsigned long count, const PaStreamCallbackTimeInfo *times,
                      PaStreamCallbackFlags flags, void *ring)
{
    (void)in, (void)times, (void)flags;
    sound_ring_take(ring, out, (int)count, clock_now_ns());
    return paContinue;
}

static PaError open_stream(sound_ring *ring, PaDeviceIndex device, PaStream **stream)
{
    const PaDeviceInfo *info = Pa_GetDeviceInfo(device);
    ring->channels = MIN(ring->channels, info->maxOutputChannels);
    PaStreamParameters wanted = {device, ring->channels, paFloat32,
                                 MAX(info->defaultLowOutputLatency, least_latency_seconds)};
    if (Pa_IsFormatSupported(NULL, &wanted, ring->rate) != paFormatIsSupported)
        ring->rate = (int)info->defaultSampleRate;
    PaError error =
        Pa_OpenStream(stream, NULL, &wanted, ring->rate, paFramesPerBufferUnspecified, paNoFlag, on_samples, ring);
    if (error == paNoError && Pa_GetHostApiInfo(info->hostApi)->type == paALSA)
        PaAlsa_EnableRealtimeScheduling(*stream, 1);
    return error == paNoError ? Pa_StartStream(*stream) : error;
}

static int refuse(sound_ring *ring, const char *cause)
{
    snprintf(ring->name, sizeof ring->name, "%s", cause);
    ring->state = RING_REFUSED;
    Pa_Terminate();
    return EXIT_FAILURE;
}

int speaker_process_main(void)
{
    sound_ring *ring = device_process_attach();
    if (!ring)
        return EXIT_FAILURE;
    PaJack_SetClientName("scrim");
    PaError error = Pa_Initialize();
    if (error != paNoError)
        return refuse(ring, Pa_GetErrorText(error));
    PaDeviceIndex device = *ring->name ? find_device(ring->name) : default_device();
    char *name = device_name(device);
    if (!name)
        return refuse(ring, *ring->name ? "none has that name; scrim devices lists them" : "there is none");
    snprintf(ring->name, sizeof ring->name, "%s", name);
    free(name);
    PaStream *stream;
    error = open_stream(ring, device, &stream);
    if (error != paNoError)
        return refuse(ring, Pa_GetErrorText(error));
    ring->state = RING_PLAYING;
    while (!ring->closing) {
        if (Pa_IsStreamActive(stream) != 1)
            _exit(EXIT_FAILURE); /* closing a stream whose server has died hangs or aborts */
        clock_sleep(20 * NS_PER_MS);
    }
    Pa_Terminate();
    return EXIT_SUCCESS;
}

static void add_device_lines(text_buffer *lines)
{
    for (PaDeviceIndex device = 0; device < Pa_GetDeviceCount(); device++) {
        char *name = device_name(device);
        if (name)
            text_add_format(lines, "%s\t%d channels\t%.0f Hz%s\n", name, Pa_GetDeviceInfo(device)->maxOutputChannels,
                            Pa_GetDeviceInfo(device)->defaultSampleRate, device == default_device() ? "\tdefault" : "");
        free(name);
    }
}

bool speaker_list_devices(text_buffer *lines, scrim_status *status)
{
    int errors = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    PaError error = Pa_Initialize();
    if (error == paNoError) {
        add_device_lines(lines);
        Pa_Terminate();
    }
    dup2(errors, STDERR_FILENO);
    close(errors);
    close(nowhere);
    return error == paNoError || status_fail(status, "cannot look for sound devices: %s", Pa_GetErrorText(error));
}
