/* MIDI Time Code. */
#pragma once

#include "midi/msc.h"
#include "show/timecode.h"

/* Gathers one port's quarter frames. Its zero value has heard none. */
typedef struct mtc_decoder {
    uint8_t nibbles[8];
    int last_piece;
    int run; /* how many pieces have come in a row; negative if backwards */
} mtc_decoder;

/* Takes any MIDI message. A full frame gives a reading, and so does each eighth quarter frame, for the moment when it
 * arrived. `at_ns` is left for the caller. Code that runs backwards is read as standing, at one place after another. */
midi_reading mtc_decode(mtc_decoder *self, const uint8_t *bytes, size_t size, timecode_reading *reading);
