#include "shapes/collider.h"

#include <cglm/cglm.h>

#include "shapes/inertia.h"

/* About the middle of its box. */
static void stretch_vertices(const setup_body *body, triple_list *points)
{
    const mesh *shape = body->mesh;
    const triple middle =
        triple_times(triple_add(triple_of_floats(shape->bounds[0]), triple_of_floats(shape->bounds[1]), 1), 0.5);
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        const triple own = triple_add(triple_of_floats(shape->positions[i]), middle, -1);
        triple point = {{0}};
        for (int axis = 0; axis < 3; axis++)
            point = triple_add(point, triple_of_floats(body->stretch[axis]), own.at[axis]);
        ARRAY_PUSH(*points, point);
    }
}

/* Gives flat points the thickness of their box's thinnest side, or less. */
static void thicken(triple_list *points, const float size[3])
{
    const int axis = size[0] <= MIN(size[1], size[2]) ? 0 : size[1] <= size[2] ? 1 : 2;
    triple half = {{0}};
    half.at[axis] = MIN(size[axis], BODY_FLAT_METRES) / 2;
    for (size_t i = 0, count = points->count; i < count; i++) {
        const triple point = points->items[i];
        points->items[i] = triple_add(point, half, -1);
        ARRAY_PUSH(*points, triple_add(point, half, 1));
    }
}

static void make_triangles(collider *self, const triple_list *points)
{
    self->triangles = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildDouble(self->triangles, points->items, sizeof *points->items, (int)points->count,
                                self->corners.items, (int)self->corners.count, 3 * sizeof(dTriIndex));
}

static void add_triangle(collider *self, const triple_list *points, const uint32_t corners[3], inertia_sum *sum)
{
    const triple a = points->items[corners[0]], b = points->items[corners[1]], c = points->items[corners[2]];
    if (triple_length(triple_cross(triple_add(b, a, -1), triple_add(c, a, -1))) < 1e-10)
        return; /* ODE gives up on one that has no normal */
    inertia_add_triangle(sum, a, b, c);
    for (int corner = 0; corner < 3; corner++)
        ARRAY_PUSH(self->corners, corners[corner]);
}

static void make_hull(collider *self, const setup_body *body)
{
    triple_list points = {0};
    stretch_vertices(body, &points);
    bool thick = polytope_of_points(&self->faces, &points);
    if (!thick) {
        thicken(&points, body->given.size);
        thick = polytope_of_points(&self->faces, &points);
    }
    ARRAY_FREE(points);
    if (!thick) {
        self->shape = COLLIDER_BOX;
        return;
    }
    self->offset.at = polytope_centre(&self->faces);
    inertia_sum sum = {0};
    ARRAY_EACH (start, self->faces.starts) {
        const unsigned *face = self->faces.polygons.items + *start;
        for (unsigned i = 2; i < face[0]; i++)
            add_triangle(self, &self->faces.points, (uint32_t[]){face[1], face[i], face[i + 1]}, &sum);
    }
    if (!self->corners.count) { /* it is a speck */
        polytope_finish(&self->faces);
        self->shape = COLLIDER_BOX;
        return;
    }
    inertia_mass(&sum, &self->mass);
    make_triangles(self, &self->faces.points);
    self->as_mesh = dCreateTriMesh(NULL, self->triangles, NULL, NULL, NULL);
}

static void make_mesh(collider *self, const setup_body *body)
{
    stretch_vertices(body, &self->vertices);
    const bool mirrored = glm_mat3_det((vec3 *)body->stretch) < 0;
    inertia_sum sum = {0};
    for (uint32_t i = 0; i < body->mesh->triangle_count; i++) {
        const uint32_t *given = body->mesh->triangles[i];
        add_triangle(self, &self->vertices, (uint32_t[]){given[0], given[1 + mirrored], given[2 - mirrored]}, &sum);
    }
    if (!self->corners.count) {
        self->shape = COLLIDER_BOX;
        return;
    }
    inertia_mass(&sum, &self->mass);
    make_triangles(self, &self->vertices);
}

static collider *collider_create(const setup_body *body)
{
    collider *self = NEW(collider);
    *self = (collider){body, body->given.shape, PLACING_NONE};
    const triple size = triple_of_floats(body->given.size);
    dMassSetBoxTotal(&self->mass, 1, XYZ(size)); /* also for a mesh that is not closed */
    if (self->shape == COLLIDER_CAPSULE && size.at[1] < size.at[0] * 1.001)
        self->shape = COLLIDER_SPHERE;
    if (self->shape == COLLIDER_SPHERE)
        dMassSetSphereTotal(&self->mass, 1, size.at[0] / 2);
    if (self->shape == COLLIDER_CAPSULE) {
        dMassSetCapsuleTotal(&self->mass, 1, 3, size.at[0] / 2, size.at[1] - size.at[0]);
        dQFromAxisAndAngle(self->offset.turn, 1, 0, 0, M_PI / 2); /* ODE's lies along z */
    }
    if (self->shape == COLLIDER_HULL)
        make_hull(self, body);
    if (self->shape == COLLIDER_MESH)
        make_mesh(self, body);
    if (self->shape == COLLIDER_BOX)
        polytope_of_box(&self->faces, size);
    self->ray = dCreateRay(NULL, 1);
    dGeomRaySetClosestHit(self->ray, true);
    return self;
}

/* Turning a body rounds its size differently. */
static bool are_near(const float *a, const float *b, int count)
{
    bool near = true;
    for (int i = 0; near && i < count; i++)
        near = fabsf(a[i] - b[i]) <= 1e-6F * fabsf(a[i]);
    return near;
}

static bool are_alike(const setup_body *a, const setup_body *b)
{
    bool alike = a->given.shape == b->given.shape && a->mesh == b->mesh && are_near(a->given.size, b->given.size, 3);
    for (int column = 0; alike && column < 3; column++)
        alike = are_near(a->stretch[column], b->stretch[column], 3);
    return alike;
}

const collider *collider_for(collider_list *known, const setup_body *body)
{
    ARRAY_EACH (each, *known)
        if (are_alike((*each)->like, body))
            return *each;
    collider *made = collider_create(body);
    ARRAY_PUSH(*known, made);
    return made;
}

dGeomID collider_create_geom(const collider *self)
{
    const triple size = triple_of_floats(self->like->given.size);
    const polytope *faces = &self->faces;
    switch (self->shape) {
    case COLLIDER_BOX:
        return dCreateBox(NULL, XYZ(size));
    case COLLIDER_SPHERE:
        return dCreateSphere(NULL, size.at[0] / 2);
    case COLLIDER_CAPSULE:
        return dCreateCapsule(NULL, size.at[0] / 2, size.at[1] - size.at[0]);
    case COLLIDER_HULL:
        return dCreateConvex(NULL, (const dReal *)faces->planes.items, (unsigned)faces->planes.count,
                             (const dReal *)faces->points.items, (unsigned)faces->points.count, faces->polygons.items);
    case COLLIDER_MESH:
        return dCreateTriMesh(NULL, self->triangles, NULL, NULL, NULL);
    default:
        return NULL;
    }
}

void collider_destroy(collider *self, bool in_ode)
{
    if (in_ode)
        dGeomDestroy(self->ray);
    if (self->as_mesh && in_ode)
        dGeomDestroy(self->as_mesh);
    if (self->triangles && in_ode)
        dGeomTriMeshDataDestroy(self->triangles);
    polytope_finish(&self->faces);
    ARRAY_FREE(self->vertices);
    ARRAY_FREE(self->corners);
    free(self);
}
