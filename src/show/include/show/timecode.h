/* SMPTE timecode: its labels, and how they count. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* In the order of their numbers in MIDI. */
typedef enum timecode_rate { TIMECODE_24, TIMECODE_25, TIMECODE_30_DROP, TIMECODE_30 } timecode_rate;

typedef struct timecode {
    int hours, minutes, seconds, frames;
} timecode;

/* Where a source of timecode was at some moment. */
typedef struct timecode_reading {
    timecode_rate rate;
    double frames; /* since midnight */
    bool running;  /* forwards. Otherwise it stands there */
    int64_t at_ns; /* on the clock of INPUT_TIME */
} timecode_reading;

/* Reads "HH:MM:SS:FF", where a ';' or a '.' may stand for any ':'. */
bool timecode_parse(const char *text, timecode *label);
/* Whether a source at that rate ever says it. */
bool timecode_exists(timecode label, timecode_rate rate);
/* The frames since midnight. A label that drop-frame skips counts as the one after the skip. */
int64_t timecode_frames(timecode label, timecode_rate rate);
/* The reverse, for less than a day. */
timecode timecode_label(int64_t frames, timecode_rate rate);
/* Frames a second. `pulled_down` slows 24 and 30 to 23.976 and 29.97, which their labels do not tell. */
double timecode_fps(timecode_rate rate, bool pulled_down);
