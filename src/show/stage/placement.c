#include "stage/placement.h"

#include <cglm/affine.h>
#include <string.h>

#include "geometry/pose.h"
#include "geometry/vector.h"
#include "show/live_values.h"
#include "show/pushed.h"
#include "show/stage_moment.h"
#include "stage/install.h"

static const float least_scale = 1e-6F;

bool stage_has(const scrim_world *world, scrim_entity entity)
{
    return GET(world, entity, transform) && !GET(world, entity, layer);
}

bool stage_read(stage_state now, scrim_entity entity, scrim_component component, void *value)
{
    if (!now.moment) {
        key_time when = GET(now.world, entity, keys) ? live_key_time(now.world, entity) : (key_time){0};
        return live_read(now.world, entity, component, when, value);
    }
    const void *found = stage_moment_find(now.moment, entity, component);
    found = found ? found : scrim_get(now.world, entity, component);
    if (found)
        memcpy(value, found, ecs_type_of(now.world, component)->desc.bytes);
    return found != NULL;
}

void stage_matrix_by(const scrim_world *world, scrim_entity entity, pose_reader *read, const void *context, mat4 matrix)
{
    glm_mat4_identity(matrix);
    for (transform pose = {0}; stage_has(world, entity); entity = pose.parent) {
        read(context, entity, &pose);
        for (int axis = 0; axis < 3; axis++)
            pose.scale[axis] = fabsf(pose.scale[axis]) < least_scale ? least_scale : pose.scale[axis];
        mat4 own;
        pose_matrix(pose.position, pose.rotation, pose.scale, own);
        glm_mul(own, matrix, matrix);
    }
}

static void read_pose(const void *now, scrim_entity entity, transform *pose)
{
    STAGE_READ(*(const stage_state *)now, entity, transform, pose);
}

void stage_matrix(stage_state now, scrim_entity entity, mat4 matrix)
{
    stage_matrix_by(now.world, entity, read_pose, &now, matrix);
}

void stage_rigid_matrix(stage_state now, scrim_entity entity, mat4 matrix)
{
    transform pose = {0};
    STAGE_READ(now, entity, transform, &pose);
    stage_matrix(now, entity, matrix);
    for (int axis = 1; axis < 3; axis++)
        if (pose.scale[axis] <= -least_scale)
            glm_vec3_negate(matrix[axis]);
    bool good = vector_make_unit(matrix[2]) && vector_make_unit(matrix[1]);
    glm_vec3_cross(matrix[1], matrix[2], matrix[0]);
    if (good && vector_make_unit(matrix[0]))
        glm_vec3_cross(matrix[2], matrix[0], matrix[1]);
    else
        glm_mat4_ins3(GLM_MAT3_IDENTITY, matrix);
}

static const plain_meshes *plain_meshes_of(const scrim_world *world)
{
    return ecs_index(world, COMPONENT(model));
}

const mesh *stage_model_mesh(const scrim_world *world, scrim_entity owner)
{
    const model *given = GET(world, owner, model);
    const model_pushed *pushed = GET(world, owner, model_pushed);
    const model_asset *read = GET(world, owner, model_asset);
    return !given ? NULL : pushed ? pushed->mesh : given->shaped ? given->shaped : read ? read->mesh : NULL;
}

const mesh *stage_mesh(const scrim_world *world, scrim_entity entity)
{
    const screen *surface = GET(world, entity, screen);
    const prop *scenery = surface ? NULL : GET(world, entity, prop);
    if (!surface && !scenery)
        return NULL;
    scrim_entity named = surface ? surface->model : scenery->model, owner = named.bits ? named : entity;
    if (!GET(world, owner, model))
        return named.bits ? NULL : surface ? plain_meshes_of(world)->rectangle : plain_meshes_of(world)->box;
    return stage_model_mesh(world, owner);
}

bool stage_solid_of(stage_state now, scrim_entity entity, stage_solid *placed)
{
    *placed = (stage_solid){entity, stage_mesh(now.world, entity)};
    if (!placed->mesh)
        return false;
    stage_matrix(now, entity, placed->matrix);
    screen surface;
    prop scenery;
    if (STAGE_READ(now, entity, screen, &surface)) {
        placed->visible = surface.visible;
        if (placed->mesh == plain_meshes_of(now.world)->rectangle)
            glm_scale(placed->matrix, (vec3){surface.size[0], surface.size[1], 1});
    } else if (STAGE_READ(now, entity, prop, &scenery)) {
        placed->visible = scenery.visible;
    }
    vec3 across;
    glm_vec3_cross(placed->matrix[0], placed->matrix[1], across);
    placed->mirrored = glm_vec3_dot(across, placed->matrix[2]) < 0;
    return true;
}
