/* Sound as an image for a user's shader. */
#pragma once

#include "gl/device.h"
#include "plan/shader.h"

/* A reference to a grey image with a row for each channel. `heard` may be null, for silence. */
gl_image *shader_sound_image(gl_device *gl, const shader_image *wanted, const shader_sound *heard);
