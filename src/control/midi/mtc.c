#include "midi/mtc.h"

enum { QUARTER_FRAME = 0xF1, PIECES = 8, FULL_FRAME_BYTES = 10 };

/* The hours' byte holds the rate too. */
static midi_reading read_time(int hours, int minutes, int seconds, int frames, timecode_reading *reading)
{
    timecode label = {hours & 0x1F, minutes & 0x3F, seconds & 0x3F, frames & 0x1F};
    timecode_rate rate = hours >> 5 & 3;
    *reading = (timecode_reading){rate, (double)timecode_frames(label, rate)};
    return timecode_exists(label, rate) ? MIDI_READ : MIDI_MALFORMED;
}

static midi_reading add_piece(mtc_decoder *self, uint8_t data, timecode_reading *reading)
{
    int piece = data >> 4 & 7, step = piece - self->last_piece;
    if (self->run && step == 1)
        self->run = MAX(self->run, 1) + 1;
    else if (self->run && step == -1)
        self->run = MIN(self->run, -1) - 1;
    else
        self->run = 1;
    self->last_piece = piece;
    self->nibbles[piece] = data & 0xF;
    if (abs(self->run) != PIECES)
        return MIDI_OTHER;

    const uint8_t *n = self->nibbles;
    midi_reading result = read_time(n[7] << 4 | n[6], n[5] << 4 | n[4], n[3] << 4 | n[2], n[1] << 4 | n[0], reading);
    /* The time is that of the first piece, which was sent seven quarters ago. */
    reading->running = self->run > 0;
    reading->frames += reading->running ? (PIECES - 1) / 4.0 : 0;
    return result;
}

midi_reading mtc_decode(mtc_decoder *self, const uint8_t *bytes, size_t size, timecode_reading *reading)
{
    if (size && bytes[0] == QUARTER_FRAME)
        return size == 2 ? add_piece(self, bytes[1], reading) : MIDI_MALFORMED;
    if (size < 5 || bytes[0] != 0xF0 || bytes[1] != 0x7F || bytes[3] != 0x01 || bytes[4] != 0x01)
        return MIDI_OTHER;
    *self = (mtc_decoder){0};
    return size == FULL_FRAME_BYTES ? read_time(bytes[5], bytes[6], bytes[7], bytes[8], reading) : MIDI_MALFORMED;
}
