/* Where live pictures go to and come from: data only. */
#pragma once

#include <stdint.h>

#include "base/status.h"
#include "plan/picture.h"

typedef enum stream_protocol {
    STREAM_SRT,
    STREAM_RTMP,
    STREAM_RTMPS,
    STREAM_UDP,
    STREAM_RTSP,
    STREAM_CAMERA
} stream_protocol;

enum { STREAM_ADDRESS_BYTES = 1000, STREAM_HOST_BYTES = 256 };

typedef struct stream_address {
    stream_protocol protocol;
    char whole[STREAM_ADDRESS_BYTES]; /* with no space around it, and its protocol in lower case */
    char host[STREAM_HOST_BYTES];     /* without brackets; empty for a camera, or for every interface */
    char shown[STREAM_ADDRESS_BYTES]; /* for people: no user, password, path or query, where secrets are kept */
    bool listens;                     /* the other end makes the first move */
} stream_address;

/* Reads an address to send to, or to receive from. `listen` asks to wait for the other end, as the address itself may.
 * A message never repeats the text. */
bool stream_address_read(const char *text, bool sending, bool listen, stream_address *address, scrim_status *status);
bool stream_address_equal(const stream_address *a, const stream_address *b);

typedef enum stream_sound { STREAM_SOUND_SHOW, STREAM_SOUND_SILENT, STREAM_SOUND_NONE } stream_sound;

/* x264's, from the cheapest. Ends with null. */
extern const char *const stream_preset_names[];

typedef enum camera_format {
    CAMERA_AUTO,
    CAMERA_YUYV,
    CAMERA_UYVY,
    CAMERA_NV12,
    CAMERA_YUV420,
    CAMERA_RGB24,
    CAMERA_BGR24,
    CAMERA_MJPEG,
    CAMERA_H264,
    CAMERA_GREY,
    CAMERA_FORMAT_COUNT
} camera_format;

extern const char *const camera_format_names[CAMERA_FORMAT_COUNT + 1];

/* What is asked of a camera. Zeros leave it as it is. */
typedef struct camera_mode {
    int32_t resolution[2];
    double fps;
    camera_format format;
} camera_mode;

bool camera_mode_equal(const camera_mode *a, const camera_mode *b);

/* The newest picture of a live input. */
typedef struct input_frame {
    const picture *shown; /* null if there has been none */
    double pixel_aspect;
} input_frame;
