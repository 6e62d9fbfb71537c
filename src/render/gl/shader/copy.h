/* Between the plan's pictures and those that a user's shader works on. */
#pragma once

#include "gl/device.h"

/* A shader expects y up and straight alpha. */
typedef enum shader_copy {
    SHADER_COPY_IN, /* from straight colour */
    SHADER_COPY_SAME,
    SHADER_COPY_OUT, /* to premultiplied colour */
} shader_copy;

/* Stretches one over the other. It changes the target, the program and texture unit 0. */
void shader_image_copy(gl_device *gl, gl_image *to, const gl_image *from, shader_copy way);
