/* An OpenGL context through EGL, which needs no display. */
#pragma once

#include "base/status.h"

typedef struct gl_headless gl_headless;

/* Makes one, on a GPU if there is one, and makes it current on this thread. */
gl_headless *gl_headless_enter(scrim_status *status);
/* Destroys it, on the same thread. Accepts null. */
void gl_headless_leave(gl_headless *self);
