/* The show's sound, for shaders that listen. It is mixed apart from what is played, so that it needs no device and a
 * render hears the same. */
#pragma once

#include "plan/shader.h"
#include "show/run.h"

typedef struct listener listener;

listener *listener_create(bool live);
void listener_destroy(listener *self); /* accepts null */

/* What has been heard up to the end of the run's tick. It lasts until the next call, or for as long as it is retained,
 * and is the same block for as long as the sound is the same, as silence is. */
const shader_sound *listener_hear(listener *self, const show_run *run);
