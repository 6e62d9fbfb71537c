#include "mesh/parts.h"

#include <cglm/vec3.h>
#include <string.h>

#include "geometry/vector.h"
#include "mesh/slots.h"

typedef struct vertex_key {
    vec3 position, normal;
    vec2 uv;
} vertex_key;

typedef struct vertex {
    vertex_key key;
    vec3 facing; /* of its first triangle, if it has no normal; otherwise zero */
} vertex;

typedef struct merger {
    slot_table seen;
    ARRAY(vertex) vertices;
} merger;

/* Twice the angle of a crease, as a vertex's triangles are compared with the first and not with their neighbours. */
static bool face_alike(const vertex *a, const vertex *b)
{
    float agreement = glm_vec3_dot((float *)a->facing, (float *)b->facing);
    return agreement >= cosf(glm_rad(2 * MESH_CREASE_DEGREES)) * glm_vec3_norm2((float *)a->facing) *
                            glm_vec3_norm2((float *)b->facing);
}

static uint32_t index_of(merger *work, const vertex *wanted)
{
    size_t slot = slot_first(&work->seen, &wanted->key, sizeof wanted->key / sizeof(uint32_t));
    for (; work->seen.slots[slot]; slot = slot_next(&work->seen, slot)) {
        const vertex *known = &work->vertices.items[work->seen.slots[slot] - 1];
        /* NOLINTNEXTLINE(*-suspicious-memory-comparison): the same bits are what was hashed */
        if (memcmp(&known->key, &wanted->key, sizeof known->key) == 0 && face_alike(known, wanted))
            return work->seen.slots[slot] - 1;
    }
    ARRAY_PUSH(work->vertices, *wanted);
    work->seen.slots[slot] = (uint32_t)work->vertices.count;
    return work->seen.slots[slot] - 1;
}

static void merge_triangle(merger *work, const mesh *loose, uint32_t triangle, uint32_t corners[3])
{
    vec3 facing;
    mesh_triangle_cross(loose, triangle, facing);
    vector_make_unit(facing);
    for (int corner = 0; corner < 3; corner++) {
        uint32_t index = loose->triangles[triangle][corner];
        vertex wanted = {.key.uv = {loose->uvs[index][0], loose->uvs[index][1]}};
        glm_vec3_copy(loose->positions[index], wanted.key.position);
        glm_vec3_copy(loose->normals[index], wanted.key.normal);
        if (!vector_make_unit(wanted.key.normal))
            glm_vec3_copy(facing, wanted.facing);
        corners[corner] = index_of(work, &wanted);
    }
}

mesh *mesh_merged(const mesh *loose, scrim_status *status)
{
    if (!mesh_check(loose, status))
        return NULL;
    merger work = {.seen = slot_table_for(3 * (size_t)loose->triangle_count)};
    ARRAY_RESERVE(work.vertices, loose->triangle_count / 2 + 3);
    uint32_t(*triangles)[3] = memory_zeroed(loose->triangle_count * sizeof *triangles);
    for (uint32_t i = 0; i < loose->triangle_count; i++)
        merge_triangle(&work, loose, i, triangles[i]);

    mesh *self = mesh_create((uint32_t)work.vertices.count, loose->triangle_count);
    self->has_uvs = loose->has_uvs;
    memcpy(self->triangles, triangles, loose->triangle_count * sizeof *triangles);
    for (uint32_t i = 0; i < self->vertex_count; i++) {
        vertex_key *key = &work.vertices.items[i].key;
        glm_vec3_copy(key->position, self->positions[i]);
        glm_vec3_copy(key->normal, self->normals[i]);
        memcpy(self->uvs[i], key->uv, sizeof key->uv);
    }
    free(triangles);
    free(work.seen.slots);
    ARRAY_FREE(work.vertices);
    return self;
}
