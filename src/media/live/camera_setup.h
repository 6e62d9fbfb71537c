/* Agreeing with a V4L2 camera on what it sends. */
#pragma once

#include "libav.h"
#include "plan/stream.h"

typedef struct camera_setup {
    camera_mode mode; /* what it gives. The rate is 0 if it does not say */
    int stride;       /* of the first plane */
    bool as_asked;
} camera_setup;

/* ioctl(), tried again if a signal cuts it short. */
bool camera_ask(int descriptor, unsigned long request, void *argument);

/* Sets the camera to the nearest that it has to `wanted`, and describes its frames in `parameters`. */
bool camera_set_up(int descriptor, const camera_mode *wanted, camera_setup *setup, AVCodecParameters *parameters,
                   scrim_status *status);
