/* Where cables, joints and bodies are on one tick, so that what is drawn is also what is picked. */
#pragma once

#include "base/memory.h"
#include "show/physics/parts.h"
#include "show/physics/take.h"

/* Its zero value is ready for rigging_see(). */
typedef struct rigging {
    stage_state now;
    physics_take take;
    ARRAY(uint32_t) places; /* by entity index, among the take's bodies or its joints */
} rigging;

void rigging_see(rigging *self, stage_state now);
void rigging_finish(rigging *self);

/* On the frame that is showing. Null if nothing is, or the entity is not in it. */
const body_record *rigging_body_record(const rigging *self, scrim_entity entity);
const joint_record *rigging_joint_record(const rigging *self, scrim_entity entity);

/* Of a joint, or of a cable's top: without scale, and carried along by what it is fixed to. */
void rigging_frame(const rigging *self, scrim_entity entity, mat4 frame);

enum { CABLE_MOST_POINTS = 25 };

/* From its top to its body. It has two points if it is taut, and only its top if it has no body. */
typedef struct cable_path {
    vec3 points[CABLE_MOST_POINTS];
    size_t count;
} cable_path;

cable_path rigging_cable(const rigging *self, scrim_entity entity);

/* Is given each line of a drawing, on the stage. */
typedef struct pen {
    void (*line)(void *context, const float from[3], const float to[3]);
    void *context;
} pen;

/* Around `middle`, from `x` towards `y`, whose lengths are its radii. */
void pen_arc(pen with, const float middle[3], const float x[3], const float y[3], float from_degrees, float to_degrees);

/* Draws what a body collides as, unless it is a screen or a prop, which can be seen anyway. */
void rigging_outline(const rigging *self, scrim_entity entity, pen with);
/* Draws it where its own `transform` puts it, if the take that is showing has it somewhere else. */
void rigging_outline_start(const rigging *self, scrim_entity entity, pen with);
