#include "geometry/mesh.h"

#include <assert.h>
#include <cglm/vec3.h>
#include <string.h>

#include "base/memory.h"

enum { AROUND = 64, PER_QUARTER = AROUND / 4, MOST_RINGS = 2 * (PER_QUARTER + 1) };

/* A circle of an outline that is turned about the y axis. Its radius and normal are those of a shape 2 wide. */
typedef struct ring {
    float radius, y, outward, upward, v;
    bool flat; /* it is part of an end, which has the picture as a box's end has */
} ring;

static void add_vertex(mesh *self, vec3 position, vec3 normal, float u, float v)
{
    uint32_t index = self->vertex_count++;
    glm_vec3_copy(position, self->positions[index]);
    glm_vec3_copy(normal, self->normals[index]);
    self->uvs[index][0] = u;
    self->uvs[index][1] = v;
}

/* One with two corners in one place, as at a pole, is left out. */
static void add_triangle(mesh *self, uint32_t a, uint32_t b, uint32_t c)
{
    vec3 *at = self->positions;
    if (!glm_vec3_eqv(at[a], at[b]) && !glm_vec3_eqv(at[b], at[c]) && !glm_vec3_eqv(at[c], at[a]))
        memcpy(self->triangles[self->triangle_count++], (uint32_t[3]){a, b, c}, sizeof *self->triangles);
}

/* The left corners are given, and the right ones follow them. */
static void add_quad(mesh *self, uint32_t top, uint32_t bottom)
{
    add_triangle(self, top, bottom, bottom + 1);
    add_triangle(self, top, bottom + 1, top + 1);
}

static mesh *begin(uint32_t most_vertices, uint32_t most_triangles)
{
    mesh *self = mesh_create(most_vertices, most_triangles);
    self->vertex_count = self->triangle_count = 0;
    self->has_uvs = true;
    return self;
}

static mesh *make_faces(uint32_t count, const float size[3])
{
    static const vec3 rights[6] = {{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}, {1, 0, 0}, {1, 0, 0}};
    static const vec3 ups[6] = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
    mesh *self = begin(4 * count, 2 * count);
    for (uint32_t face = 0; face < count; face++) {
        vec3 normal, at;
        glm_vec3_cross((float *)rights[face], (float *)ups[face], normal);
        for (int corner = 0; corner < 4; corner++) {
            float u = (float)(corner & 1), v = (float)(corner >> 1);
            for (int axis = 0; axis < 3; axis++)
                at[axis] =
                    size[axis] * (normal[axis] / 2 + rights[face][axis] * (u - 0.5F) + ups[face][axis] * (0.5F - v));
            add_vertex(self, at, normal, u, v);
        }
        add_quad(self, 4 * face, 4 * face + 2);
    }
    return self;
}

static mesh *turn_outline(const ring *rings, uint32_t count, const float size[3])
{
    mesh *self = begin(count * (AROUND + 1), (count - 1) * AROUND * 2);
    for (const ring *each = rings; each < rings + count; each++) {
        for (int step = 0; step <= AROUND; step++) {
            double angle = 2 * M_PI * (step % AROUND) / AROUND; /* so that the seam closes exactly */
            float x = (float)-sin(angle), z = (float)-cos(angle);
            vec3 at = {x * each->radius * size[0] / 2, each->y, z * each->radius * size[2] / 2};
            vec3 normal = {x * each->outward * 2 / size[0], each->upward, z * each->outward * 2 / size[2]};
            if (each->flat)
                add_vertex(self, at, normal, 0.5F + at[0] / size[0], 0.5F + each->upward * at[2] / size[2]);
            else
                add_vertex(self, at, normal, (float)step / AROUND, each->v);
        }
    }
    for (uint32_t row = 0; row + 1 < count; row++)
        for (uint32_t step = 0; step < AROUND; step++)
            add_quad(self, row * (AROUND + 1) + step, (row + 1) * (AROUND + 1) + step);
    return self;
}

static mesh *make_cylinder(const float size[3])
{
    float top = size[1] / 2;
    const ring rings[] = {{0, top, 0, 1, .flat = true}, {1, top, 0, 1, .flat = true},   {1, top, 1, 0, 0},
                          {1, -top, 1, 0, 1},           {1, -top, 0, -1, .flat = true}, {0, -top, 0, -1, .flat = true}};
    return turn_outline(rings, COUNT_OF(rings), size);
}

/* Two domes of that height, and whatever straight part lies between them. */
static mesh *make_domed(float dome, const float size[3])
{
    ring rings[MOST_RINGS];
    float straight = size[1] - 2 * dome, arc = dome * (float)M_PI / 2;
    for (int i = 0; i <= PER_QUARTER; i++) {
        float out = (float)sin(M_PI / 2 * i / PER_QUARTER), up = (float)sin(M_PI / 2 * (PER_QUARTER - i) / PER_QUARTER);
        float y = straight / 2 + dome * up, v = arc * (float)i / PER_QUARTER / (2 * arc + straight);
        rings[i] = (ring){out, y, out, up / dome, v};
        rings[MOST_RINGS - 1 - i] = (ring){out, -y, out, -up / dome, 1 - v};
    }
    return turn_outline(rings, MOST_RINGS, size);
}

static mesh *make(mesh_shape shape, const float size[3])
{
    switch (shape) {
    case SHAPE_SPHERE:
        return make_domed(size[1] / 2, size);
    case SHAPE_CAPSULE:
        return make_domed(glm_vec3_min((float *)size) / 2, size);
    case SHAPE_CYLINDER:
        return make_cylinder(size);
    case SHAPE_PLANE:
        return make_faces(1, (float[3]){size[0], size[1], 0});
    default:
        return make_faces(6, size);
    }
}

const mesh *mesh_of_shape(mesh_shape shape, const float size[3])
{
    mesh *made = make(shape, size);
    bool sound = mesh_seal(made, NULL);
    assert(sound);
    return made;
}
