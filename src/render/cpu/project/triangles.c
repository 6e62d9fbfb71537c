#include "cpu/project/triangles.h"

#include <math.h>

#include "geometry/mesh.h"

/* Triangles that follow each other in a mesh mostly lie together, so most runs of this many can be passed over. */
enum { RUN = 16 };

typedef struct placed_vertex {
    double point[3];   /* in the beam's frame */
    double picture[3]; /* s, t and q */
} placed_vertex;

typedef struct placing {
    triangle_list *self;
    const projection_head *head;
    double slack; /* how far each edge is moved out, so that rounding leaves no gap at a corner or between screens */
} placing;

static double row_times(const double row[4], const float point[3])
{
    return row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
}

static void place_vertices(const placing *work, const projection_surface *surface, const mesh *shape,
                           const float size[2])
{
    double to_beam[3][4], to_canvas[3][4];
    beam_matrix(&work->head->beam, surface->to_stage, to_beam);
    projection_canvas_matrix(surface, to_canvas);
    const lens *ideal = &work->head->beam.optics.ideal;
    ARRAY_RESERVE(work->self->vertices, shape->vertex_count + 1);
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        const float *uv = shape->uvs[i];
        placed_vertex placed = {{uv[0], uv[1] * ideal->height / ideal->width, 1}, {uv[0], uv[1], 1}};
        for (int row = 0; row < 3; row++) {
            if (work->head->style != PROJECT_UNWRAP)
                placed.point[row] = row_times(to_beam[row], shape->positions[i]);
            if (surface->mapping == MAPPING_THROWN)
                placed.picture[row] = row_times(to_canvas[row], shape->positions[i]);
        }
        placed.picture[0] *= size[0];
        placed.picture[1] *= size[1];
        work->self->vertices.items[i] = placed;
    }
}

static void widen(double bounds[4], double x, double y)
{
    bounds[0] = MIN(bounds[0], x);
    bounds[1] = MIN(bounds[1], y);
    bounds[2] = MAX(bounds[2], x);
    bounds[3] = MAX(bounds[3], y);
}

/* Around what lies beyond the near plane. False if the beam sees none of it. */
static bool find_box(const placing *work, const placed_vertex *const corners[3], triangle_box *box)
{
    const beam *own = &work->head->beam;
    double bounds[4] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < 3; i++) {
        const double *from = corners[i]->point, *to = corners[(i + 1) % 3]->point;
        if (from[2] >= own->near)
            widen(bounds, from[0] / from[2], from[1] / from[2]);
        if ((from[2] >= own->near) != (to[2] >= own->near)) {
            const double part = (own->near - from[2]) / (to[2] - from[2]);
            widen(bounds, (from[0] + (to[0] - from[0]) * part) / own->near,
                  (from[1] + (to[1] - from[1]) * part) / own->near);
        }
    }
    for (int i = 0; i < 4; i++)
        box->bounds[i] = (float)(bounds[i] + (i < 2 ? -2 : 2) * work->slack);
    return bounds[0] <= own->bounds[2] && bounds[2] >= own->bounds[0] && bounds[1] <= own->bounds[3] &&
           bounds[3] >= own->bounds[1];
}

/* The plane through the lens and the edge opposite a corner, over the volume of all three, gives that corner's weight
 * over z. False if the triangle is seen edge on. */
static bool find_planes(const placing *work, const placed_vertex *const corners[3], triangle *made)
{
    double planes[3][3], terms[TERM_WIDTH] = {0};
    for (int i = 0; i < 3; i++) {
        const double *a = corners[(i + 1) % 3]->point, *b = corners[(i + 2) % 3]->point;
        for (int j = 0; j < 3; j++)
            planes[i][j] = a[(j + 1) % 3] * b[(j + 2) % 3] - a[(j + 2) % 3] * b[(j + 1) % 3];
    }
    const double *first = corners[0]->point;
    const double volume = planes[0][0] * first[0] + planes[0][1] * first[1] + planes[0][2] * first[2];
    if (!(fabs(volume) > 1e-14 * fabs(first[2] * first[2] * first[2])))
        return false;
    for (int i = 0; i < 3; i++) {
        const double length = sqrt(planes[i][0] * planes[i][0] + planes[i][1] * planes[i][1]);
        const double scale = copysign(1 / MAX(length, 1e-9 * fabs(planes[i][2])), volume);
        for (int j = 0; j < 3; j++) {
            const double weight = planes[i][j] / volume;
            made->edges[i][j] = (float)(planes[i][j] * scale + (j == 2 ? work->slack : 0));
            terms[TERM_NEARNESS + j] += weight;
            for (int k = 0; k < 3; k++)
                terms[TERM_S + 3 * k + j] += weight * corners[i]->picture[k];
        }
    }
    for (int i = 0; i < TERM_WIDTH; i++)
        made->terms[i] = (float)terms[i];
    return true;
}

static void place_surface(const placing *work, const projection *parts, uint32_t index, const mesh *shape,
                          const picture *shown)
{
    triangle_list *self = work->self;
    const size_t first = self->all.count;
    triangle made = {.terms = {[TERM_WIDTH] = shown ? (float)shown->width : 1,
                               [TERM_HEIGHT] = shown ? (float)shown->height : 1,
                               [TERM_SURFACE] = (float)index + 1,
                               [TERM_MAPPING] = (float)parts->surfaces[index].mapping,
                               [TERM_FIRST] = (float)first}};
    place_vertices(work, &parts->surfaces[index], shape, made.terms + TERM_WIDTH);
    for (uint32_t i = 0; i < shape->triangle_count; i++) {
        const placed_vertex *placed = self->vertices.items;
        const uint32_t *at = shape->triangles[i];
        const placed_vertex *const corners[3] = {placed + at[0], placed + at[1], placed + at[2]};
        if (find_box(work, corners, &self->boxes.items[self->all.count]) && find_planes(work, corners, &made))
            self->all.items[self->all.count++] = made;
    }
    for (size_t i = first; i < self->all.count; i++)
        self->all.items[i].terms[TERM_LAST] = (float)(self->all.count - 1);
}

static void box_runs(triangle_list *self)
{
    ARRAY_RESERVE(self->runs, self->most / RUN + 1);
    self->runs.count = 0;
    for (size_t first = 1; first < self->all.count; first += RUN) {
        triangle_box run = self->boxes.items[first];
        for (size_t id = first + 1; id < MIN(first + RUN, self->all.count); id++)
            for (int axis = 0; axis < 2; axis++) {
                run.bounds[axis] = MIN(run.bounds[axis], self->boxes.items[id].bounds[axis]);
                run.bounds[axis + 2] = MAX(run.bounds[axis + 2], self->boxes.items[id].bounds[axis + 2]);
            }
        self->runs.items[self->runs.count++] = run;
    }
}

void triangles_place(triangle_list *self, const recipe *what)
{
    const projection parts = projection_read(what->details.items);
    const beam *own = &parts.head->beam;
    double extent = 0;
    for (int i = 0; i < 4; i++)
        extent = fmax(extent, fabsf(own->bounds[i]));
    const placing work = {self, parts.head,
                          5e-7 * extent + 0.001 / (own->optics.ideal.throw_ratio * own->optics.ideal.width)};
    self->most = 1;
    ARRAY_EACH (shape, what->blocks)
        self->most += ((const mesh *)*shape)->triangle_count;
    ARRAY_RESERVE(self->all, self->most);
    ARRAY_RESERVE(self->boxes, self->most);
    self->all.items[0] = (triangle){.terms = {[TERM_NEARNESS + 2] = (1 - 2 * PROJECTION_DEPTH_TIE) / own->far,
                                              [TERM_Q + 2] = 1,
                                              [TERM_WIDTH] = 1,
                                              [TERM_HEIGHT] = 1}};
    self->all.count = 1;
    for (uint32_t i = 0; i < parts.head->surface_count; i++)
        place_surface(&work, &parts, i, what->blocks.items[i], what->inputs.count ? what->inputs.items[i] : NULL);
    box_runs(self);
    self->most_nearness = (1 + PROJECTION_DEPTH_TIE) / own->near;
}

void triangles_finish(triangle_list *self)
{
    ARRAY_FREE(self->all);
    ARRAY_FREE(self->boxes);
    ARRAY_FREE(self->runs);
    ARRAY_FREE(self->vertices);
}

static bool boxes_meet(const float a[4], const float b[4])
{
    return (a[0] <= b[2]) & (a[2] >= b[0]) & (a[1] <= b[3]) & (a[3] >= b[1]);
}

static bool edges_admit(const triangle *tried, const float bounds[4])
{
    for (int i = 0; i < 3; i++) {
        const float *edge = tried->edges[i];
        if (edge[0] * bounds[edge[0] > 0 ? 2 : 0] + edge[1] * bounds[edge[1] > 0 ? 3 : 1] + edge[2] < 0)
            return false;
    }
    return true;
}

triangle_pick triangles_pick(const triangle_list *self, const triangle_pick *among, const float bounds[4],
                             uint32_t *room)
{
    triangle_pick pick = {self->all.items, self->boxes.items, room, 0, self->most_nearness};
    for (uint32_t run = 0; !among && run < self->runs.count; run++) {
        if (!boxes_meet(self->runs.items[run].bounds, bounds))
            continue;
        for (uint32_t id = 1 + run * RUN; id < MIN(1 + (run + 1) * RUN, self->all.count); id++) {
            room[pick.count] = id;
            pick.count += boxes_meet(pick.boxes[id].bounds, bounds);
        }
    }
    for (size_t i = 0; among && i < among->count; i++) {
        const uint32_t id = among->picked[i];
        if (boxes_meet(pick.boxes[id].bounds, bounds) && edges_admit(&pick.all[id], bounds))
            room[pick.count++] = id;
    }
    return pick;
}
