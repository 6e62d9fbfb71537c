/* What a simulation did, as plain data. Everything is on the stage, in metres, seconds, degrees and newtons, unless it
 * says otherwise. The records are also a bake file's, byte for byte, so they never change: see docs/physics.md. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    BODY_SIMULATED = 1, /* it is dynamic, so a bake sets its pose. The same on every frame */
    BODY_HELD = 2,      /* and has not been released yet */
    BODY_ASLEEP = 4,
};

typedef struct body_record {
    float position[3], turn[4];             /* stage_rigid_matrix() of its entity; the quaternion is x, y, z, w */
    float own_position[3], own_rotation[3]; /* the `transform` that puts a simulated one there, in its parent's frame */
    float velocity[3];                      /* of its origin */
    float spin[3];                          /* about each of the stage's axes, in degrees a second */
    float load; /* what it carries or is pressed by: its weight, if it only hangs or stands. Mean over the frame */
    uint32_t flags;
} body_record;

/* Of a joint or a cable. The forces are means over the frame. */
typedef struct joint_record {
    float position[3], turn[4]; /* the entity's own frame, as `to` carries it: where limits are, and a cable's top */
    float end[3];               /* the end that `body` carries */
    float value;  /* a hinge's angle, a ball's swing, a slider's travel, or the length of cable that is paid out */
    float speed;  /* how fast that changes */
    float force;  /* a cable's tension, which is 0 while it is slack */
    float torque; /* about the joint, in newton metres */
} joint_record;

typedef struct contact_record {
    float position[3];
    float force[3];     /* on the first body, with friction; the second feels the opposite */
    uint32_t bodies[2]; /* places among the frame's bodies */
} contact_record;

/* Whether its numbers are finite and within reason, its quaternion of length 1, and its places in range. */
bool body_record_is_sound(const body_record *record);
bool joint_record_is_sound(const joint_record *record);
bool contact_record_is_sound(const contact_record *record, uint32_t body_count);

/* One frame. Which entity each body and joint is, a physics_setup or a `bake` component says. */
typedef struct physics_frame {
    const body_record *bodies;
    const joint_record *joints;
    const contact_record *contacts;
    uint32_t body_count, joint_count, contact_count;
} physics_frame;

enum { BAKE_MOST_FRAMES = 1000000, BAKE_LONGEST_ENGINE = 15 };

/* A bake file: a shared, immutable block (base/shared.h), in which every number is finite and every place in range. */
typedef struct bake_data {
    /* At least two. A bake of N frames has N + 1, as a move's keys do: the last is what a park or `hold` shows. */
    const physics_frame *frames;
    uint32_t frame_count, body_count, joint_count;
    double fps;
    uint64_t digest; /* physics_digest() of what was simulated */
    char engine[BAKE_LONGEST_ENGINE + 1];
} bake_data;
