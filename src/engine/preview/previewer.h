/* Draws the 3D view of a tick that has been handed to it. */
#pragma once

#include "base/log.h"
#include "show/stage_moment.h"
#include "show/stage_pictures.h"

/* All that a 3D view needs of one tick, which any thread may then use. Its zero value is empty. */
typedef struct stage_shot {
    const scrim_world *snapshot; /* it holds a reference to this, and to each picture */
    stage_moment moment;
    stage_pictures pictures;
} stage_shot;

/* Keeps its room, so that taking the next allocates nothing. */
void stage_shot_clear(stage_shot *self);
void stage_shot_finish(stage_shot *self);

/* One thread at a time may use it. Its own thread and context start with its first frame. */
typedef struct previewer previewer;

previewer *previewer_create(bool live, logger log);
void previewer_destroy(previewer *self); /* accepts null */

/* A reference to an opaque RGBA8 picture of `size`, or for null, of the camera's resolution. Null on failure. */
const picture *previewer_draw(previewer *self, const stage_shot *shot, scrim_entity camera_entity, const int size[2],
                              scrim_status *status);
