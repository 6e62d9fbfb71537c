/* Writes rendered frames and sound to a video, numbered PNG files, a WAVE file or standard output. Until
 * encoder_finish() succeeds, every file that exists is left as it was. */
#pragma once

#include "base/rational.h"
#include "base/status.h"
#include "base/text.h"
#include "plan/picture.h"

typedef struct encoder encoder;

typedef struct encoder_desc {
    const char
        *path; /* a video, a .wav, name%04d.png, name.png for one frame, or "-" for raw RGBA on standard output */
    const char *codec; /* h264, prores, prores4444, hap, hap_alpha or hap_q; null follows the path's extension */
    int width, height;
    rational fps;
    int64_t first_frame, frame_count; /* a sequence is numbered from the first */
    bool opaque;                      /* no frame will have transparency */
    int threads;                      /* 0: one for each core */
    int sound_channels, sound_rate;   /* no channels: no sound */
} encoder_desc;

/* Whether a path and codec name something that can be written. It touches no file. */
bool encoder_check(const char *path, const char *codec, scrim_status *status);

bool encoder_takes_pictures(const char *path);
bool encoder_takes_sound(const char *path);

encoder *encoder_open(const encoder_desc *desc, scrim_status *status);
/* Takes RGBA8 with straight alpha, which it may retain. A format with no alpha shows it over black. */
bool encoder_write(encoder *self, const picture *frame, scrim_status *status);
/* Takes interleaved samples from -1 to 1, which should keep pace with the frames. */
bool encoder_write_sound(encoder *self, const float *samples, int count, scrim_status *status);
/* Either of these frees the encoder. */
bool encoder_finish(encoder *self, scrim_status *status);
void encoder_abandon(encoder *self);

/* Appends a PNG file of an RGBA8 picture, favouring speed over size. */
bool encoder_png(const picture *frame, text_buffer *png, scrim_status *status);
