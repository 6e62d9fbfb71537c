/* Moving a camera as a 3D view's user does. */
#pragma once

#include "show/camera.h"

/* These are done in order. Its zero value changes nothing. */
typedef struct navigation {
    bool frames;
    const scrim_entity *framed; /* are brought into view, with what they carry; with none, the whole stage is */
    size_t framed_count;
    double orbit[2]; /* degrees to the right and up that the camera goes around what it is looking at */
    double pan[2];   /* pixels to the right and down that this then moves in the picture */
    double zoom;     /* how many times nearer the camera comes, if not 0 */
} navigation;

typedef struct viewpoint {
    double position[3], rotation[3]; /* of its transform */
    double distance;                 /* of its orbit */
} viewpoint;

/* The camera starts from its pose in `own`, and frames things as they are in `now`. It never goes over the top, nor so
 * near or far that what it is looking at would be clipped. Orbiting levels it. */
viewpoint navigate(stage_state own, stage_state now, scrim_entity camera_entity, const navigation *asked);
