/* The components that a simulation reads. */
#pragma once

#include "base/log.h"
#include "show/components.h"

typedef enum body_kind { BODY_DYNAMIC, BODY_STATIC, BODY_DRIVEN } body_kind;

typedef enum body_shape {
    COLLIDER_AUTO,
    COLLIDER_BOX,
    COLLIDER_SPHERE,
    COLLIDER_CAPSULE,
    COLLIDER_HULL,
    COLLIDER_MESH,
    COLLIDER_NONE,
} body_shape;

typedef struct rigid_body {
    body_kind kind;
    body_shape shape;
    float size[3]; /* zeros to fit what it looks like */
    double mass, friction, bounce, damping, spin_damping;
    float velocity[3], spin[3];
    int64_t release;   /* -1 if it is never held */
    double rated_load; /* 0 if it has none */
} rigid_body;

typedef enum joint_kind { JOINT_FIXED, JOINT_BALL, JOINT_HINGE, JOINT_SLIDER } joint_kind;
typedef enum joint_motor { MOTOR_NONE, MOTOR_SPEED, MOTOR_POSITION } joint_motor;

/* A limit that was left out lies below minus this. */
#define JOINT_FARTHEST_LIMIT 1e5

typedef struct joint {
    joint_kind kind;
    scrim_entity body, to;
    int32_t axis; /* 0 to 2, of the entity's own frame */
    double min, max;
    joint_motor motor;
    double target, strength;
    double rated_load;
} joint;

static inline bool joint_limit_is_set(double limit)
{
    return limit >= -JOINT_FARTHEST_LIMIT;
}

/* It runs from the origin of its own entity to `point`, which is in the body's frame, with its scale. */
typedef struct cable {
    scrim_entity body;
    float point[3];
    scrim_entity to;
    double length; /* negative if it was left out */
    double rated_load;
} cable;

typedef struct physics_settings {
    float gravity[3];
    int32_t rate;
    bool sleeping;
} physics_settings;

/* The show's own, or the defaults. */
const physics_settings *physics_settings_of(const scrim_world *world);

/* Warns of bodies, joints and cables that cannot work as they are written. */
void physics_review(const scrim_world *world, const logger *log);
