/* Projectors: lenses on the stage that show the screens in front of them. */
#pragma once

#include "geometry/beam.h"
#include "show/stage.h"

typedef beam_pin projector_point;

typedef struct projector {
    int32_t resolution[2];
    float throw, shift[2], distortion[2];
    float near, far;
    bool enabled;
    scrim_list targets; /* of scrim_entity */
    bool blend;
    float gamma;
    scrim_list points; /* of projector_point */
    bool pin;
} projector;

/* On a projector, it lays a wireframe and crosshairs over the picture. */
typedef struct calibrating {
    int32_t selected;   /* one of `points`, or -1 */
    float crosshair[2]; /* below 0 if there is none */
    bool wireframe;
} calibrating;

lens projector_lens(const projector *self);
/* Its values and its light on this tick, with the warp that `pin` asks for. False if it is no projector. */
bool projector_beam(stage_state now, scrim_entity entity, projector *settings, beam *light);

/* Whether it shows a screen, as far as `targets` and the screen's kind go. */
bool projector_targets(const projector *self, const scrim_world *world, scrim_entity screen_entity);
