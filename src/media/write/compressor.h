/* From RGBA8 pictures to a codec's packets. */
#pragma once

#include "write/target.h"

/* Packets come out of `context`, with times that count frames. */
typedef struct compressor {
    AVCodecContext *context;
    struct SwsContext *scaler;
    bool keeps_alpha;
    picture_pool flattened;
    AVFrame *rgba, *converted;
    int64_t sent;    /* and so the time of the next frame, which the caller may move on */
    bool forces_key; /* the next frame is to be a keyframe */
} compressor;

/* Call compressor_finish() whether or not it succeeds. */
bool compressor_start(compressor *self, const target_codec *codec, const encoder_desc *desc, bool global_header,
                      scrim_status *status);
/* Before the header is written. */
void compressor_add_stream(const compressor *self, AVFormatContext *muxer);
/* Null ends the stream. Returns an FFmpeg error code. */
int compressor_send(compressor *self, const picture *frame);
void compressor_finish(compressor *self);
