#include "state.h"

#include <string.h>

/* Nothing on a stage comes near these but by an error that feeds itself. */
static const double wildest_speed = 5000, wildest_spin = 10000;

static placing shape_in_mover(const sim_body *body)
{
    const placing middle = {triple_of_floats(body->given->middle), {1}};
    return placing_times(body->in_mover, placing_times(middle, body->shape->offset));
}

static void place(sim_body *body, placing frame)
{
    dBodySetPosition(body->id, XYZ(placing_point(&frame, body->centre)));
    dBodySetQuaternion(body->id, frame.turn);
}

static void add_mass(const sim_body *part, dMass *whole)
{
    const placing placed = shape_in_mover(part);
    dMass own = part->shape->mass;
    dMatrix3 turn;
    dRfromQ(turn, placed.turn);
    dMassRotate(&own, turn);
    dMassTranslate(&own, XYZ(placed.at));
    dMassAdjust(&own, part->given->given.mass);
    dMassAdd(whole, &own);
}

static void create_mover(simulation *self, sim_body *body, dMass *mass)
{
    body->id = dBodyCreate(self->world);
    dBodySetData(body->id, body);
    dBodySetFiniteRotationMode(body->id, true);
    if (body->given->given.kind == BODY_DYNAMIC) {
        body->mass = mass->mass;
        body->centre = triple_of(mass->c);
        dMassTranslate(mass, XYZ(triple_times(body->centre, -1)));
        memset(mass->c, 0, sizeof mass->c);
        dBodySetMass(body->id, mass);
        body->spread = *mass;
    }
    dBodySetKinematic(body->id);
    place(body, body->now);
}

static void create_geom(sim_body *body)
{
    body->geom = collider_create_geom(body->shape);
    if (!body->geom)
        return;
    dGeomSetData(body->geom, body);
    placing placed = shape_in_mover(body);
    if (body->mover->id) {
        dGeomSetBody(body->geom, body->mover->id);
        dGeomSetOffsetPosition(body->geom, XYZ(triple_add(placed.at, body->mover->centre, -1)));
        dGeomSetOffsetQuaternion(body->geom, placed.turn);
    } else {
        placed = placing_times(body->now, placed);
        dGeomSetPosition(body->geom, XYZ(placed.at));
        dGeomSetQuaternion(body->geom, placed.turn);
    }
}

/* It keeps the speed that it was being carried at. */
static void release(sim_body *body)
{
    const rigid_body *given = &body->given->given;
    body->free = body->just_freed = true;
    body->driven_on = false;
    body->start = body->now;
    dBodySetDynamic(body->id);
    dBodySetLinearVel(body->id,
                      XYZ(triple_add(triple_of(dBodyGetLinearVel(body->id)), triple_of_floats(given->velocity), 1)));
    dBodySetAngularVel(
        body->id, XYZ(triple_add(triple_of(dBodyGetAngularVel(body->id)), triple_of_floats(given->spin), M_PI / 180)));
}

void bodies_create(simulation *self)
{
    ARRAY_RESERVE(self->bodies, self->setup->bodies.count);
    dMass *masses = memory_zeroed(self->setup->bodies.count * sizeof *masses);
    ARRAY_EACH (given, self->setup->bodies) {
        const bool is_part = given->above != NO_BODY && given->given.kind != BODY_DYNAMIC;
        const size_t mover = is_part ? (size_t)given->above : self->bodies.count;
        sim_body body = {given, self->bodies.items + mover, PLACING_NONE, collider_for(&self->shapes, given)};
        body.now = body.start = body.from = body.to = placing_of_matrix(given->frame);
        if (is_part)
            body.in_mover = placing_within(placing_of_matrix(self->setup->bodies.items[mover].frame), body.now);
        if (given->given.mass > 0)
            add_mass(&body, &masses[mover]);
        ARRAY_PUSH(self->bodies, body);
    }
    ARRAY_EACH (body, self->bodies)
        if (body->given->given.kind != BODY_STATIC)
            create_mover(self, body, &masses[body - self->bodies.items]);
    free(masses);
    ARRAY_EACH (body, self->bodies) {
        create_geom(body);
        if (body->given->given.kind == BODY_DYNAMIC && !body->given->given.release)
            release(body);
    }
}

void bodies_begin_frame(simulation *self)
{
    ARRAY_EACH (body, self->bodies) {
        body->load_sum = 0;
        if (!body->id || body->free)
            continue;
        if (body->given->given.kind == BODY_DYNAMIC && self->age >= body->given->given.release) {
            release(body);
            continue;
        }
        body->from = body->to;
        body->to = placing_of_matrix(body->given->frame);
        body->driven_on = triple_distance_squared(body->from.at, body->to.at) > 0 ||
                          triple_length(placing_spin(body->from, body->to)) > 0;
    }
}

static void drive(const simulation *self, sim_body *body)
{
    const placing from = placing_between(body->from, body->to, step_amount(self, 0));
    const placing to = placing_between(body->from, body->to, step_amount(self, 1));
    const triple way = triple_add(placing_point(&to, body->centre), placing_point(&from, body->centre), -1);
    place(body, from);
    dBodySetLinearVel(body->id, XYZ(triple_times(way, 1 / self->step_seconds)));
    dBodySetAngularVel(body->id, XYZ(triple_times(placing_spin(from, to), 1 / self->step_seconds)));
}

static void damp(const simulation *self, sim_body *body)
{
    const rigid_body *given = &body->given->given;
    if (given->damping > 0)
        dBodySetLinearVel(body->id, XYZ(triple_times(triple_of(dBodyGetLinearVel(body->id)),
                                                     exp(-given->damping * self->step_seconds))));
    if (given->spin_damping > 0)
        dBodySetAngularVel(body->id, XYZ(triple_times(triple_of(dBodyGetAngularVel(body->id)),
                                                      exp(-given->spin_damping * self->step_seconds))));
}

/* A light link that is pulled hard from both ends would rock faster than a step can follow, and its chain fly apart. It
 * is given the inertia that slows that to what can be followed, which is next to none for any other body. */
static void steady(const simulation *self, sim_body *body)
{
    body->stiffening = fmax(body->leverage, body->stiffening * 0.9);
    dMass heavier = body->spread;
    for (size_t axis = 0; axis < 3; axis++)
        heavier.I[5 * axis] += 2 * body->stiffening * self->step_seconds * self->step_seconds;
    dBodySetMass(body->id, &heavier);
}

void bodies_before_step(simulation *self)
{
    ARRAY_EACH (body, self->bodies) {
        body->force_sum = (triple){{0}};
        body->force_total = 0;
        body->touched = false;
        if (body->id && !body->free)
            drive(self, body);
        if (body->free)
            damp(self, body);
        if (body->free && body->leverage + body->stiffening > 0)
            steady(self, body);
        body->leverage = 0;
        /* A step moves a body at its new speed. Half the first kick makes that the speed at the step's middle, and so
         * a fall exact. */
        if (body->just_freed)
            dBodyAddForce(body->id, XYZ(triple_times(self->gravity, -body->mass / 2)));
        body->just_freed = false;
    }
}

void body_feel(sim_body *body, triple force)
{
    if (!body)
        return;
    body->force_sum = triple_add(body->force_sum, force, 1);
    body->force_total += triple_length(force);
}

void body_feel_lever(sim_body *body, triple force, triple point)
{
    if (body)
        body->mover->leverage +=
            triple_length(force) *
            sqrt(triple_distance_squared(point, placing_point(&body->mover->now, body->mover->centre)));
}

void bodies_after_step(simulation *self)
{
    ARRAY_EACH (body, self->bodies) {
        /* Forces that cancel count once, so a box in a stack has the load on its underside. */
        body->load_sum += (body->force_total + triple_length(body->force_sum)) / 2;
        if (body->free) {
            memcpy(body->now.turn, dBodyGetQuaternion(body->id), sizeof body->now.turn);
            body->now.at =
                triple_add(triple_of(dBodyGetPosition(body->id)), placing_turn(&body->now, body->centre), -1);
        } else if (body->id) {
            body->now = placing_between(body->from, body->to, step_amount(self, 1));
            place(body, body->now);
        }
    }
    ARRAY_EACH (body, self->bodies)
        if (body->mover != body)
            body->now = placing_times(body->mover->now, body->in_mover);
}

void body_coast(sim_body *body, double seconds)
{
    if (!body->id)
        return;
    const triple spin = triple_of(dBodyGetAngularVel(body->id)), centre = placing_point(&body->now, body->centre);
    dQuaternion change, turn;
    dQFromAxisAndAngle(change, XYZ(spin), triple_length(spin) * seconds);
    dQMultiply0(turn, change, body->now.turn);
    dBodySetPosition(body->id, XYZ(triple_add(centre, triple_of(dBodyGetLinearVel(body->id)), seconds)));
    dBodySetQuaternion(body->id, turn);
}

triple body_velocity_at(const sim_body *body, triple point)
{
    dVector3 velocity = {0};
    if (body->mover->id)
        dBodyGetPointVel(body->mover->id, XYZ(point), velocity);
    return triple_of(velocity);
}

static double speed_of(const sim_body *body)
{
    return body->free ? triple_length(triple_of(dBodyGetLinearVel(body->id))) : 0;
}

const sim_body *bodies_find_wild(const simulation *self)
{
    ARRAY_EACH (body, self->bodies) {
        const placing *placed = body->free ? &body->now : &body->to;
        const double spin = body->free ? triple_length(triple_of(dBodyGetAngularVel(body->id))) : 0;
        if (!(triple_length(placed->at) < 2 * MESH_FARTHEST_METRES && isfinite(placed->turn[0]) &&
              speed_of(body) < wildest_speed && spin < wildest_spin))
            return body;
    }
    return NULL;
}

const sim_body *bodies_find_fastest(const simulation *self)
{
    const sim_body *fastest = NULL;
    ARRAY_EACH (body, self->bodies)
        if (body->given->given.kind == BODY_DYNAMIC && (!fastest || !(speed_of(body) <= speed_of(fastest))))
            fastest = body;
    return fastest;
}

double bodies_softness(const simulation *self, const sim_body *first, const sim_body *second, double part)
{
    const double lighter = fmin(body_is_awake(first) ? first->mover->mass : INFINITY,
                                body_is_awake(second) ? second->mover->mass : INFINITY);
    return part * self->step_seconds / lighter;
}
