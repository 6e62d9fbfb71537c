#include "physics/rigging.h"

#include <cglm/cglm.h>

#include "geometry/vector.h"

static void note_places(rigging *self, const scrim_entity *entities, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_RESERVE(self->places, (size_t)ecs_entity_index(entities[i]) + 1);
        self->places.items[ecs_entity_index(entities[i])] = i;
    }
}

void rigging_see(rigging *self, stage_state now)
{
    self->now = now;
    self->take = take_showing(now);
    note_places(self, self->take.bodies, take_records(&self->take)->body_count);
    note_places(self, self->take.joints, take_records(&self->take)->joint_count);
}

void rigging_finish(rigging *self)
{
    ARRAY_FREE(self->places);
}

/* `places` is never cleared, so what it says is checked. */
static bool find_place(const rigging *self, scrim_entity entity, const scrim_entity *among, uint32_t count,
                       uint32_t *place)
{
    *place = ecs_entity_index(entity) < self->places.capacity ? self->places.items[ecs_entity_index(entity)] : 0;
    return entity.bits && *place < count && among[*place].bits == entity.bits;
}

const body_record *rigging_body_record(const rigging *self, scrim_entity entity)
{
    const physics_frame *frame = take_records(&self->take);
    uint32_t place;
    return find_place(self, entity, self->take.bodies, frame->body_count, &place) ? &frame->bodies[place] : NULL;
}

const joint_record *rigging_joint_record(const rigging *self, scrim_entity entity)
{
    const physics_frame *frame = take_records(&self->take);
    uint32_t place;
    return find_place(self, entity, self->take.joints, frame->joint_count, &place) ? &frame->joints[place] : NULL;
}

void rigging_frame(const rigging *self, scrim_entity entity, mat4 frame)
{
    const cable *line = GET(self->now.world, entity, cable);
    const joint_record *record = rigging_joint_record(self, entity);
    if (!record || (line && !line->to.bits)) {
        stage_rigid_matrix(self->now, entity, frame);
        return;
    }
    versor turn = {record->turn[0], record->turn[1], record->turn[2], record->turn[3]};
    glm_quat_normalize(turn);
    glm_quat_mat4(turn, frame);
    glm_vec3_copy((float *)record->position, frame[3]);
}

/* Lays the path out as a parabola between its ends, and returns its length. */
static float hang(cable_path *path, vec3 top, vec3 end, vec3 down, float sag)
{
    float length = 0;
    for (size_t i = 0; i < path->count; i++) {
        const float part = (float)i / (float)(path->count - 1);
        glm_vec3_lerp(top, end, part, path->points[i]);
        glm_vec3_muladds(down, 4 * sag * part * (1 - part), path->points[i]);
        length += i ? glm_vec3_distance(path->points[i - 1], path->points[i]) : 0;
    }
    return length;
}

static void sag_to_length(const scrim_world *world, cable_path *path, float length)
{
    enum { HALVINGS = 16 };
    vec3 top, end, down;
    glm_vec3_copy(path->points[0], top);
    glm_vec3_copy(path->points[1], end);
    glm_vec3_copy((float *)physics_settings_of(world)->gravity, down);
    if (!vector_make_unit(down))
        down[1] = -1;
    path->count = CABLE_MOST_POINTS;
    float sags[2] = {0, length};
    for (int i = 0; i < HALVINGS; i++) {
        const float middle = (sags[0] + sags[1]) / 2;
        sags[hang(path, top, end, down, middle) > length] = middle;
    }
}

cable_path rigging_cable(const rigging *self, scrim_entity entity)
{
    static const float least_slack = 1.002F;
    cable_path path = {.count = 1};
    mat4 matrix;
    rigging_frame(self, entity, matrix);
    glm_vec3_copy(matrix[3], path.points[0]);
    cable line;
    if (!STAGE_READ(self->now, entity, cable, &line) || !stage_has(self->now.world, line.body))
        return path;
    stage_matrix(self->now, line.body, matrix);
    glm_mat4_mulv3(matrix, line.point, 1, path.points[path.count++]);
    const joint_record *record = rigging_joint_record(self, entity);
    const float length = record ? record->value : (float)line.length;
    if (length > least_slack * glm_vec3_distance(path.points[0], path.points[1]))
        sag_to_length(self->now.world, &path, length);
    return path;
}
