#include "state.h"

#include <cglm/cglm.h>

#include "stage/reposing.h"

/* Adding zero leaves no -0. */
static void put(float to[3], triple from)
{
    for (int axis = 0; axis < 3; axis++)
        to[axis] = (float)from.at[axis] + 0.0F;
}

static void put_placing(float position[3], float turn[4], placing from)
{
    put(position, from.at);
    put(turn, triple_of(from.turn + 1));
    turn[3] = (float)from.turn[0];
}

static void put_own_pose(const simulation *self, const sim_body *body, body_record *record)
{
    mat4 parent = GLM_MAT4_IDENTITY_INIT;
    if (body->given->above != NO_BODY)
        placing_matrix(self->bodies.items[body->given->above].now, parent);
    glm_mul(parent, (vec4 *)body->given->parent, parent);
    double turn[3][3];
    for (int column = 0; column < 3; column++) {
        const triple axis = placing_axis(&body->now, column);
        for (int row = 0; row < 3; row++)
            turn[row][column] = axis.at[row];
    }
    triple position, degrees;
    repose_within(parent, body->now.at.at, (const double(*)[3])turn, position.at, degrees.at);
    put(record->own_position, position);
    put(record->own_rotation, degrees);
}

/* A body's first step has only half its kick, so the forces of that frame have acted for half a step less. */
static double steps_felt(const simulation *self, const sim_body *body)
{
    const bool began = self->age == 0 || (body && body->mover->given->given.release == self->age);
    return self->setup->steps - (began ? 0.5 : 0);
}

static body_record record_of_body(const simulation *self, const sim_body *body)
{
    const sim_body *mover = body->mover;
    body_record record = {.load = (float)(body->load_sum / steps_felt(self, body)),
                          .flags = mover->next_asleep ? BODY_ASLEEP : 0};
    put_placing(record.position, record.turn, body->now);
    /* In flight ODE's speed is that of half a step ago. */
    const bool flying = body_is_awake(body) && !mover->touched && !mover->just_freed;
    put(record.velocity,
        triple_add(body_velocity_at(body, body->now.at), self->gravity, flying ? self->step_seconds / 2 : 0));
    if (mover->id)
        put(record.spin, triple_times(triple_of(dBodyGetAngularVel(mover->id)), 180 / M_PI));
    if (body->given->given.kind == BODY_DYNAMIC) {
        record.flags |= BODY_SIMULATED | (body->free ? 0 : BODY_HELD);
        put_own_pose(self, body, &record);
    }
    return record;
}

static joint_record record_of_joint(const simulation *self, const sim_joint *tie)
{
    const double unit = tie->given->is_cable || tie->given->given.kind == JOINT_SLIDER ? 1 : 180 / M_PI;
    const double steps = fmin(steps_felt(self, tie->body), steps_felt(self, tie->to));
    joint_record record = {.value = (float)(tie->value * unit),
                           .speed = (float)(tie->speed * unit),
                           .force = (float)(tie->force_sum / steps),
                           .torque = (float)(tie->torque_sum / steps)};
    put_placing(record.position, record.turn, joint_frame_on_to(tie));
    put(record.end, joint_frame_on_body(tie).at);
    return record;
}

const sim_body *record_take(simulation *self)
{
    sim_record *next = &self->records[self->frame.bodies == self->records[0].bodies.items];
    next->bodies.count = next->joints.count = next->contacts.count = 0;
    ARRAY_EACH (body, self->bodies) {
        ARRAY_PUSH(next->bodies, record_of_body(self, body));
        if (!body_record_is_sound(&ARRAY_LAST(next->bodies)))
            return body;
    }
    ARRAY_EACH (tie, self->joints) {
        ARRAY_PUSH(next->joints, record_of_joint(self, tie));
        if (!joint_record_is_sound(&ARRAY_LAST(next->joints)))
            return tie->body;
    }
    ARRAY_EACH (each, self->contacts) {
        contact_record record = {.bodies = {(uint32_t)(each->between.first - self->bodies.items),
                                            (uint32_t)(each->between.second - self->bodies.items)}};
        put(record.position, triple_of(each->touch.pos));
        put(record.force, triple_of(each->felt.f1));
        if (!contact_record_is_sound(&record, (uint32_t)self->bodies.count))
            return each->between.first;
        if (glm_vec3_norm2(record.force) > 0)
            ARRAY_PUSH(next->contacts, record);
    }
    self->frame =
        (physics_frame){next->bodies.items,           next->joints.items,           next->contacts.items,
                        (uint32_t)next->bodies.count, (uint32_t)next->joints.count, (uint32_t)next->contacts.count};
    return NULL;
}

void record_finish(sim_record *self)
{
    ARRAY_FREE(self->bodies);
    ARRAY_FREE(self->joints);
    ARRAY_FREE(self->contacts);
}
