#include "state.h"

#include "ecs/names.h"
#include "turns.h"

/* Bodies rest this deep in each other, so that their contacts last from step to step. */
static const double resting_depth_metres = 0.0005;
/* ODE's CFM: just enough for joints that say the same thing twice to have a solution. */
static const double joint_softness = 1e-10;

static void blow_up(simulation *self, const sim_body *body, const char *cause)
{
    if (!body || self->failed)
        return;
    self->failed = true;
    status_set(&self->failure, "%s/body: the simulation blew up on frame %lld: %s",
               ecs_name_of(self->setup->world, body->given->entity),
               (long long)self->setup->first_frame + self->age + 1, cause);
}

static void check_bodies(simulation *self)
{
    blow_up(
        self, bodies_find_wild(self),
        "it moves impossibly fast or far. Look for a move or a winch that jumps, or for joints that fight each other");
}

static void take_record(simulation *self)
{
    blow_up(self, record_take(self), "its pose or the forces on it are beyond all measure");
}

static void build(void *context)
{
    simulation *self = context;
    self->world = dWorldCreate();
    /* ODE's default is shared by all worlds, and would be left broken by one that gave up. */
    self->threading = dThreadingAllocateSelfThreadedImplementation();
    dWorldSetStepThreadingImplementation(self->world, dThreadingImplementationGetFunctions(self->threading),
                                         self->threading);
    dWorldSetGravity(self->world, XYZ(self->gravity));
    dWorldSetERP(self->world, MENDING);
    dWorldSetCFM(self->world, joint_softness);
    dWorldSetContactSurfaceLayer(self->world, resting_depth_metres);
    self->passing = dJointGroupCreate(0);
    bodies_create(self);
    joints_create(self);
    nearness_create(self);
}

static void tear_down(void *context)
{
    simulation *self = context;
    dJointGroupDestroy(self->passing);
    ARRAY_EACH (each, self->boxes)
        dGeomDestroy(each->body->geom);
    dWorldDestroy(self->world);
    dThreadingFreeImplementation(self->threading);
    while (self->shapes.count)
        collider_destroy(self->shapes.items[--self->shapes.count], true);
}

static bool has_dynamic_body(const physics_setup *setup, scrim_status *status)
{
    ARRAY_EACH (each, setup->bodies)
        if (each->given.kind == BODY_DYNAMIC)
            return true;
    return status_fail(status, "there is nothing to simulate: give something on the stage a dynamic `body`");
}

simulation *simulation_create(const scrim_world *snapshot, int64_t first_frame, scrim_status *status)
{
    physics_setup *setup = physics_setup_create(snapshot, first_frame, status);
    if (!setup || !has_dynamic_body(setup, status)) {
        physics_setup_destroy(setup);
        return NULL;
    }
    simulation *self = NEW(simulation);
    *self = (simulation){setup, 1 / (setup->fps * setup->steps), triple_of_floats(setup->settings.gravity)};
    self->ode_gave_up = !ode_take_turn(build, self, 0, &self->failure);
    if (self->ode_gave_up)
        status_set_prefix(&self->failure, "the bodies cannot be made");
    else
        take_record(self);
    if (!self->ode_gave_up && !self->failed)
        return self;
    status_set(status, "%s", self->failure.message);
    simulation_destroy(self);
    return NULL;
}

void simulation_destroy(simulation *self)
{
    if (!self)
        return;
    if (!self->ode_gave_up)
        ode_take_turn(tear_down, self, 0, NULL);
    ARRAY_EACH (each, self->shapes)
        collider_destroy(*each, false);
    ARRAY_FREE(self->shapes);
    ARRAY_FREE(self->bodies);
    ARRAY_FREE(self->joints);
    ARRAY_FREE(self->joined);
    ARRAY_FREE(self->boxes);
    ARRAY_FREE(self->near);
    ARRAY_FREE(self->contacts);
    for (size_t i = 0; i < COUNT_OF(self->records); i++)
        record_finish(&self->records[i]);
    physics_setup_destroy(self->setup);
    free(self);
}

static void step(void *context)
{
    simulation *self = context;
    if (self->step == 0) {
        bodies_begin_frame(self);
        joints_begin_frame(self);
        check_bodies(self);
    }
    if (self->failed)
        return;
    bodies_before_step(self);
    nearness_find(self);
    islands_begin(self);
    contacts_create(self);
    joints_before_step(self);
    hand_pull(self);
    if (!islands_solve(self))
        blow_up(self, bodies_find_fastest(self), "there are too many contacts for the memory");
    dJointGroupEmpty(self->passing);
    contacts_gather_forces(self);
    joints_gather_forces(self);
    bodies_after_step(self);
    joints_measure(self);
    check_bodies(self);
    islands_sleep(self);
}

bool simulation_advance(simulation *self, scrim_status *status)
{
    physics_setup_seek(self->setup, self->age + 1);
    for (self->step = 0; !self->failed && self->step < self->setup->steps; self->step++) {
        scrim_status said;
        self->ode_gave_up =
            !ode_take_turn(step, self, (unsigned long)(self->age * self->setup->steps + self->step), &said);
        if (self->ode_gave_up)
            blow_up(self, bodies_find_fastest(self), said.message);
    }
    if (!self->failed)
        take_record(self);
    self->age += !self->failed;
    return !self->failed || status_fail(status, "%s", self->failure.message);
}

const physics_setup *simulation_setup(const simulation *self)
{
    return self->setup;
}

const physics_frame *simulation_frame(const simulation *self)
{
    return &self->frame;
}

int64_t simulation_age(const simulation *self)
{
    return self->age;
}

bool simulation_grab(simulation *self, scrim_entity entity, const float point[3])
{
    const triple held = triple_of_floats(point);
    ARRAY_EACH (body, self->bodies) {
        if (body->given->entity.bits != entity.bits || body->mover->given->given.kind != BODY_DYNAMIC ||
            !isfinite(triple_length(held)))
            continue;
        self->hand.body = body;
        self->hand.point = placing_within(body->now, (placing){held, {1}}).at;
        self->hand.target = held;
        return true;
    }
    return false;
}

void simulation_drag(simulation *self, const float target[3])
{
    if (isfinite(triple_length(triple_of_floats(target))))
        self->hand.target = triple_of_floats(target);
}

void simulation_let_go(simulation *self)
{
    self->hand.body = NULL;
}
