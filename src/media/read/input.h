/* One local file, and the demuxer that reads it. FFmpeg gets bytes from here and is never told a path. */
#pragma once

#include <libavformat/avformat.h>

#include "libav.h"

typedef struct input {
    int descriptor;
    int64_t size;

    AVFormatContext *format; /* null until input_demux() */
    AVIOContext *io;
    int64_t position;
    /* The demuxer's reads of these bytes succeed without touching the disk, and yield rubbish. */
    int64_t hollow_from, hollow_to;
} input;

/* Refuses anything but an ordinary file that has something in it. */
input *input_open(const char *path, scrim_status *status);
void input_close(input *file); /* accepts null */

/* Reads exactly `size` bytes. */
bool input_read(const input *file, int64_t position, void *bytes, size_t size, scrim_status *status);

/* Starts a demuxer from the top of the file, in place of any earlier one. A null `kind` is found from the content. */
bool input_demux(input *file, const AVInputFormat *kind, scrim_status *status);
/* Whether the demuxer's name is in a list separated by commas. */
bool input_is(const input *file, const char *names);
