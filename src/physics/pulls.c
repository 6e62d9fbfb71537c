/* Constraints that act one way only. ODE's own stops wait until they have been passed, by as much as a step's travel;
 * these look ahead, and allow just the speed that closes the gap. */
#include "state.h"

/* Metres or radians a second. A gap that is overrun by much is mended gently. */
static const double fastest_mending = 1;
/* Enough for several cables to share a load evenly: each stretches by a few hundredths of a millimetre. The most is for
 * a light hook with a heavy load. */
static const double cable_softness = 0.01, most_cable_softness = 1e-6;
/* The hand is a damped spring of so many radians a second, which never stretches farther than this. */
static const double hand_quickness = 12, hand_reach_metres = 1, hand_spin_damping = 3;

/* How fast a gap may close. */
static double allowed_speed(const simulation *self, double gap)
{
    return gap > 0 ? gap / self->step_seconds : fmax(MENDING * gap / self->step_seconds, -fastest_mending);
}

/* A contact without friction: the body moves away along `outward` no faster than `speed`. */
static void limit_travel(simulation *self, const sim_joint *tie, triple outward, double speed, double softness,
                         dJointFeedback *felt)
{
    const dContact contact = {
        .surface = {.mode = dContactMotionN | dContactSoftCFM, .motionN = -speed, .soft_cfm = softness},
        .geom = {{XYZ(joint_frame_on_body(tie).at)}, {XYZ(triple_times(outward, -tie->sign))}}};
    dJointID id = dJointCreateContact(self->world, self->passing, &contact);
    dJointAttach(id, tie->ends[0], tie->ends[1]);
    dJointSetFeedback(id, felt);
}

/* Likewise for turning. A motor that is told it is one radian past its stop moves at minus its ERP each step. */
static void limit_turn(simulation *self, const sim_joint *tie, triple outward, double speed, dJointFeedback *felt)
{
    dJointID id = dJointCreateAMotor(self->world, self->passing);
    dJointAttach(id, tie->ends[0], tie->ends[1]);
    dJointSetAMotorNumAxes(id, 1);
    dJointSetAMotorAxis(id, 0, 0, XYZ(triple_times(outward, tie->sign)));
    dJointSetAMotorAngle(id, 0, 1);
    dJointSetAMotorParam(id, dParamHiStop, 0);
    dJointSetAMotorParam(id, dParamStopERP, -speed * self->step_seconds);
    dJointSetFeedback(id, felt);
}

void cable_pull(simulation *self, sim_joint *tie)
{
    const triple span = triple_add(joint_frame_on_body(tie).at, joint_frame_on_to(tie).at, -1);
    const double apart = triple_length(span);
    if (apart < 1e-9)
        return;
    const triple outward = triple_times(span, 1 / apart);
    const double paid_out =
        tie->until.target - tie->from.target + triple_dot(triple_add(tie->until.top, tie->from.top, -1), outward);
    limit_travel(self, tie, outward, allowed_speed(self, tie->value - apart) + paid_out * self->setup->fps,
                 fmin(bodies_softness(self, tie->body, tie->to, cable_softness), most_cable_softness), &tie->felt[1]);
}

static void limit_swing(simulation *self, sim_joint *tie)
{
    const joint *given = &tie->given->given;
    const placing fixed = joint_frame_on_to(tie), moved = joint_frame_on_body(tie);
    const triple outward = triple_cross(placing_axis(&fixed, given->axis), placing_axis(&moved, given->axis));
    if (joint_limit_is_set(given->max) && triple_length(outward) > 1e-9)
        limit_turn(self, tie, triple_unit(outward), allowed_speed(self, fmax(given->max, 0) * M_PI / 180 - tie->value),
                   &tie->felt[1]);
}

void stops_push(simulation *self, sim_joint *tie)
{
    const joint *given = &tie->given->given;
    if (given->kind == JOINT_BALL)
        limit_swing(self, tie);
    const placing frame = joint_frame_on_to(tie);
    for (int side = 0; given->kind >= JOINT_HINGE && side < 2; side++) {
        const double limit = side ? given->max : given->min, sign = side ? 1 : -1;
        const triple outward = triple_times(placing_axis(&frame, given->axis), sign);
        if (!joint_limit_is_set(limit))
            continue;
        if (given->kind == JOINT_HINGE)
            limit_turn(self, tie, outward, allowed_speed(self, sign * (limit * M_PI / 180 - tie->value)),
                       &tie->felt[1 + side]);
        else
            limit_travel(self, tie, outward, allowed_speed(self, sign * (limit - tie->value)),
                         dWorldGetCFM(self->world), &tie->felt[1 + side]);
    }
}

void hand_pull(simulation *self)
{
    if (!body_is_awake(self->hand.body))
        return;
    sim_body *body = self->hand.body->mover;
    const triple point = placing_point(&self->hand.body->now, self->hand.point),
                 way = triple_add(self->hand.target, point, -1);
    const double pull = self->step_seconds * body->mass * hand_quickness * hand_quickness,
                 drag = 2 * body->mass * hand_quickness;
    dJointID id = dJointCreateBall(self->world, self->passing);
    dJointAttach(id, body->id, NULL);
    dJointSetBallAnchor(id, XYZ(point));
    dJointSetBallAnchor2(id,
                         XYZ(triple_add(point, way, hand_reach_metres / fmax(triple_length(way), hand_reach_metres))));
    dJointSetBallParam(id, dParamERP, pull / (pull + drag));
    dJointSetBallParam(id, dParamCFM, 1 / (pull + drag));
    dBodySetAngularVel(body->id, XYZ(triple_times(triple_of(dBodyGetAngularVel(body->id)),
                                                  exp(-hand_spin_damping * self->step_seconds))));
    islands_link(body->id, NULL, 3, false);
    body->still_seconds = 0;
}
