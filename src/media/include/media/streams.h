/* Live pictures to and from the network, and from cameras. Each sender and receiver has threads of its own, which
 * connect, and connect again, until it is stopped. Both are shared blocks (base/shared.h), to be released after that.
 */
#pragma once

#include "base/log.h"
#include "base/rational.h"
#include "plan/stream.h"

/* ---- What both have ---- */

typedef struct lifeline lifeline;

typedef enum lifeline_state { LIFELINE_WAITING, LIFELINE_LIVE, LIFELINE_FAILED } lifeline_state;

typedef struct lifeline_report {
    lifeline_state state;
    scrim_status cause; /* of LIFELINE_FAILED */
    int size[2];        /* of the last frame */
    int64_t frame_ns;   /* when it passed */
    int64_t frames, skipped, connections;
} lifeline_report;

lifeline_report lifeline_read(lifeline *self);
/* Returns at once. Nothing is logged after it. */
void lifeline_stop(lifeline *self);
/* After stopping it. One that has not ended by the deadline, as when a name server is silent, ends by itself later. */
void lifeline_await_end(lifeline *self, int64_t deadline_ns);

/* ---- Sending ---- */

typedef struct sender sender;

enum { SENDER_RATE = 48000, SENDER_CHANNELS = 2 };

/* Fills `out` with interleaved samples, counted from the start of tick 0. It may wait a moment. */
typedef struct sender_supply {
    void (*read)(void *block, int64_t first, int count, float *out);
    void *block; /* shared: the sender retains it */
} sender_supply;

typedef struct sender_desc {
    stream_address address;
    int size[2];
    rational fps;
    int bitrate; /* kbit/s */
    double keyframe_seconds;
    int preset; /* of stream_preset_names */
    stream_sound sound;
} sender_desc;

bool sender_desc_equal(const sender_desc *a, const sender_desc *b);

/* `name` begins its messages. */
sender *sender_start(const sender_desc *desc, sender_supply sound, const char *name, logger log);
lifeline *sender_lifeline(sender *self);

/* For one thread, which it never holds up. It retains the RGBA8 frame, unless it is not connected or has no time. */
void sender_offer(sender *self, const picture *frame, int64_t tick_number);

/* ---- Receiving ---- */

typedef struct receiver receiver;

typedef struct receiver_desc {
    stream_address address;
    camera_mode mode;
} receiver_desc;

bool receiver_desc_equal(const receiver_desc *a, const receiver_desc *b);

receiver *receiver_start(const receiver_desc *desc, const char *name, logger log);
lifeline *receiver_lifeline(receiver *self);

/* For one thread, which they never hold up. The first moves on to the newest frame. The second gives that frame, which
 * lasts until the next move, unless it was older than `timeout_ns` by then. */
void receiver_advance(receiver *self, int64_t now_ns);
input_frame receiver_frame(const receiver *self, int64_t timeout_ns);
