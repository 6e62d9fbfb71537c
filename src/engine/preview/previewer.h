/* Draws the 3D view of a tick that has been handed to it. */
#pragma once

#include "base/log.h"
#include "plan/excerpt.h"
#include "plan/view.h"
#include "show/stage_moment.h"
#include "show/stage_pictures.h"

/* All that a view needs of one tick, which any thread may then use. Its zero value is empty. */
typedef struct stage_shot {
    const scrim_world *snapshot; /* it holds a reference to this, and to each picture */
    stage_moment moment;
    stage_pictures pictures; /* of any view but a camera, just its own */
    plan_excerpt undrawn;    /* has the pass of each picture that is null */
} stage_shot;

/* Keeps its room, so that taking the next allocates nothing. */
void stage_shot_clear(stage_shot *self);
void stage_shot_finish(stage_shot *self);

/* One thread at a time may use it. Its own thread and context start with its first frame. */
typedef struct previewer previewer;

previewer *previewer_create(bool live, logger log);
void previewer_destroy(previewer *self); /* accepts null */

/* The two halves of previewer_draw(). The list borrows from the shot, and lasts until the next. Null on failure. */
const view_list *previewer_list(previewer *self, const stage_shot *shot, scrim_entity camera_entity, const int size[2],
                                scrim_status *status);
const picture *previewer_draw_list(previewer *self, const view_list *list, scrim_status *status);

/* A reference to an opaque RGBA8 picture of `size`, or for null, of the camera's resolution. Null on failure. */
const picture *previewer_draw(previewer *self, const stage_shot *shot, scrim_entity camera_entity, const int size[2],
                              scrim_status *status);
