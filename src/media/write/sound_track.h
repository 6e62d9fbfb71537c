/* The sound of a file or a stream that is being written. */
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
    int (*write)(AVFormatContext *muxer, AVPacket *packet); /* it interleaves, unless the caller changes it */
    int filled;                                             /* samples of the frame */
} sound_track;

/* Adds a stream, before the header is written. With `aac_bits` a second it is AAC; with 0, what suits the file. */
bool sound_track_start(sound_track *self, AVFormatContext *muxer, int channels, int rate, int aac_bits,
                       scrim_status *status);
void sound_track_finish(sound_track *self);

/* These return an FFmpeg error code. The samples are interleaved. */
int sound_track_write(sound_track *self, const float *samples, int count);
int sound_track_flush(sound_track *self);
