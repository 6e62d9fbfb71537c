/* Handles that move, rotate and scale what a camera's `selection` names. */
#pragma once

#include "show/camera.h"
#include "show/steering.h"

/* Where they stand, on the stage. */
typedef struct handle_frame {
    handle_tool tool;
    vec3 origin;
    mat3 axes;
} handle_frame;

/* A line to draw over the view, in its pixels. */
typedef struct handle_stroke {
    handle_axes handle;
    vec2 ends[2];
} handle_stroke;

enum { HANDLES_MOST_STROKES = 160 };

typedef struct handle_set {
    handle_frame frame;
    size_t count;
    handle_stroke strokes[HANDLES_MOST_STROKES];
} handle_set;

/* They are the same size on the picture at any distance. One that is seen too nearly end on to be dragged is left out.
 * False, with no strokes, if there are none to see. */
bool handles_lay_out(stage_state now, const selection *chosen, const camera_view *view, handle_set *set);
handle_axes handles_at(const handle_set *set, const float pixel[2], const camera_view *view);
/* Whether a tool has such a handle. */
bool handles_have(handle_tool tool, handle_axes handle);

/* Whether an entity stands on the stage, and has no ancestor in the list that carries it along. */
bool handles_carry(const scrim_world *world, scrim_entity entity, const scrim_entity *list, size_t count);

/* A handle that was taken hold of at one pixel, and is now at another. */
typedef struct handle_drag {
    handle_frame frame; /* as it was then */
    handle_axes handle;
    vec2 from, to;
    float snap; /* a grid in metres, or a step in degrees or of scale; 0 for none */
} handle_drag;

/* Takes an entity's pose from what it was when the drag began to what it is now. */
void handles_drag(const handle_drag *drag, const camera_view *view, stage_state now, transform *pose);
