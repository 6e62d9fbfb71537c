/* Shows pictures in a window, on a thread of its own, so that waiting for one display holds up nothing else. */
#pragma once

#include "base/log.h"
#include "plan/plan.h"
#include "render/gl_context.h"

typedef struct gl_painter gl_painter;

typedef struct gl_painter_desc {
    gl_context context;         /* the window's, sharing its objects with the renderer's */
    void (*swap)(void *handle); /* shows what has been drawn, and may wait for the display */
    logger log;
} gl_painter_desc;

gl_painter *gl_painter_start(const gl_painter_desc *desc, scrim_status *status);
/* Accepts null. Call it before the renderer whose results it shows is destroyed. */
void gl_painter_stop(gl_painter *self);

/* Has a picture of any format drawn over black, on a window of `size` pixels. It never waits, and replaces a picture
 * that has not been begun. `to_source` is as in plan_draw. */
void gl_painter_show(gl_painter *self, const picture *frame, affine to_source, const int size[2]);
