#include "physics/fitting.h"

#include <cglm/cglm.h>

#include "ecs/names.h"

/* The entity whose model it looks like, which may have none. */
static scrim_entity model_owner(const scrim_world *world, scrim_entity entity)
{
    const screen *surface = GET(world, entity, screen);
    const prop *scenery = GET(world, entity, prop);
    const scrim_entity named = surface ? surface->model : scenery ? scenery->model : (scrim_entity){0};
    return named.bits ? named : entity;
}

static bool are_equal(float a, float b)
{
    return fabsf(a - b) <= 1e-3F * a;
}

static body_shape shape_that_fits(const model *look, const setup_body *body)
{
    const float *size = body->given.size;
    if (!look)
        return COLLIDER_BOX;
    if (look->shaped != body->mesh)
        return body->given.kind == BODY_DYNAMIC || body->above != NO_BODY ? COLLIDER_HULL : COLLIDER_MESH;
    const bool round = are_equal(size[0], size[2]);
    switch (look->shape) {
    case SHAPE_SPHERE:
        return round && are_equal(size[0], size[1]) ? COLLIDER_SPHERE : COLLIDER_HULL;
    case SHAPE_CAPSULE:
        return round && size[1] >= size[0] && are_equal(size[0] / look->size[0], size[1] / look->size[1])
                   ? COLLIDER_CAPSULE
                   : COLLIDER_HULL;
    case SHAPE_CYLINDER:
        return COLLIDER_HULL;
    default:
        return COLLIDER_BOX;
    }
}

/* Rounds off what turning a matrix there and back leaves, so that a box of 1 is not one of 1.0000001. */
static void find_stretch(setup_body *body, mat4 placed)
{
    for (int column = 0; column < 3; column++) {
        const float length = glm_vec3_norm(placed[column]);
        for (int row = 0; row < 3; row++) {
            const float part = glm_vec3_dot(body->frame[row], placed[column]);
            body->stretch[column][row] = fabsf(part) < 1e-5F * length ? 0 : part;
        }
    }
}

static void measure(setup_body *body)
{
    vec3 middle = {0}, size = {1, 1, 1};
    if (body->mesh) {
        glm_vec3_center((float *)body->mesh->bounds[0], (float *)body->mesh->bounds[1], middle);
        glm_vec3_sub((float *)body->mesh->bounds[1], (float *)body->mesh->bounds[0], size);
    }
    glm_mat3_mulv(body->stretch, middle, body->middle);
    for (int row = 0; row < 3; row++) {
        body->given.size[row] = 0;
        for (int column = 0; column < 3; column++)
            body->given.size[row] += fabsf(body->stretch[column][row]) * size[column];
    }
}

/* About the middle that it has. */
static void resize(setup_body *body, const float wanted[3], mat4 own)
{
    for (int axis = 0; axis < 3; axis++) {
        const float side = wanted[axis] * glm_vec3_norm(own[axis]), before = body->given.size[axis];
        for (int column = 0; side > 0 && before > 0 && column < 3; column++)
            body->stretch[column][axis] *= side / before;
        body->given.size[axis] = side > 0 ? side : before;
    }
}

static void finish_shape(setup_body *body)
{
    float *size = body->given.size;
    const body_shape shape = body->given.shape;
    if (shape == COLLIDER_SPHERE)
        glm_vec3_fill(size, glm_vec3_max(size));
    if (shape == COLLIDER_CAPSULE) {
        size[0] = size[2] = MAX(size[0], size[2]);
        size[1] = MAX(size[1], size[0]);
    }
    /* A floor's thickness goes behind its face, so that things rest on what is seen. What moves keeps its balance. */
    if (shape == COLLIDER_BOX && size[2] == 0 && body->given.kind != BODY_DYNAMIC && body->above == NO_BODY)
        body->middle[2] -= copysignf(BODY_FLAT_METRES / 2, body->stretch[2][2]);
    for (int axis = 0; axis < 3; axis++)
        size[axis] = size[axis] < BODY_FLAT_METRES / 20 ? BODY_FLAT_METRES : size[axis];
    if (shape != COLLIDER_HULL && shape != COLLIDER_MESH) {
        body->mesh = NULL;
        glm_mat3_zero(body->stretch);
    }
}

bool body_fit(stage_state now, setup_body *body, scrim_status *status)
{
    const scrim_entity owner = model_owner(now.world, body->entity);
    const model *look = GET(now.world, owner, model);
    const rigid_body given = body->given;
    mat4 own;
    stage_matrix(now, body->entity, own);
    stage_solid seen;
    if (!stage_solid_of(now, body->entity, &seen)) {
        seen.mesh = stage_model_mesh(now.world, owner);
        glm_mat4_copy(own, seen.matrix);
    }
    if (!seen.mesh && (look || owner.bits != body->entity.bits))
        return status_fail(status, "%s/body/shape: its model \"%s\" %s", ecs_name_of(now.world, body->entity),
                           ecs_name_of(now.world, owner),
                           look ? "has a file that has not been read" : "does not exist");
    body->mesh = seen.mesh;
    find_stretch(body, seen.matrix);
    measure(body);
    resize(body, given.size, own);
    if (!(glm_vec3_norm(body->given.size) + glm_vec3_norm(own[0]) + glm_vec3_norm(own[1]) + glm_vec3_norm(own[2]) +
              glm_vec3_norm(own[3]) + glm_vec3_norm(body->middle) <
          MESH_FARTHEST_METRES))
        return status_fail(status, "%s/body: it reaches beyond %.0f km, which is too far to simulate",
                           ecs_name_of(now.world, body->entity), MESH_FARTHEST_METRES / 1000);
    if (given.shape == COLLIDER_AUTO)
        body->given.shape = shape_that_fits(look, body);
    else if (!look && (given.shape == COLLIDER_HULL || given.shape == COLLIDER_MESH))
        body->given.shape = COLLIDER_BOX;
    finish_shape(body);
    return true;
}
