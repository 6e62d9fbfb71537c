#include "shapes/polytope.h"

#include <libqhull_r/qhull_ra.h>

/* Each test of a hull visits all its points. This many keep a ball round to half a percent. */
enum { MOST_POINTS = 512 };

/* The corners may run either way. */
static void add_face(polytope *self, triple normal, const unsigned *corners, unsigned count)
{
    const triple *points = self->points.items;
    triple area = {{0}};
    for (unsigned i = 0; i < count; i++)
        area = triple_add(area, triple_cross(points[corners[i]], points[corners[(i + 1) % count]]), 1);
    ARRAY_PUSH(self->planes, (face_plane){normal, triple_dot(normal, points[corners[0]])});
    ARRAY_PUSH(self->starts, (unsigned)self->polygons.count);
    ARRAY_PUSH(self->polygons, count);
    for (unsigned i = 0; i < count; i++)
        ARRAY_PUSH(self->polygons, corners[triple_dot(area, normal) > 0 ? i : count - 1 - i]);
}

void polytope_of_box(polytope *self, triple size)
{
    for (int corner = 0; corner < 8; corner++) {
        triple point;
        for (int axis = 0; axis < 3; axis++)
            point.at[axis] = size.at[axis] * (corner >> axis & 1 ? 0.5 : -0.5);
        ARRAY_PUSH(self->points, point);
    }
    for (unsigned face = 0; face < 6; face++) {
        const unsigned axis = face / 2, base = face % 2 << axis, u = 1U << (axis + 1) % 3, v = 1U << (axis + 2) % 3;
        triple normal = {{0}};
        normal.at[axis] = face % 2 ? 1 : -1;
        add_face(self, normal, (unsigned[]){base, base | u, base | u | v, base | v}, 4);
    }
}

static triple farthest_along(const triple_list *points, triple direction)
{
    const triple *best = points->items;
    double most = -INFINITY;
    ARRAY_EACH (each, *points)
        if (triple_dot(*each, direction) > most) {
            most = triple_dot(*each, direction);
            best = each;
        }
    return *best;
}

/* Those that reach farthest in directions spread evenly over a sphere. */
static void choose_points(const triple_list *points, triple_list *chosen)
{
    for (size_t i = 0; i < MIN(points->count, MOST_POINTS); i++) {
        const double height = 1 - 2 * (double)i / (MOST_POINTS - 1), radius = sqrt(1 - height * height);
        const double angle = (double)i * M_PI * (3 - sqrt(5));
        const triple direction = {{radius * cos(angle), height, radius * sin(angle)}};
        ARRAY_PUSH(*chosen, points->count > MOST_POINTS ? farthest_along(points, direction) : points->items[i]);
    }
}

static void take_hull(polytope *self, qhT *qh)
{
    unsigned places[MOST_POINTS] = {0}, corners[MOST_POINTS];
    for (vertexT *vertex = qh->vertex_list; vertex && vertex->next; vertex = vertex->next) {
        places[qh_pointid(qh, vertex->point)] = (unsigned)self->points.count;
        ARRAY_PUSH(self->points, triple_of(vertex->point));
    }
    for (facetT *facet = qh->facet_list; facet && facet->next; facet = facet->next) {
        setT *around = qh_facet3vertex(qh, facet);
        const int count = qh_setsize(qh, around);
        for (int i = 0; i < count; i++)
            corners[i] = places[qh_pointid(qh, SETelemt_(around, i, vertexT)->point)];
        qh_settempfree(qh, &around);
        if (count >= 3)
            add_face(self, triple_of(facet->normal), corners, (unsigned)count);
    }
}

bool polytope_of_points(polytope *self, const triple_list *points)
{
    triple_list chosen = {0};
    choose_points(points, &chosen);
    double reach = 0;
    ARRAY_EACH (each, chosen)
        reach = fmax(reach, triple_length(*each));
    /* Faces that only the rounding of floats has bent are merged, so that a hull can lie flat on one. */
    char options[64];
    snprintf(options, sizeof options, "qhull C-%de-9", (int)fmin(1 + reach * 2e3, 1e9));
    FILE *silence = fopen("/dev/null", "we");
    qhT *qh = NEW(qhT);
    qh_zero(qh, silence);
    const bool good = chosen.count > 3 &&
                      qh_new_qhull(qh, 3, (int)chosen.count, chosen.items->at, False, options, NULL, silence) == 0;
    if (good)
        take_hull(self, qh);
    int blocks, bytes;
    qh_freeqhull(qh, !qh_ALL);
    qh_memfreeshort(qh, &blocks, &bytes);
    free(qh);
    if (silence)
        fclose(silence);
    ARRAY_FREE(chosen);
    return good;
}

triple polytope_centre(polytope *self)
{
    triple mean = {{0}};
    ARRAY_EACH (each, self->points)
        mean = triple_add(mean, *each, 1 / (double)self->points.count);
    ARRAY_EACH (each, self->points)
        *each = triple_add(*each, mean, -1);
    ARRAY_EACH (each, self->planes)
        each->distance -= triple_dot(each->normal, mean);
    return mean;
}

void polytope_finish(polytope *self)
{
    ARRAY_FREE(self->points);
    ARRAY_FREE(self->planes);
    ARRAY_FREE(self->polygons);
    ARRAY_FREE(self->starts);
}
