#include "show/stage_rays.h"

#include "show/entities.h"
#include <cglm/box.h>
#include <cglm/mat3.h>
#include <cglm/mat4.h>

#include "geometry/vector.h"

void stage_targets_add(stage_targets *self, stage_state now, scrim_entity entity)
{
    stage_target added;
    if (!stage_solid_of(now, entity, &added.solid) || !added.solid.visible)
        return;
    glm_aabb_transform((vec3 *)added.solid.mesh->bounds, added.solid.matrix, added.bounds);
    if (!glm_vec3_isvalid(added.bounds[0]) || !glm_vec3_isvalid(added.bounds[1]))
        return;
    for (int axis = 0; axis < 3; axis++) { /* for what the floats lost */
        float margin = 1e-5F * (1 + fabsf(added.bounds[0][axis]) + fabsf(added.bounds[1][axis]));
        added.bounds[0][axis] -= margin;
        added.bounds[1][axis] += margin;
    }
    ARRAY_PUSH(*self, added);
}

void stage_targets_list(stage_targets *self, stage_state now)
{
    entity_list found = {0};
    self->count = 0;
    for (const char *const *kind = SCRIM_NAMES("screen", "prop"); *kind; kind++) {
        entities_find(now.world, *kind, &found);
        ARRAY_EACH (each, found)
            stage_targets_add(self, now, *each);
    }
    ARRAY_FREE(found);
}

/* The same ray in the mesh's frame, where its distances are the same. False if it misses the target's box. */
static bool enter(const stage_target *target, const ray *along, ray *inside)
{
    if (!ray_meets_box(along, target->bounds))
        return false;
    mat3 inverse;
    glm_mat4_pick3((vec4 *)target->solid.matrix, inverse);
    glm_mat3_inv(inverse, inverse);
    *inside = *along;
    glm_vec3_sub(inside->origin, (float *)target->solid.matrix[3], inside->origin);
    glm_mat3_mulv(inverse, inside->origin, inside->origin);
    glm_mat3_mulv(inverse, inside->direction, inside->direction);
    return glm_vec3_isvalid(inside->origin) && glm_vec3_isvalid(inside->direction);
}

static void describe(const stage_solid *placed, const ray_hit *met, stage_hit *hit)
{
    *hit = (stage_hit){placed->entity, met->distance, .triangle = met->triangle};
    const uint32_t *corners = placed->mesh->triangles[met->triangle];
    vec3 at[3], sides[2];
    for (int i = 0; i < 3; i++) {
        glm_mat4_mulv3((vec4 *)placed->matrix, placed->mesh->positions[corners[i]], 1, at[i]);
        glm_vec3_muladds(at[i], met->weights[i], hit->point);
        for (int axis = 0; axis < 2; axis++)
            hit->uv[axis] += met->weights[i] * placed->mesh->uvs[corners[i]][axis];
    }
    int nearest = 0;
    for (int i = 1; i < 3; i++) {
        nearest = glm_vec3_distance2(at[i], hit->point) < glm_vec3_distance2(at[nearest], hit->point) ? i : nearest;
        glm_vec3_sub(placed->mesh->positions[corners[i]], placed->mesh->positions[corners[0]], sides[i - 1]);
        glm_mat4_mulv3((vec4 *)placed->matrix, sides[i - 1], 0, sides[i - 1]);
    }
    hit->vertex = corners[nearest];
    glm_vec3_copy(at[nearest], hit->vertex_point);
    glm_vec3_cross(sides[placed->mirrored], sides[!placed->mirrored], hit->normal);
    vector_make_unit(hit->normal);
}

bool stage_cast(const stage_targets *self, const ray *along, stage_hit *hit)
{
    const stage_target *nearest = NULL;
    ray left = *along, inside;
    ray_hit met;
    ARRAY_EACH (each, *self) {
        if (enter(each, &left, &inside) && ray_cast(&inside, each->solid.mesh, &met)) {
            nearest = each;
            left.far = met.distance;
        }
    }
    if (nearest)
        describe(&nearest->solid, &met, hit);
    return nearest != NULL;
}
