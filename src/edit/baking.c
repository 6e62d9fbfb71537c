#include "edit/baking.h"

#include <string.h>

#include "ecs/names.h"
#include "kept/bake_file.h"
#include "kept/file.h"
#include "physics/simulation.h"
#include "show/compose.h"

struct baking {
    char *file;
    int64_t start, end;
    entity_list bodies, joints;
};

/* No force is known before a step has been taken, so the first frame shows those of the second. */
static void add_first_frame(text_buffer *file, body_record *bodies, joint_record *joints, const physics_frame *second)
{
    for (uint32_t i = 0; i < second->body_count; i++)
        bodies[i].load = second->bodies[i].load;
    for (uint32_t i = 0; i < second->joint_count; i++) {
        joints[i].force = second->joints[i].force;
        joints[i].torque = second->joints[i].torque;
    }
    physics_frame first = *second;
    first.bodies = bodies;
    first.joints = joints;
    bake_file_add(file, &first);
}

static bool record_start(simulation *running, text_buffer *file, scrim_status *status)
{
    const physics_frame *frame = simulation_frame(running);
    body_record *bodies = memory_zeroed(frame->body_count * sizeof *bodies);
    joint_record *joints = memory_zeroed((frame->joint_count + 1) * sizeof *joints);
    memcpy(bodies, frame->bodies, frame->body_count * sizeof *bodies);
    if (frame->joint_count)
        memcpy(joints, frame->joints, frame->joint_count * sizeof *joints);
    const bool good = simulation_advance(running, status);
    add_first_frame(file, bodies, joints, simulation_frame(running));
    free(bodies);
    free(joints);
    return good;
}

static bool refuse_size(scrim_status *status)
{
    return status_fail(status, "the bake would be larger than %zu GiB; bake fewer frames", BAKE_MOST_BYTES >> 30);
}

static bool record(simulation *running, const baking_desc *desc, text_buffer *file, scrim_status *status)
{
    const int64_t frames = desc->end - desc->start;
    physics_setup *setup = physics_setup_create(desc->snapshot, desc->start, status);
    if (!setup)
        return false;
    const bool fits = (size_t)frames * setup->bodies.count * sizeof(body_record) <= BAKE_MOST_BYTES;
    bake_file_begin(file, &(bake_data){NULL, (uint32_t)frames + 1, (uint32_t)setup->bodies.count,
                                       (uint32_t)setup->joints.count, setup->fps,
                                       fits ? physics_digest(setup, frames) : 0, "ODE"});
    physics_setup_destroy(setup);
    if (!fits)
        return refuse_size(status);
    for (int64_t done = 1; done <= frames; done++) {
        if (!(done == 1 ? record_start(running, file, status) : simulation_advance(running, status)))
            return false;
        bake_file_add(file, simulation_frame(running));
        if (file->size > BAKE_MOST_BYTES)
            return refuse_size(status);
        if (desc->progress && !desc->progress(desc->context, done))
            return status_fail(status, "the bake was cancelled");
    }
    return true;
}

bool baking_range_is_valid(int64_t start, int64_t end, scrim_status *status)
{
    return (start >= 0 && end > start && end - start <= BAKE_MOST_FRAMES && (double)end <= SHOW_LAST_FRAME) ||
           status_fail(
               status,
               "a bake starts on frame 0 or later and has from 1 to %d frames, so it cannot run from %lld to %lld",
               BAKE_MOST_FRAMES, (long long)start, (long long)end);
}

baking *baking_run(const baking_desc *desc, scrim_status *status)
{
    if (!baking_range_is_valid(desc->start, desc->end, status))
        return NULL;
    simulation *running = simulation_create(desc->snapshot, desc->start, status);
    text_buffer file = {0};
    char *name =
        running && record(running, desc, &file, status) ? kept_file_of(desc->folder, &file, ".bake", status) : NULL;
    free(file.data);
    baking *self = name ? NEW(baking) : NULL;
    if (self) {
        *self = (baking){name, desc->start, desc->end};
        ARRAY_EACH (each, simulation_setup(running)->bodies)
            ARRAY_PUSH(self->bodies, each->entity);
        ARRAY_EACH (each, simulation_setup(running)->joints)
            ARRAY_PUSH(self->joints, each->entity);
    }
    simulation_destroy(running);
    return self;
}

static json_t *ids_now(const entity_list *entities, const scrim_world *world)
{
    json_t *ids = json_array();
    ARRAY_EACH (each, *entities)
        json_array_append_new(ids,
                              ecs_name_is_listed(world, *each) ? json_string(ecs_name_of(world, *each)) : json_null());
    return ids;
}

json_t *baking_arguments(const baking *self, const scrim_world *world)
{
    return json_pack("{s:s, s:I, s:I, s:o, s:o}", "file", self->file, "start", (json_int_t)self->start, "end",
                     (json_int_t)self->end, "bodies", ids_now(&self->bodies, world), "joints",
                     ids_now(&self->joints, world));
}

void baking_destroy(baking *self)
{
    if (!self)
        return;
    free(self->file);
    ARRAY_FREE(self->bodies);
    ARRAY_FREE(self->joints);
    free(self);
}
