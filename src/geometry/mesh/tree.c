/* Builds the tree from the top, cutting where the surface area heuristic says, among a few evenly spaced places. */
#include "mesh/parts.h"

#include <cglm/box.h>
#include <string.h>

#include "base/memory.h"
#include "base/shared.h"

/* Below CHOSEN_DEPTH nodes are simply halved, which bounds the depth whatever the mesh. */
enum { BINS = 16, LEAF_TRIANGLES = 4, CHOSEN_DEPTH = MESH_TREE_DEEPEST - 32 };

typedef struct item {
    vec3 bounds[2];
    uint32_t triangle;
} item;

typedef struct builder {
    item *items;
    ARRAY(mesh_node) nodes;
} builder;

/* Sorts items into bins by their centres along one axis. */
typedef struct ruler {
    int axis;
    float start, bins_per_metre;
} ruler;

static void grow(vec3 bounds[2], const float least[3], const float most[3])
{
    for (int axis = 0; axis < 3; axis++) {
        bounds[0][axis] = MIN(bounds[0][axis], least[axis]);
        bounds[1][axis] = MAX(bounds[1][axis], most[axis]);
    }
}

static float half_area(vec3 bounds[2])
{
    vec3 size;
    glm_vec3_sub(bounds[1], bounds[0], size);
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}

static float centre_of(const item *self, int axis)
{
    return (self->bounds[0][axis] + self->bounds[1][axis]) / 2;
}

static int bin_of(const ruler *along, const item *each)
{
    int bin = (int)((centre_of(each, along->axis) - along->start) * along->bins_per_metre);
    return MIN(bin, BINS - 1);
}

/* Along the axis on which the centres are spread widest. False if they are all in one place. */
static bool choose_ruler(const item *items, uint32_t count, ruler *along)
{
    vec3 spread[2], size;
    glm_aabb_invalidate(spread);
    for (uint32_t i = 0; i < count; i++) {
        vec3 centre = {centre_of(&items[i], 0), centre_of(&items[i], 1), centre_of(&items[i], 2)};
        grow(spread, centre, centre);
    }
    glm_vec3_sub(spread[1], spread[0], size);
    int axis = size[1] > size[0];
    axis = size[2] > size[axis] ? 2 : axis;
    if (size[axis] < 1e-20F)
        return false;
    *along = (ruler){axis, spread[0][axis], BINS / size[axis]};
    return true;
}

/* The first bin of the second child. The first bin and the last are never empty. */
static int choose_cut(const item *items, uint32_t count, const ruler *along)
{
    vec3 bins[BINS][2], so_far[2];
    uint32_t counts[BINS] = {0};
    for (int bin = 0; bin < BINS; bin++)
        glm_aabb_invalidate(bins[bin]);
    for (uint32_t i = 0; i < count; i++) {
        int bin = bin_of(along, &items[i]);
        grow(bins[bin], items[i].bounds[0], items[i].bounds[1]);
        counts[bin]++;
    }
    float costs[BINS] = {0};
    for (int side = 0; side < 2; side++) {
        glm_aabb_invalidate(so_far);
        for (uint32_t step = 0, within = 0; step < BINS - 1; step++) {
            uint32_t bin = side ? BINS - 1 - step : step;
            grow(so_far, bins[bin][0], bins[bin][1]);
            within += counts[bin];
            costs[side ? bin : bin + 1] += half_area(so_far) * (float)within;
        }
    }
    int best = BINS / 2;
    for (int cut = 1; cut < BINS; cut++)
        best = costs[cut] < costs[best] ? cut : best;
    return best;
}

/* Moves the first child's items to the front, and returns how many they are. */
static uint32_t divide(item *items, uint32_t count, int depth)
{
    ruler along;
    if (depth >= CHOSEN_DEPTH || !choose_ruler(items, count, &along))
        return count / 2;
    int cut = choose_cut(items, count, &along);
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        item each = items[i];
        if (bin_of(&along, &each) < cut) {
            items[i] = items[before];
            items[before++] = each;
        }
    }
    return before;
}

static void build_node(builder *work, uint32_t index, uint32_t first, uint32_t count, int depth)
{
    mesh_node node = {.first = first, .count = count};
    glm_aabb_invalidate(node.bounds);
    if (count <= LEAF_TRIANGLES) {
        for (uint32_t i = first; i < first + count; i++)
            grow(node.bounds, work->items[i].bounds[0], work->items[i].bounds[1]);
    } else {
        uint32_t before = divide(work->items + first, count, depth);
        node.first = (uint32_t)work->nodes.count;
        node.count = 0;
        work->nodes.count += 2;
        ARRAY_RESERVE(work->nodes, work->nodes.count);
        build_node(work, node.first, first, before, depth + 1);
        build_node(work, node.first + 1, first + before, count - before, depth + 1);
        for (uint32_t child = node.first; child < node.first + 2; child++)
            grow(node.bounds, work->nodes.items[child].bounds[0], work->nodes.items[child].bounds[1]);
    }
    work->nodes.items[index] = node;
}

void mesh_build_tree(mesh *self)
{
    builder work = {.items = memory_zeroed(self->triangle_count * sizeof *work.items)};
    for (uint32_t i = 0; i < self->triangle_count; i++) {
        work.items[i].triangle = i;
        glm_aabb_invalidate(work.items[i].bounds);
        for (int corner = 0; corner < 3; corner++) {
            const float *at = self->positions[self->triangles[i][corner]];
            grow(work.items[i].bounds, at, at);
        }
    }
    ARRAY_PUSH(work.nodes, (mesh_node){0});
    build_node(&work, 0, 0, self->triangle_count, 0);

    mesh_tree *made = shared_attach(self, sizeof *made);
    made->nodes = shared_attach(self, work.nodes.count * sizeof *made->nodes);
    memcpy(made->nodes, work.nodes.items, work.nodes.count * sizeof *made->nodes);
    made->order = shared_attach(self, self->triangle_count * sizeof *made->order);
    for (uint32_t i = 0; i < self->triangle_count; i++)
        made->order[i] = work.items[i].triangle;
    self->tree = made;
    ARRAY_FREE(work.nodes);
    free(work.items);
}
