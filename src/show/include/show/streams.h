/* The components of live pictures: `stream`, on an output, and the source `input`. Nothing here opens either. */
#pragma once

#include "base/log.h"
#include "plan/stream.h"
#include "show/components.h"

typedef struct output_stream {
    const char *address;
    bool listen;
    int32_t bitrate; /* kbit/s */
    double keyframes;
    int32_t preset; /* of stream_preset_names */
    stream_sound sound;
} output_stream;

typedef struct live_input {
    const char *address;
    bool listen;
    picture_fit fit;
    double timeout;
    int32_t resolution[2];
    double fps;
    camera_format format;
} live_input;

/* What an input layer shows on this tick. The picture lasts until the next. Without `newest` there is no signal. */
typedef struct input_supply {
    input_frame (*newest)(void *context, scrim_entity subject);
    void *context;
} input_supply;

/* Whether an output is to be sent, and where. */
bool stream_is_wanted(const scrim_world *world, scrim_entity subject, stream_address *address);
/* Whether a layer's input is to be opened, and how. */
bool input_is_wanted(const scrim_world *world, scrim_entity subject, stream_address *address, camera_mode *mode);

/* Warns of streams that will not be sent, and of inputs that will show nothing or not what they ask for. */
void streams_review(const scrim_world *world, const logger *log);
/* For whatever runs a show with no supply of inputs: warns that they are transparent. */
void inputs_warn_of_render(const scrim_world *world, const logger *log);
