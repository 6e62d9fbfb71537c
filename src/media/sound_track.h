/* The sound of a file that is being written. */
#pragma once

#include <libavformat/avformat.h>

#include "libav.h"

/* Its zero value is a file with no sound. */
typedef struct sound_track {
    AVFormatContext *muxer;
    AVStream *stream;
    AVCodecContext *context;
    AVFrame *frame;
    AVPacket *packet;
    int filled; /* samples of the frame */
} sound_track;

/* Adds a stream, before the header is written. */
bool sound_track_start(sound_track *self, AVFormatContext *muxer, int channels, int rate, scrim_status *status);
void sound_track_finish(sound_track *self);

/* These return an FFmpeg error code. The samples are interleaved. */
int sound_track_write(sound_track *self, const float *samples, int count);
int sound_track_flush(sound_track *self);
