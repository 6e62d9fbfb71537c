#include "shapes/touching.h"

#include "shapes/patches.h"

enum { MOST_OF_ONE_FACE = 4 };

/* Cosines: normals that are much the same, and those that are at least across each other. */
static const double same_way = 0.95, across = 0.2;
/* A snag that is higher than this is a real step. */
static const double highest_seam_metres = 0.01;

static double difference(const dContactGeom *a, const dContactGeom *b)
{
    return triple_distance_squared(triple_of(a->pos), triple_of(b->pos)) +
           0.01 * triple_distance_squared(triple_of(a->normal), triple_of(b->normal));
}

/* The deepest, and then each time the one that is least like those that are kept. */
static int keep_spread(const dContactGeom *found, int count, int most, dContactGeom *kept)
{
    double scores[MOST_FOUND];
    int best = 0, taken = 0;
    for (int i = 0; i < count; i++) {
        scores[i] = INFINITY;
        best = found[i].depth > found[best].depth ? i : best;
    }
    while (count > 0 && taken < most && scores[best] > 1e-8) {
        kept[taken++] = found[best];
        for (int i = 0; i < count; i++)
            scores[i] = fmin(scores[i], difference(&found[i], &kept[taken - 1]));
        for (int i = 0; i < count; i++)
            best = scores[i] > scores[best] ? i : best;
    }
    return taken;
}

static int drop_unsound(dContactGeom *found, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (isfinite(found[i].depth + triple_length(triple_of(found[i].pos))) && found[i].depth >= 0 &&
            fabs(triple_length(triple_of(found[i].normal)) - 1) < 1e-3)
            found[kept++] = found[i];
    return kept;
}

static dGeomID geom_to_meet(placed_shape own, bool concave)
{
    if (!concave || !own.shape->as_mesh)
        return own.geom;
    dGeomSetPosition(own.shape->as_mesh, XYZ(triple_of(dGeomGetPosition(own.geom))));
    dGeomSetRotation(own.shape->as_mesh, dGeomGetRotation(own.geom));
    return own.shape->as_mesh;
}

static int collide(dGeomID first, dGeomID second, dContactGeom found[MOST_FOUND])
{
    return drop_unsound(found, dCollide(first, second, MOST_FOUND, found, sizeof *found));
}

/* Returns how many push the same way as `normal`, and the deepest of them. */
static int count_alike(const dContactGeom *found, int count, triple normal, double *deepest)
{
    int alike = 0;
    *deepest = 0;
    for (int i = 0; i < count; i++)
        if (triple_dot(triple_of(found[i].normal), normal) > same_way) {
            alike++;
            *deepest = fmax(*deepest, found[i].depth);
        }
    return alike;
}

/* What rests a little deep in a mesh is stopped by the edge of each triangle that it slides onto. Such a contact is
 * gone when the body is lifted clear of the surface, and that with a wall is not. */
static int drop_seams(dGeomID first, dGeomID second, dContactGeom *found, int count)
{
    triple up = {{0}};
    double lift = 0, deepest;
    int most = 0;
    for (int i = 0; i < count && 2 * most <= count; i++) {
        const int alike = count_alike(found, count, triple_of(found[i].normal), &deepest);
        if (alike > most) {
            most = alike;
            up = triple_of(found[i].normal);
            lift = fmin(deepest + 0.001, highest_seam_metres);
        }
    }
    if (most == count)
        return count;
    dContactGeom lifted[MOST_FOUND];
    const triple place = triple_of(dGeomGetPosition(first));
    dGeomSetPosition(first, XYZ(triple_add(place, up, lift)));
    const int remaining = collide(first, second, lifted);
    dGeomSetPosition(first, XYZ(place));
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const triple normal = triple_of(found[i].normal);
        if (triple_dot(normal, up) > across || count_alike(lifted, remaining, normal, &deepest))
            found[kept++] = found[i];
    }
    return kept;
}

int shapes_touch(placed_shape first, placed_shape second, dContactGeom touches[MOST_TOUCHES])
{
    const body_shape a = first.shape->shape, b = second.shape->shape;
    const bool concave = a == COLLIDER_MESH || b == COLLIDER_MESH;
    dContactGeom found[MOST_FOUND];
    dGeomID geoms[] = {geom_to_meet(first, concave), geom_to_meet(second, concave)};
    int count = collide(geoms[0], geoms[1], found);
    if (concave)
        count = drop_seams(geoms[0], geoms[1], found, count);
    else if (count == 1 && (a >= COLLIDER_CAPSULE || b >= COLLIDER_CAPSULE))
        count = patch_widen(first, second, found);
    return keep_spread(found, count, concave ? MOST_TOUCHES : MOST_OF_ONE_FACE, touches);
}
