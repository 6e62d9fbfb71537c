/* ODE finds only one point where a hull or a capsule touches anything, on which it would rock for ever. Where a face
 * takes part, that point is widened here to the corners of the patch that they share. */
#include "shapes/touching.h"

enum { MOST_FOUND = 128, MOST_OF_ONE_FACE = 4, MOST_CORNERS = 1024 };

/* The cosine of the angle within which a face counts as what is touched. */
static const double facing_enough = 0.95;

typedef struct outline {
    triple corners[MOST_CORNERS];
    unsigned count;
} outline;

static placing placing_of_geom(dGeomID geom)
{
    placing placed = {triple_of(dGeomGetPosition(geom))};
    dGeomGetQuaternion(geom, placed.turn);
    return placed;
}

/* Returns the cosine, or -1 for a shape with no faces. */
static double face_towards(placed_shape of, triple direction, size_t *face)
{
    const placing back = placing_inverse(placing_of_geom(of.geom));
    const triple own = placing_turn(&back, direction);
    double best = -1;
    *face = 0;
    for (size_t i = 0; i < of.shape->faces.planes.count; i++) {
        const double cosine = triple_dot(of.shape->faces.planes.items[i].normal, own);
        *face = cosine > best ? i : *face;
        best = fmax(best, cosine);
    }
    return best;
}

/* The face or the capsule's side that leads in a direction, or a ball's point; in the frame of `seen_from`. */
static void leading_outline(placed_shape of, triple direction, placing seen_from, outline *out)
{
    const placing own = placing_of_geom(of.geom), placed = placing_within(seen_from, own);
    out->count = 0;
    if (of.shape->faces.planes.count) {
        size_t face;
        face_towards(of, direction, &face);
        const unsigned *polygon = of.shape->faces.polygons.items + of.shape->faces.starts.items[face];
        for (; out->count < polygon[0]; out->count++)
            out->corners[out->count] = placing_point(&placed, of.shape->faces.points.items[polygon[1 + out->count]]);
        return;
    }
    const float *size = of.shape->like->given.size;
    const placing back = placing_inverse(own);
    const triple side = triple_times(placing_turn(&back, direction), size[0] / 2),
                 half = {{0, 0, (size[1] - size[0]) / 2}};
    for (; out->count < (of.shape->shape == COLLIDER_CAPSULE ? 2 : 1); out->count++)
        out->corners[out->count] = placing_point(&placed, triple_add(side, half, out->count ? 1 : -1));
}

/* Keeps what lies behind a plane. */
static void cut(const outline *from, triple point, triple normal, outline *to)
{
    to->count = 0;
    for (unsigned i = 0; i < from->count && to->count + 2 <= MOST_CORNERS; i++) {
        const triple a = from->corners[i], b = from->corners[(i + 1) % from->count];
        const double at_a = triple_dot(triple_add(a, point, -1), normal),
                     at_b = triple_dot(triple_add(b, point, -1), normal);
        if (at_a <= 0)
            to->corners[to->count++] = a;
        if ((at_a <= 0) != (at_b <= 0))
            to->corners[to->count++] = triple_add(a, triple_add(b, a, -1), at_a / (at_a - at_b));
    }
}

/* Where `other` lies behind one face of `base`. The normals are the face's, times `sign`. */
static int touch_face(placed_shape base, size_t face, placed_shape other, double sign, dContactGeom *found)
{
    const polytope *convex = &base.shape->faces;
    const placing placed = placing_of_geom(base.geom);
    const face_plane plane = convex->planes.items[face];
    const triple normal = placing_turn(&placed, plane.normal);
    const unsigned *polygon = convex->polygons.items + convex->starts.items[face];
    outline both[2];
    leading_outline(other, triple_times(normal, -1), placed, &both[0]);
    for (unsigned i = 0; i < polygon[0]; i++) {
        const triple a = convex->points.items[polygon[1 + i]],
                     b = convex->points.items[polygon[1 + (i + 1) % polygon[0]]];
        cut(&both[i % 2], a, triple_cross(triple_add(b, a, -1), plane.normal), &both[1 - i % 2]);
    }
    const outline *patch = &both[polygon[0] % 2];
    int count = 0;
    for (unsigned i = 0; i < patch->count && count < MOST_FOUND; i++) {
        const double depth = plane.distance - triple_dot(plane.normal, patch->corners[i]);
        if (depth >= 0)
            found[count++] = (dContactGeom){
                {XYZ(placing_point(&placed, patch->corners[i]))}, {XYZ(triple_times(normal, sign))}, depth};
    }
    return count;
}

/* Leaves ODE's point if edges meet, or if no corner is as deep as that says. */
static int widen(placed_shape first, placed_shape second, dContactGeom *found)
{
    const dContactGeom only = found[0];
    const triple normal = triple_of(only.normal);
    size_t faces[2];
    const double facing[2] = {face_towards(first, triple_times(normal, -1), &faces[0]),
                              face_towards(second, normal, &faces[1])};
    if (fmax(facing[0], facing[1]) < facing_enough)
        return 1;
    const int count = facing[0] > facing[1] ? touch_face(first, faces[0], second, -1, found)
                                            : touch_face(second, faces[1], first, 1, found);
    double deepest = 0;
    for (int i = 0; i < count; i++)
        deepest = fmax(deepest, found[i].depth);
    if (count && (deepest >= only.depth / 2 || count == MOST_FOUND))
        return count;
    found[count] = only;
    return count + 1;
}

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
    while (count && taken < most && scores[best] > 1e-8) {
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

int shapes_touch(placed_shape first, placed_shape second, dContactGeom touches[MOST_TOUCHES])
{
    const body_shape a = first.shape->shape, b = second.shape->shape;
    const bool concave = a == COLLIDER_MESH || b == COLLIDER_MESH;
    dContactGeom found[MOST_FOUND];
    int count = drop_unsound(
        found, dCollide(geom_to_meet(first, concave), geom_to_meet(second, concave), MOST_FOUND, found, sizeof *found));
    if (count == 1 && !concave && (a >= COLLIDER_CAPSULE || b >= COLLIDER_CAPSULE))
        count = widen(first, second, found);
    return keep_spread(found, count, concave ? MOST_TOUCHES : MOST_OF_ONE_FACE, touches);
}
