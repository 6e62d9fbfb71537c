#include "state.h"

#include <string.h>

/* How fast a motor closes the gap to its position, per second. */
static const double servo_gain = 10;

placing joint_frame_on_body(const sim_joint *tie)
{
    return placing_times(tie->body->now, tie->on_body);
}

placing joint_frame_on_to(const sim_joint *tie)
{
    return tie->to ? placing_times(tie->to->now, tie->on_to) : tie->on_to;
}

static joint_orders orders_of(const sim_joint *tie)
{
    const setup_joint *given = tie->given;
    if (given->is_cable)
        return (joint_orders){.target = given->length < 0 ? tie->first_length : given->length,
                              .top = triple_of_floats(given->frame[3])};
    return (joint_orders){given->given.motor, given->given.target * (given->given.kind == JOINT_HINGE ? M_PI / 180 : 1),
                          given->given.strength};
}

static dJointID create_in_ode(simulation *self, const sim_joint *tie, placing frame)
{
    static dJointID (*const makers[])(dWorldID, dJointGroupID) = {[JOINT_FIXED] = dJointCreateFixed,
                                                                  [JOINT_BALL] = dJointCreateBall,
                                                                  [JOINT_HINGE] = dJointCreateHinge,
                                                                  [JOINT_SLIDER] = dJointCreateSlider};
    const joint *given = &tie->given->given;
    const triple axis = triple_times(placing_axis(&frame, given->axis), tie->sign);
    dJointID id = makers[given->kind](self->world, NULL);
    dJointAttach(id, tie->ends[0], tie->ends[1]);
    switch (given->kind) {
    case JOINT_FIXED:
        dJointSetFixed(id);
        break;
    case JOINT_BALL:
        dJointSetBallAnchor(id, XYZ(frame.at));
        break;
    case JOINT_HINGE:
        dJointSetHingeAnchor(id, XYZ(frame.at));
        dJointSetHingeAxis(id, XYZ(axis));
        break;
    case JOINT_SLIDER:
        dJointSetSliderAxis(id, XYZ(axis));
        break;
    }
    return id;
}

static void create_joint(simulation *self, sim_joint *tie)
{
    const placing frame = placing_of_matrix(tie->given->frame);
    tie->on_to = tie->to ? placing_within(tie->to->now, frame) : frame;
    tie->on_body = tie->given->is_cable ? (placing){triple_of_floats(tie->given->point), {1}}
                                        : placing_within(tie->body->now, frame);
    tie->first_length = sqrt(triple_distance_squared(joint_frame_on_body(tie).at, frame.at));
    tie->from = tie->until = orders_of(tie);
    tie->value = tie->given->is_cable ? tie->from.target : 0;

    dBodyID body = tie->body->mover->id, to = tie->to ? tie->to->mover->id : NULL;
    if (body == to)
        return;
    tie->sign = body ? 1 : -1;
    tie->ends[0] = body ? body : to;
    tie->ends[1] = body ? to : NULL;
    if (tie->given->is_cable)
        return;
    tie->id = create_in_ode(self, tie, frame);
    dJointSetFeedback(tie->id, tie->felt);
}

void joints_create(simulation *self)
{
    ARRAY_RESERVE(self->joints, self->setup->joints.count + 1);
    ARRAY_EACH (given, self->setup->joints) {
        ARRAY_PUSH(self->joints, (sim_joint){given, self->bodies.items + given->body,
                                             given->to == NO_BODY ? NULL : self->bodies.items + given->to});
        create_joint(self, &ARRAY_LAST(self->joints));
    }
}

void joints_begin_frame(simulation *self)
{
    ARRAY_EACH (tie, self->joints) {
        tie->from = tie->until;
        tie->until = orders_of(tie);
        tie->force_sum = tie->torque_sum = 0;
    }
}

bool joint_is_driven(const sim_joint *tie)
{
    const joint_orders *from = &tie->from, *until = &tie->until;
    return from->motor != until->motor || from->target != until->target || from->strength != until->strength ||
           (from->motor == MOTOR_SPEED && from->target != 0) || triple_distance_squared(from->top, until->top) > 0;
}

static void run_motor(const simulation *self, const sim_joint *tie)
{
    const joint_orders *from = &tie->from;
    const double change = from->motor == tie->until.motor ? tie->until.target - from->target : 0;
    const double speed =
        from->motor == MOTOR_SPEED
            ? from->target + change * (step_amount(self, 0) + step_amount(self, 1)) / 2
            : change * self->setup->fps + servo_gain * (from->target + change * step_amount(self, 0) - tie->value);
    void (*set)(dJointID, int, dReal) =
        tie->given->given.kind == JOINT_HINGE ? dJointSetHingeParam : dJointSetSliderParam;
    set(tie->id, dParamVel, speed);
    set(tie->id, dParamFMax, from->strength);
}

void joints_before_step(simulation *self)
{
    ARRAY_EACH (tie, self->joints) {
        tie->working = tie->ends[0] && (body_is_awake(tie->body) || body_is_awake(tie->to));
        if (tie->id)
            (tie->working ? dJointEnable : dJointDisable)(tie->id);
        if (!tie->working)
            continue;
        memset(tie->felt, 0, sizeof tie->felt);
        islands_link(tie->ends[0], tie->ends[1], !tie->id ? 1 : tie->given->given.kind == JOINT_BALL ? 3 : 6, true);
        if (!tie->id) {
            cable_pull(self, tie);
            continue;
        }
        if (tie->given->given.kind >= JOINT_HINGE)
            run_motor(self, tie);
        stops_push(self, tie);
    }
}

static void read_forces(sim_joint *tie)
{
    triple force = {{0}}, torque = {{0}};
    for (size_t i = 0; i < COUNT_OF(tie->felt); i++) {
        force = triple_add(force, triple_of(tie->felt[i].f1), 1);
        torque = triple_add(torque, triple_of(tie->felt[i].t1), 1);
    }
    /* ODE's torque is about the first body's centre of mass. */
    const sim_body *first = dBodyGetData(tie->ends[0]);
    const triple arm = triple_add(joint_frame_on_body(tie).at, placing_point(&first->now, first->centre), -1);
    tie->force = triple_times(force, tie->sign);
    tie->torque = tie->id ? triple_length(triple_add(torque, triple_cross(arm, force), -1)) : 0;
}

void joints_gather_forces(simulation *self)
{
    ARRAY_EACH (tie, self->joints) {
        if (tie->working)
            read_forces(tie);
        tie->force_sum += triple_length(tie->force);
        tie->torque_sum += tie->torque;
        body_feel_lever(tie->body, tie->force, joint_frame_on_body(tie).at);
        body_feel_lever(tie->to, tie->force, joint_frame_on_to(tie).at);
        body_feel(tie->body, tie->force);
        body_feel(tie->to, triple_times(tie->force, -1));
    }
}

static double value_of(const sim_joint *tie)
{
    const int axis = tie->given->given.axis;
    const placing moved = placing_within(joint_frame_on_to(tie), joint_frame_on_body(tie));
    switch (tie->given->given.kind) {
    case JOINT_BALL:
        return acos(CLAMP(placing_axis(&moved, axis).at[axis], -1, 1));
    case JOINT_HINGE: /* it counts whole turns */
        return tie->value + remainder(2 * atan2(moved.turn[1 + axis], moved.turn[0]) - tie->value, 2 * M_PI);
    case JOINT_SLIDER:
        return moved.at.at[axis];
    default:
        return 0;
    }
}

void joints_measure(simulation *self)
{
    const double amount = step_amount(self, 1);
    ARRAY_EACH (tie, self->joints) {
        const bool is_cable = tie->given->is_cable;
        const double value =
            is_cable ? tie->from.target + (tie->until.target - tie->from.target) * amount : value_of(tie);
        if (is_cable && !tie->to)
            tie->on_to.at = triple_add(tie->from.top, triple_add(tie->until.top, tie->from.top, -1), amount);
        tie->speed = (value - tie->value) / self->step_seconds;
        tie->value = value;
    }
}
