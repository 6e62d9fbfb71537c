/* Bringing results back from the GPU. */
#pragma once

#include "gl/image.h"

/* Sets the image's `pixels`, unless it has them: RGBA8 with straight alpha and packed rows. It waits for the GPU. */
const picture *gl_read_back(gl_device *gl, gl_image *result);
