#include "shapes/patches.h"

enum { MOST_CORNERS = 1024 };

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

int patch_widen(placed_shape first, placed_shape second, dContactGeom found[MOST_FOUND])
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

int shapes_corners_ahead(placed_shape own, placed_shape other, triple heading, double reach,
                         dContactGeom found[MOST_TOUCHES])
{
    size_t face;
    if (face_towards(own, heading, &face) < facing_enough)
        return 0;
    outline leading;
    leading_outline(own, heading, PLACING_NONE, &leading);
    /* It starts behind the corner, which may be a little inside already. */
    const double behind = BODY_FLAT_METRES;
    dGeomRaySetLength(own.shape->ray, reach + behind);
    int count = 0;
    for (unsigned i = 0; i < leading.count; i += 1 + leading.count / MOST_TOUCHES) {
        dContactGeom hit;
        dGeomRaySet(own.shape->ray, XYZ(triple_add(leading.corners[i], heading, -behind)), XYZ(heading));
        if (dCollide(own.shape->ray, other.geom, 1, &hit, sizeof hit) && hit.depth > behind)
            found[count++] =
                (dContactGeom){{XYZ(leading.corners[i])}, {XYZ(triple_times(heading, -1))}, behind - hit.depth};
    }
    return count;
}
