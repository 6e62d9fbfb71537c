/* What the parts of a simulation share. All that takes a simulation here runs within a turn (turns.h), but the record.
 */
#pragma once

#include "physics/simulation.h"
#include "shapes/collider.h"

/* The part of an error that a step mends. */
#define MENDING 0.2

typedef struct sim_body {
    const setup_body *given;
    struct sim_body *mover; /* the dynamic body that it is a part of, or itself */
    placing in_mover;
    const collider *shape;
    dGeomID geom;
    placing now;
    triple travel; /* of its shape, in this step */
    double swing;  /* the most that turning adds to that */
    /* Of the forces on it in this step, and of its loads over the frame. */
    triple force_sum;
    double force_total, load_sum;

    /* The rest is only a mover's. */
    dBodyID id;    /* null if it is static */
    triple centre; /* of mass, in its frame */
    double mass;
    dMass spread;                /* about that centre */
    double leverage, stiffening; /* the forces of its joints times their arms, in the last step and of late */
    placing start, from, to;     /* the last two are where the show puts it at this frame's ends */
    bool free;                   /* it is dynamic, and has been released */
    bool just_freed;
    bool driven_on; /* it is not free, and moves in this frame */
    bool touched;   /* by a contact, a joint or a cable, in this step */

    /* Bodies that touch or are joined make an island, which is solved, sleeps and wakes as one. */
    struct sim_body *toward_root;
    struct sim_body *next_asleep; /* a ring; null while it is awake */
    double still_seconds;
    struct {
        int rows;
        bool jointed, restless;
        struct sim_body *sleeper;
    } island; /* of a root */
} sim_body;

/* What the show asks of a joint or a cable on a frame. */
typedef struct joint_orders {
    joint_motor motor;
    double target, strength; /* in radians or metres; a cable's target is its length */
    triple top;              /* of a cable that hangs from the world */
} joint_orders;

typedef struct sim_joint {
    const setup_joint *given;
    sim_body *body, *to; /* `to` is null for the world */
    placing on_body, on_to;
    /* ODE wants a first body that is not static, so the ends may be swapped. The sign is then -1. */
    dBodyID ends[2];
    double sign;
    dJointID id; /* null for a cable, and if it holds nothing */
    joint_orders from, until;
    double first_length;
    bool working;           /* in this step, an end is free and awake */
    dJointFeedback felt[3]; /* by the joint itself, and by its stops or the cable */
    double value, speed;    /* in radians or metres */
    triple force;           /* on `body` */
    double torque, force_sum, torque_sum;
} sim_joint;

typedef struct body_pair {
    sim_body *first, *second;
} body_pair;

typedef struct swept_box {
    sim_body *body;
    dReal sides[3][2];
} swept_box;

typedef struct sim_contact {
    body_pair between; /* the first is free */
    dContactGeom touch;
    dJointFeedback felt;
} sim_contact;

typedef struct sim_record {
    ARRAY(body_record) bodies;
    ARRAY(joint_record) joints;
    ARRAY(contact_record) contacts;
} sim_record;

struct simulation {
    physics_setup *setup;
    double step_seconds;
    triple gravity;
    int64_t age;
    int32_t step; /* within the frame */

    dThreadingImplementationID threading;
    dWorldID world;
    dJointGroupID passing; /* the joints of one step */
    collider_list shapes;
    ARRAY(sim_body) bodies; /* these two never grow, and are in the setup's order */
    ARRAY(sim_joint) joints;
    ARRAY(body_pair) joined; /* movers that do not collide, sorted */
    ARRAY(swept_box) boxes;
    ARRAY(body_pair) near;
    ARRAY(sim_contact) contacts; /* those of sleepers stay as they were */

    struct {
        sim_body *body;
        triple point, target; /* in its frame, and on the stage */
    } hand;

    sim_record records[2];
    physics_frame frame; /* the last good one of those */
    bool failed, ode_gave_up;
    scrim_status failure;
};

static inline bool body_is_awake(const sim_body *body)
{
    return body && body->mover->free && !body->mover->next_asleep;
}

/* How far through the frame a step starts, or with 1, ends. */
static inline double step_amount(const simulation *self, int later)
{
    return (double)(self->step + later) / self->setup->steps;
}

/* ---- bodies.c ---- */

void bodies_create(simulation *self);
/* After the setup has been moved to the frame's end. */
void bodies_begin_frame(simulation *self);
void bodies_before_step(simulation *self);
void bodies_after_step(simulation *self);
/* Puts a mover where it would be so long after the start of the step, if nothing acted on it. */
void body_coast(sim_body *body, double seconds);
/* Of a point on the stage that the body carries. */
triple body_velocity_at(const sim_body *body, triple point);
/* The first that is not finite, or impossibly fast or far; or null. */
const sim_body *bodies_find_wild(const simulation *self);
const sim_body *bodies_find_fastest(const simulation *self);
/* Counts the force of a joint or a cable, at a point on the stage, towards its leverage. It accepts null. */
void body_feel_lever(sim_body *body, triple force, triple point);
/* Counts a force towards its load in this step. It accepts null. */
void body_feel(sim_body *body, triple force);
/* How soft a contact or a cable between them is, as ODE's CFM: `part` of what the lighter would give way by itself. */
double bodies_softness(const simulation *self, const sim_body *first, const sim_body *second, double part);

/* ---- joints.c ---- */

void joints_create(simulation *self);
void joints_begin_frame(simulation *self);
/* Whether its motor, its winch or its top moves in this frame. */
bool joint_is_driven(const sim_joint *tie);
void joints_before_step(simulation *self);
/* Before the bodies have taken their new places, and after. */
void joints_gather_forces(simulation *self);
void joints_measure(simulation *self);
placing joint_frame_on_body(const sim_joint *tie);
placing joint_frame_on_to(const sim_joint *tie);

/* ---- pulls.c ---- */

/* Each adds what holds a cable, the stops of a joint, or the hand for one step. */
void cable_pull(simulation *self, sim_joint *tie);
void stops_push(simulation *self, sim_joint *tie);
void hand_pull(simulation *self);

/* ---- nearness.c ---- */

void nearness_create(simulation *self);
/* Lists the pairs that may meet in this step. The first of each is free. */
void nearness_find(simulation *self);

/* ---- contacts.c ---- */

void contacts_create(simulation *self);
void contacts_gather_forces(simulation *self);

/* ---- islands.c ---- */

/* Wakes what is near to or joined to something that moves, and then starts each body as an island of its own. */
void islands_begin(simulation *self);
/* Notes a constraint of so many rows, which ODE has between those bodies. The second may be null. */
void islands_link(dBodyID first, dBodyID second, int rows, bool is_joint);
/* False if ODE has no memory. */
bool islands_solve(simulation *self);
void islands_sleep(simulation *self);

/* ---- record.c ---- */

/* Makes the state into the simulation's frame. If a body's numbers are not finite, returns it and changes nothing. */
const sim_body *record_take(simulation *self);
void record_finish(sim_record *self);
