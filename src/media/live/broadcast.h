/* One connection's worth of a stream: H.264 and AAC in the protocol's container. */
#pragma once

#include "media/streams.h"
#include "write/compressor.h"
#include "write/sound_track.h"

/* Set the first two, and zero the rest. */
typedef struct broadcast {
    const sender_desc *desc;
    sender_supply supply;

    AVFormatContext *muxer;
    compressor frames;
    sound_track sound;
    AVPacket *packet;
    picture_pool widened;
    bool begun;
    int64_t first_tick, next_key_tick, next_sample;
} broadcast;

/* Makes the encoders. Call broadcast_finish() whether or not it succeeds. */
bool broadcast_prepare(broadcast *self, scrim_status *status);
/* Sends a frame, and the sound up to its end, to `muxer->pb`, which the caller sets. Returns an FFmpeg error code. */
int broadcast_send(broadcast *self, const picture *frame, int64_t tick_number);
void broadcast_finish(broadcast *self);
