#include "devices.h"

#include <alsa/asoundlib.h>
#include <jack/jack.h>
#include <portaudio.h>
#include <pthread.h>
#include <stdatomic.h>

/* Global, because what it guards is. */
static struct {
    pthread_mutex_t lock;
    jack_client_t *lookout; /* open while anybody uses JACK, to hear of the server's end */
    atomic_bool jack_is_lost;
    int jack_users;
} process = {PTHREAD_MUTEX_INITIALIZER};

static void ignore_jack(const char *text)
{
    (void)text;
}

static void ignore_alsa(const char *file, int line, const char *function, int error, const char *format, ...)
{
    (void)file, (void)line, (void)function, (void)error, (void)format;
}

static void silence_libraries(void)
{
    jack_set_error_function(ignore_jack);
    jack_set_info_function(ignore_jack);
    snd_lib_error_set_handler(ignore_alsa);
}

void devices_lock(void)
{
    pthread_mutex_lock(&process.lock);
    silence_libraries();
}

void devices_unlock(void)
{
    pthread_mutex_unlock(&process.lock);
}

static void note_loss(void *context)
{
    (void)context;
    process.jack_is_lost = true;
}

bool devices_begin_jack(void)
{
    if (!process.lookout && (process.lookout = jack_client_open("Scrim lookout", JackNoStartServer, NULL)))
        jack_on_shutdown(process.lookout, note_loss, NULL);
    bool usable = process.lookout && !process.jack_is_lost;
    process.jack_users += usable;
    return usable;
}

void devices_end_jack(void)
{
    if (--process.jack_users)
        return;
    jack_client_close(process.lookout);
    process.lookout = NULL;
    process.jack_is_lost = false;
}

bool devices_jack_is_lost(void)
{
    return process.jack_is_lost;
}

bool devices_jack_port_is_connected(const char *name)
{
    const jack_port_t *port = jack_port_by_name(process.lookout, name);
    return port && jack_port_connected(port);
}

bool devices_have_sequencer(void)
{
    snd_seq_t *sequencer;
    if (snd_seq_open(&sequencer, "default", SND_SEQ_OPEN_DUPLEX, SND_SEQ_NONBLOCK) < 0)
        return false;
    snd_seq_close(sequencer);
    return true;
}

bool devices_begin_portaudio(void)
{
    if (devices_begin_jack()) {
        devices_end_jack();
        return false;
    }
    bool begun = !process.jack_is_lost && Pa_Initialize() == paNoError;
    silence_libraries(); /* PortAudio puts in a handler of its own */
    return begun;
}
