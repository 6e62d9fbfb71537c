/* Draws 3D views, on a thread and an OpenGL context of its own. One thread at a time may use it. */
#pragma once

#include "base/log.h"
#include "base/thread.h"
#include "plan/view.h"

typedef struct view_renderer view_renderer;

/* A live one gives way to other threads, and on software OpenGL takes fewer samples. It returns at once. */
view_renderer *view_renderer_create(bool live, logger log);
void view_renderer_destroy(view_renderer *self); /* accepts null */

/* A reference to an opaque RGBA8 picture with packed rows, or null. The same list always gives the same pixels. */
const picture *view_renderer_draw(view_renderer *self, const view_list *list, scrim_status *status);

/* Of the last frame. */
typedef struct view_counts {
    int mesh_passes, mesh_draws; /* the view itself is one pass, and each shadow map that was drawn again another */
    int uploads;                 /* of meshes and pictures */
    int meshes_kept;
} view_counts;

view_counts view_renderer_counts(const view_renderer *self);
