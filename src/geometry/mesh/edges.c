#include "mesh/parts.h"

#include <cglm/vec3.h>
#include <string.h>

#include "base/shared.h"
#include "mesh/slots.h"

typedef struct edge {
    uint32_t ends[2];
    uint32_t triangle; /* the first that has it */
    bool shared, smooth;
} edge;

/* For each vertex, the first at the same position. To free(). */
static uint32_t *weld(const mesh *self)
{
    uint32_t *firsts = memory_zeroed(self->vertex_count * sizeof *firsts);
    slot_table seen = slot_table_for(2 * (size_t)self->vertex_count);
    for (uint32_t i = 0; i < self->vertex_count; i++) {
        vec3 at;
        glm_vec3_adds(self->positions[i], 0, at); /* which turns -0 into 0 */
        size_t slot = slot_first(&seen, at, 3);
        while (seen.slots[slot] && !glm_vec3_eqv(self->positions[seen.slots[slot] - 1], at))
            slot = slot_next(&seen, slot);
        if (!seen.slots[slot])
            seen.slots[slot] = i + 1;
        firsts[i] = seen.slots[slot] - 1;
    }
    free(seen.slots);
    return firsts;
}

static bool is_smooth(const mesh *self, uint32_t triangle, uint32_t neighbour)
{
    vec3 a, b;
    mesh_triangle_cross(self, triangle, a);
    mesh_triangle_cross(self, neighbour, b);
    return glm_vec3_dot(a, b) >= cosf(glm_rad(MESH_CREASE_DEGREES)) * glm_vec3_norm(a) * glm_vec3_norm(b);
}

typedef ARRAY(edge) edge_list;

static void add_side(const mesh *self, slot_table *seen, edge_list *edges, edge side)
{
    for (size_t slot = slot_first(seen, side.ends, 2);; slot = slot_next(seen, slot)) {
        if (!seen->slots[slot]) {
            ARRAY_PUSH(*edges, side);
            seen->slots[slot] = (uint32_t)edges->count;
            return;
        }
        edge *known = &edges->items[seen->slots[slot] - 1];
        if (known->ends[0] == side.ends[0] && known->ends[1] == side.ends[1]) {
            known->smooth = (known->smooth || !known->shared) && is_smooth(self, known->triangle, side.triangle);
            known->shared = true;
            return;
        }
    }
}

static edge_list list_edges(const mesh *self)
{
    uint32_t *firsts = weld(self);
    slot_table seen = slot_table_for(3 * (size_t)self->triangle_count);
    edge_list edges = {0};
    ARRAY_RESERVE(edges, 3 * (size_t)self->triangle_count / 2);
    for (uint32_t i = 0; i < self->triangle_count; i++) {
        const uint32_t *corners = self->triangles[i];
        const uint32_t at[4] = {firsts[corners[0]], firsts[corners[1]], firsts[corners[2]], firsts[corners[0]]};
        if (at[0] == at[1] || at[1] == at[2] || at[2] == at[0])
            continue;
        for (int side = 0; side < 3; side++)
            add_side(self, &seen, &edges, (edge){{MIN(at[side], at[side + 1]), MAX(at[side], at[side + 1])}, i});
    }
    free(seen.slots);
    free(firsts);
    return edges;
}

void mesh_build_edges(mesh *self)
{
    edge_list edges = list_edges(self);
    self->edges = shared_attach(self, edges.count * sizeof *self->edges);
    self->edge_count = 0;
    for (int smooth = 0; smooth < 2; smooth++) {
        self->crease_count = self->edge_count;
        ARRAY_EACH (each, edges)
            if (each->smooth == smooth)
                memcpy(self->edges[self->edge_count++], each->ends, sizeof each->ends);
    }
    ARRAY_FREE(edges);
}
