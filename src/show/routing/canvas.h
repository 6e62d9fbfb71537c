/* How a screen sees the canvas that a layer is routed to. */
#pragma once

#include "show/compose.h"

typedef struct canvas_view {
    scrim_entity screen;
    int size[2];        /* of the canvas */
    int seen[4];        /* the left, top, right and bottom of what the screen shows of it */
    affine from_screen; /* from the screen's pixels to the canvas's */
    int scissor[4];     /* as a plan_draw's: the screen's pixels that lie on the canvas */
} canvas_view;

/* How a pass of `size` sees a canvas that is stretched over all of it. */
canvas_view canvas_view_whole(const int canvas[2], const int size[2]);

/* False if `to` is neither that screen nor a routing that gives it part of its canvas. A routing is laid out once in a
 * composition, when it is first asked for. */
bool canvas_view_of(composition *self, const scrim_world *run, scrim_entity to, scrim_entity screen_entity,
                    const int screen_size[2], canvas_view *view);
