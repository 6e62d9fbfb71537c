#include "mesh/parts.h"

#include <cglm/box.h>
#include <math.h>

#include "base/memory.h"
#include "base/shared.h"
#include "geometry/vector.h"

mesh *mesh_create(uint32_t vertex_count, uint32_t triangle_count)
{
    mesh *self = shared_create(sizeof *self, NULL);
    self->vertex_count = vertex_count;
    self->triangle_count = triangle_count;
    self->positions = shared_attach(self, vertex_count * sizeof *self->positions);
    self->normals = shared_attach(self, vertex_count * sizeof *self->normals);
    self->uvs = shared_attach(self, vertex_count * sizeof *self->uvs);
    self->triangles = shared_attach(self, triangle_count * sizeof *self->triangles);
    return self;
}

void mesh_triangle_cross(const mesh *self, uint32_t triangle, vec3 cross)
{
    const uint32_t *corners = self->triangles[triangle];
    vec3 sides[2];
    glm_vec3_sub(self->positions[corners[1]], self->positions[corners[0]], sides[0]);
    glm_vec3_sub(self->positions[corners[2]], self->positions[corners[0]], sides[1]);
    glm_vec3_cross(sides[0], sides[1], cross);
}

static bool check_vertex(const mesh *self, uint32_t index, scrim_status *status)
{
    for (int axis = 0; axis < 3; axis++) {
        float at = self->positions[index][axis];
        if (!isfinite(at))
            return status_fail(status, "the position of vertex %u is not a finite number", index);
        if (fabsf(at) > MESH_FARTHEST_METRES)
            return status_fail(status, "vertex %u is %g m from the origin, and the most is %.0f m", index, fabsf(at),
                               MESH_FARTHEST_METRES);
    }
    return (isfinite(self->uvs[index][0]) && isfinite(self->uvs[index][1])) ||
           status_fail(status, "the UV of vertex %u is not a finite number", index);
}

bool mesh_check(const mesh *self, scrim_status *status)
{
    if (!self->triangle_count)
        return status_fail(status, "it has no triangles");
    for (uint32_t i = 0; i < self->triangle_count; i++)
        for (int corner = 0; corner < 3; corner++)
            if (self->triangles[i][corner] >= self->vertex_count)
                return status_fail(status, "triangle %u uses vertex %u, but there are only %u", i,
                                   self->triangles[i][corner], self->vertex_count);
    for (uint32_t i = 0; i < self->vertex_count; i++)
        if (!check_vertex(self, i, status))
            return false;
    return true;
}

/* A missing normal is the mean of its triangles', by area. */
static void complete_normals(mesh *self)
{
    bool *missing = memory_zeroed(self->vertex_count * sizeof *missing);
    for (uint32_t i = 0; i < self->vertex_count; i++)
        missing[i] = !vector_make_unit(self->normals[i]);
    for (uint32_t i = 0; i < self->triangle_count; i++) {
        vec3 cross;
        mesh_triangle_cross(self, i, cross);
        for (int corner = 0; corner < 3; corner++) {
            uint32_t vertex = self->triangles[i][corner];
            if (missing[vertex])
                glm_vec3_add(self->normals[vertex], cross, self->normals[vertex]);
        }
    }
    for (uint32_t i = 0; i < self->vertex_count; i++)
        if (missing[i] && !vector_make_unit(self->normals[i]))
            self->normals[i][1] = 1;
    free(missing);
}

bool mesh_seal(mesh *self, scrim_status *status)
{
    if (!mesh_check(self, status))
        return false;
    glm_aabb_invalidate(self->bounds);
    for (uint32_t i = 0; i < self->triangle_count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            glm_vec3_minv(self->bounds[0], self->positions[self->triangles[i][corner]], self->bounds[0]);
            glm_vec3_maxv(self->bounds[1], self->positions[self->triangles[i][corner]], self->bounds[1]);
        }
    }
    complete_normals(self);
    mesh_build_tree(self);
    mesh_build_edges(self);
    return true;
}
