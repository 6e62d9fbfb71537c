/* A desk on JACK, for tests: it has the ports midi_out, midi_in and ltc, and obeys a line at a time.
 *
 *   midi HEX                 sends one message
 *   ltc|mtc FPS H M S F      starts timecode there; 29.97 is drop-frame
 *   silence                  stops it
 *
 * It prints "ready", and then in hex each MIDI message that it hears. Its one argument is its name. */
#include <jack/jack.h>
#include <jack/midiport.h>
#include <jack/ringbuffer.h>
#include <ltc.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 512, LONGEST_FRAME_SAMPLES = 8192 };

typedef struct desk {
    jack_port_t *midi_out, *midi_in, *sound;
    jack_ringbuffer_t *lines;
    double sample_rate;

    LTCEncoder *encoder; /* counts the frames of MTC too; null in silence */
    bool is_mtc;
    double fps, quarter_due;
    int piece;
    ltcsnd_sample_t frame[LONGEST_FRAME_SAMPLES];
    int frame_size, frame_sent;
} desk;

static void start_timecode(desk *self, char *line)
{
    self->is_mtc = *line == 'm';
    char *rest = line + strlen("ltc");
    double fps = strtod(rest, &rest);
    bool drops = fps != floor(fps);
    self->fps = drops ? 30000 / 1001.0 : fps;
    SMPTETimecode time = {"+0000"};
    unsigned char *parts[] = {&time.hours, &time.mins, &time.secs, &time.frame};
    for (size_t i = 0; i < 4; i++)
        *parts[i] = (unsigned char)strtol(rest, &rest, 10);
    self->encoder = ltc_encoder_create(self->sample_rate, self->fps, fps == 25 ? LTC_TV_625_50 : LTC_TV_525_60, 0);
    ltc_encoder_set_timecode(self->encoder, &time);
    self->piece = self->frame_size = self->frame_sent = 0;
    self->quarter_due = 0;
}

static void obey(desk *self, char *line, void *midi)
{
    if (strncmp(line, "midi", 4) == 0) {
        unsigned char bytes[LONGEST_LINE];
        size_t size = 0;
        for (char *at = line + 4; *at == ' ';)
            bytes[size++] = (unsigned char)strtol(at, &at, 16);
        jack_midi_event_write(midi, 0, bytes, size);
        return;
    }
    if (self->encoder)
        ltc_encoder_free(self->encoder);
    self->encoder = NULL;
    if (*line != 's')
        start_timecode(self, line);
}

static void write_quarter_frames(desk *self, void *midi, jack_nframes_t count)
{
    for (; self->quarter_due < count; self->quarter_due += self->sample_rate / self->fps / 4) {
        SMPTETimecode time;
        ltc_encoder_get_timecode(self->encoder, &time);
        int rate = self->fps == 24 ? 0 : self->fps == 25 ? 1 : self->fps < 30 ? 2 : 3;
        int parts[] = {time.frame, time.secs, time.mins, time.hours | rate << 5};
        int nibble = parts[self->piece / 2] >> self->piece % 2 * 4 & 0xF;
        jack_midi_event_write(midi, (jack_nframes_t)self->quarter_due,
                              (unsigned char[]){0xF1, self->piece << 4 | nibble}, 2);
        self->piece = (self->piece + 1) % 8;
        for (int i = 0; i < 2 && !self->piece; i++)
            ltc_encoder_inc_timecode(self->encoder);
    }
    self->quarter_due -= count;
}

static float next_sample(desk *self)
{
    if (self->frame_sent == self->frame_size) {
        ltc_encoder_encode_frame(self->encoder);
        self->frame_size = ltc_encoder_copy_buffer(self->encoder, self->frame);
        self->frame_sent = 0;
        ltc_encoder_inc_timecode(self->encoder);
    }
    return (float)(self->frame[self->frame_sent++] - 128) / 512;
}

static int process(jack_nframes_t count, void *context)
{
    desk *self = context;
    void *midi = jack_port_get_buffer(self->midi_out, count), *heard = jack_port_get_buffer(self->midi_in, count);
    jack_midi_clear_buffer(midi);
    for (char line[LONGEST_LINE]; jack_ringbuffer_read_space(self->lines) >= sizeof line;) {
        jack_ringbuffer_read(self->lines, line, sizeof line);
        obey(self, line, midi);
    }
    if (self->encoder && self->is_mtc)
        write_quarter_frames(self, midi, count);
    float *sound = jack_port_get_buffer(self->sound, count);
    for (jack_nframes_t i = 0; i < count; i++)
        sound[i] = self->encoder && !self->is_mtc ? next_sample(self) : 0;

    jack_midi_event_t event;
    for (uint32_t i = 0; i < jack_midi_get_event_count(heard) && jack_midi_event_get(&event, heard, i) == 0; i++) {
        for (size_t at = 0; at < event.size; at++)
            printf("%02X%c", event.buffer[at], at + 1 < event.size ? ' ' : '\n');
        fflush(stdout);
    }
    return 0;
}

int main(int count, char **arguments)
{
    jack_client_t *client = count == 2 ? jack_client_open(arguments[1], JackNoStartServer, NULL) : NULL;
    if (!client)
        return EXIT_FAILURE;
    desk self = {jack_port_register(client, "midi_out", JACK_DEFAULT_MIDI_TYPE, JackPortIsOutput, 0),
                 jack_port_register(client, "midi_in", JACK_DEFAULT_MIDI_TYPE, JackPortIsInput, 0),
                 jack_port_register(client, "ltc", JACK_DEFAULT_AUDIO_TYPE, JackPortIsOutput, 0),
                 jack_ringbuffer_create(256 * LONGEST_LINE), jack_get_sample_rate(client)};
    jack_set_process_callback(client, process, &self);
    if (jack_activate(client) != 0)
        return EXIT_FAILURE;
    puts("ready");
    fflush(stdout);
    for (char line[LONGEST_LINE] = ""; fgets(line, sizeof line, stdin);)
        jack_ringbuffer_write(self.lines, line, sizeof line);
    return jack_client_close(client);
}
