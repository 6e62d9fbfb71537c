/* All that a simulation reads of a show, and nothing else. It is worked out from a snapshot, on any one thread. */
#pragma once

#include <cglm/types.h>

#include "base/memory.h"
#include "geometry/mesh.h"
#include "show/physics/parts.h"

enum { NO_BODY = -1 };

/* What is flat, as a screen is, gets this thickness, or everything would pass through it. */
#define BODY_FLAT_METRES 0.02F

/* A body's frame is stage_rigid_matrix() of its entity. */
typedef struct setup_body {
    scrim_entity entity;
    /* Its `shape` is never auto, its `size` is that of the shape's box in metres, with scale, and its `release` counts
     * from the first frame, and is 0 if it is not held. What its kind has no use for is zero. */
    rigid_body given;
    vec3 middle;      /* of that box, in its frame */
    const mesh *mesh; /* of a hull or a mesh */
    mat3 stretch;     /* from the mesh to its frame */
    /* The nearest dynamic body among its parents, or NO_BODY. One that is not dynamic itself is a part of that. */
    int32_t above;
    bool animated; /* keys or moves may change what physics_setup_seek() gives for it */

    /* On the frame that was last sought, as if nothing were simulated or baked: */
    mat4 frame;
    mat4 parent; /* of a dynamic one, its parent's stage_matrix(): in the frame of `above`, if there is one */
} setup_body;

/* A joint or a cable. */
typedef struct setup_joint {
    scrim_entity entity;
    bool is_cable, animated;
    int32_t body, to; /* places among the bodies; `to` is NO_BODY for the world */
    vec3 point;       /* a cable's end, in the body's frame */

    /* On the frame that was last sought: */
    joint given;   /* of a joint, with no references and no rating */
    double length; /* of a cable; negative to keep the one that it starts with */
    mat4 frame;    /* stage_rigid_matrix(). Only a cable that hangs from the world follows it after the first frame */
} setup_joint;

/* Read its members, and do not write them. Bodies and joints are in an order that follows from what they are, so
 * neither ids nor the order of edits change a simulation. Joints that name no body are left out. */
typedef struct physics_setup {
    const scrim_world *world; /* the snapshot, which it retains */
    scrim_world *run;
    int64_t first_frame;
    double fps;
    int32_t steps; /* in each frame */
    physics_settings settings;
    ARRAY(setup_body) bodies;
    ARRAY(setup_joint) joints;
} physics_setup;

/* Where a bake ends if nobody says: with the show's timeline, or if that has no length, after ten seconds. */
int64_t baking_default_end(const scrim_world *world);

/* As the show is on `first_frame` of its own timeline. Null, with the address, if a body's model has no mesh. */
physics_setup *physics_setup_create(const scrim_world *snapshot, int64_t first_frame, scrim_status *status);
void physics_setup_destroy(physics_setup *self); /* accepts null */
/* Moves what is animated to so many frames after the first. It allocates nothing. */
void physics_setup_seek(physics_setup *self, int64_t frames);

/* Changes when anything that a simulation of that many frames reads does, and not otherwise: not with a colour, a
 * rating or an id, nor when all of it is moved in time. It leaves the setup on its first frame. */
uint64_t physics_digest(physics_setup *self, int64_t frames);
