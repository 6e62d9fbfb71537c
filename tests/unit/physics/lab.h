/* A simulation of a show that is written as for rig_create(). */
#pragma once

#include "show/rig.h"

#include "geometry/triple.h"
#include "physics/simulation.h"

#define G 9.81
/* Its top is at y = 0. */
#define FLOOR_WITH(fields) \
    "'floor': {'body': {'kind': 'static', 'size': [40, 1, 40]" fields "}, 'transform': {'position': [0, -0.5, 0]}}"
#define FLOOR FLOOR_WITH("")

typedef struct lab {
    rig *show;
    simulation *running;
} lab;

/* A model whose file is "tray" is concave: 4 by 4 m, with a floor from y = -0.25 to 0, and a rim up to y = 1. One whose
 * file is "cube" is a 1 m cube. */
PRINTF_LIKE(1) lab lab_start(const char *entities, ...);
/* Gives those models their meshes, and simulates the show as it now is. */
void lab_restart(lab *self, int64_t first_frame);
void lab_finish(lab *self);

void lab_run(lab *self, int frames);
const body_record *lab_body(const lab *self, const char *id);
const joint_record *lab_joint(const lab *self, const char *id);

static inline double length_of(const float vector[3])
{
    return triple_length((triple){{vector[0], vector[1], vector[2]}});
}
