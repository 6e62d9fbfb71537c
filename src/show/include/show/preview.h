/* What only the 3D view reads: lights, and a camera's switches. */
#pragma once

#include "show/stage.h"

enum { LIGHTS_MOST = 3 };

typedef enum light_kind { LIGHT_SPOT, LIGHT_SUN, LIGHT_POINT } light_kind;

typedef struct stage_light {
    light_kind kind;
    float color[4], intensity;
    float angle, softness;
    bool enabled;
} stage_light;

typedef enum preview_heat { PREVIEW_PICTURE, PREVIEW_DENSITY, PREVIEW_OVERLAP } preview_heat;

typedef struct preview {
    bool grid, beams, markers;
    preview_heat heat;
    float ambient;
    bool trajectories, velocities, contacts, joints, tension, stress;
} preview;

/* Warns of lights that are left out. */
void lights_review(const scrim_world *world, const logger *log);
