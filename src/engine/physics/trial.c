#include "physics/trial.h"

#include <cglm/quat.h>
#include <string.h>

#include "base/shared.h"

/* Looking ahead costs as many frames, so an edit of later keys is noticed only when they come nearer. */
static const double horizon_seconds = 60;

static void finish(void *block)
{
    trial *self = block;
    shared_release(self->past);
    ARRAY_FREE(self->carried);
    simulation_destroy(self->stepped);
    shared_release(self->checked);
}

static void carry_lineage(trial *self, const scrim_world *world, scrim_entity entity)
{
    for (; stage_has(world, entity); entity = GET(world, entity, transform)->parent) {
        ARRAY_EACH (each, self->carried)
            if (each->entity.bits == entity.bits)
                return;
        ARRAY_PUSH(self->carried, (posed){entity});
    }
}

trial *trial_create(const scrim_world *snapshot, int64_t start, scrim_status *status)
{
    simulation *stepped = simulation_create(snapshot, start, status);
    if (!stepped)
        return NULL;
    const physics_setup *setup = simulation_setup(stepped);
    trial *self = shared_create(sizeof *self, finish);
    *self = (trial){start, spool_create(setup), .stepped = stepped, .checked = shared_retain(snapshot)};
    ARRAY_EACH (each, setup->bodies)
        if (each->animated)
            carry_lineage(self, snapshot, each->entity);
    ARRAY_EACH (each, setup->joints)
        if (each->animated && each->is_cable)
            carry_lineage(self, snapshot, each->entity);
    trial_publish(self);
    return self;
}

void trial_publish(trial *self)
{
    spool_add(&self->past, simulation_frame(self->stepped));
    self->shown_age = simulation_age(self->stepped);
    const stage_state then = {simulation_setup(self->stepped)->run};
    ARRAY_EACH (each, self->carried)
        STAGE_READ(then, each->entity, transform, &each->pose);
}

/* Unlike a bake's, it counts which entity each part is. 0 if the snapshot cannot be simulated. */
static uint64_t digest_of(const trial *self, const scrim_world *snapshot)
{
    physics_setup *setup = physics_setup_create(snapshot, self->start, NULL);
    if (!setup)
        return 0;
    uint64_t digest = physics_digest(setup, self->horizon);
    ARRAY_EACH (each, setup->bodies)
        digest = digest * 31 + each->entity.bits;
    ARRAY_EACH (each, setup->joints)
        digest = digest * 31 + each->entity.bits;
    physics_setup_destroy(setup);
    return digest;
}

bool trial_follow(trial *self, const scrim_world *snapshot)
{
    const physics_setup *own = simulation_setup(self->stepped);
    const int64_t age = simulation_age(self->stepped);
    if (snapshot == self->checked && (snapshot == own->world || age < self->horizon))
        return true;
    if (age >= self->horizon) {
        self->horizon = age + (int64_t)ceil(horizon_seconds * own->fps);
        self->digest = digest_of(self, own->world);
    }
    const uint64_t before = self->digest;
    self->digest = digest_of(self, snapshot);
    shared_release(self->checked);
    self->checked = shared_retain(snapshot);
    return self->digest == before;
}

/* The parent stays that of `world`, in which alone it is known to make no cycle. */
static void put(const scrim_world *world, stage_moment *moment, scrim_entity entity, const float position[3],
                const float rotation[3], const float *scale)
{
    transform pose;
    if (!stage_has(world, entity) || !stage_read((stage_state){world, moment}, entity, COMPONENT(transform), &pose))
        return;
    memcpy(pose.position, position, sizeof pose.position);
    memcpy(pose.rotation, rotation, sizeof pose.rotation);
    if (scale)
        memcpy(pose.scale, scale, sizeof pose.scale);
    stage_moment_pose(moment, entity, &pose);
}

void trial_show(const trial *self, const scrim_world *world, stage_moment *moment)
{
    moment->live = (live_physics){shared_retain(self->past), spool_take(self->past)};
    ARRAY_EACH (each, self->carried)
        put(world, moment, each->entity, each->pose.position, each->pose.rotation, each->pose.scale);
    const physics_frame *frame = take_records(&moment->live.take);
    for (uint32_t i = 0; i < frame->body_count; i++)
        if (frame->bodies[i].flags & BODY_SIMULATED)
            put(world, moment, moment->live.take.bodies[i], frame->bodies[i].own_position,
                frame->bodies[i].own_rotation, NULL);
}

scrim_entity trial_find_body(const trial *self, const scrim_world *world, scrim_entity entity, mat4 to_stage)
{
    const physics_take take = spool_take(self->past);
    const physics_frame *frame = take_records(&take);
    for (; stage_has(world, entity); entity = GET(world, entity, transform)->parent) {
        for (uint32_t i = 0; i < frame->body_count; i++) {
            const body_record *record = &frame->bodies[i];
            if (take.bodies[i].bits != entity.bits || !(record->flags & BODY_SIMULATED))
                continue;
            glm_quat_mat4((versor){record->turn[0], record->turn[1], record->turn[2], record->turn[3]}, to_stage);
            glm_vec3_copy((float *)record->position, to_stage[3]);
            return entity;
        }
    }
    return (scrim_entity){0};
}
