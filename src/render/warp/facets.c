#include "warp/facets.h"

#include <math.h>

#include "plan/placement.h"

/* How far the facets reach past the outline, in pixels. */
#define SKIRT 1.0
/* Cells are cut into facets until there are this many along an axis. */
#define MOST_STEPS 128

static void add_facet(facet_list *self, const grid_vertex *const corners[3], const projective *map)
{
    facet made;
    for (int i = 0; i < 3; i++) {
        int place = 0;
        for (int other = 0; other < 3; other++) {
            const float y = (float)corners[i]->y, other_y = (float)corners[other]->y;
            place += other_y < y || (other_y == y && other < i);
        }
        made.corners[place][0] = (float)corners[i]->x;
        made.corners[place][1] = (float)corners[i]->y;
        for (int j = 0; j < 3; j++)
            made.map[i][j] = (float)map->rows[i][j];
    }
    ARRAY_PUSH(*self, made);
}

/* One map serves a plain corner pin, over the box around it. */
static void cover_pin(facet_list *self, const surface_placement *where, const int size[2])
{
    projective inverse;
    if (!projective_invert(&where->pin, &inverse))
        return;
    double low[2], high[2];
    for (int i = 0; i < 2; i++) {
        const double(*c)[2] = where->corners.corners;
        low[i] = fmax(floor(fmin(fmin(c[0][i], c[1][i]), fmin(c[2][i], c[3][i]))), 0);
        high[i] = fmin(ceil(fmax(fmax(c[0][i], c[1][i]), fmax(c[2][i], c[3][i]))), size[i]);
        if (low[i] >= high[i])
            return;
    }
    const grid_vertex box[4] = {{low[0], low[1]}, {high[0], low[1]}, {high[0], high[1]}, {low[0], high[1]}};
    add_facet(self, (const grid_vertex *[]){box, box + 2, box + 3}, &inverse);
    add_facet(self, (const grid_vertex *[]){box, box + 1, box + 2}, &inverse);
}

static grid_vertex vertex_at(const surface_placement *where, double u, double v)
{
    double pixel[2];
    const double w = placement_pixel(where, u, v, pixel);
    return (grid_vertex){pixel[0], pixel[1], u, v, w};
}

/* Moves a vertex of the outline straight on outward, by -1, 0 or 1 skirts along u and v. */
static grid_vertex skirt_vertex(const surface_placement *where, grid_vertex at, const int outward[2])
{
    const double step = 1e-6, du = at.u < 0.5 ? step : -step, dv = at.v < 0.5 ? step : -step;
    const grid_vertex beside = vertex_at(where, at.u + du, at.v), under = vertex_at(where, at.u, at.v + dv);
    const double xu = (beside.x - at.x) / du, yu = (beside.y - at.y) / du;
    const double xv = (under.x - at.x) / dv, yv = (under.y - at.y) / dv;
    const double area = fabs(xu * yv - xv * yu), along_u = hypot(xu, yu), along_v = hypot(xv, yv);
    if (!(area > 0))
        return at;
    /* At a sharp corner, a skirt as wide as the others would be a long spike. */
    const double by_u = outward[0] * SKIRT * fmin(along_v / area, 4 / along_u);
    const double by_v = outward[1] * SKIRT * fmin(along_u / area, 4 / along_v);
    return (grid_vertex){at.x + xu * by_u + xv * by_v, at.y + yu * by_u + yv * by_v, at.u + by_u, at.v + by_v, at.w};
}

/* Enough for the facets to stay within about a tenth of a pixel of the curve. */
static void count_steps(const surface_placement *where, int steps[2])
{
    const int cells[2] = {where->grid ? where->grid->columns - 1 : 1, where->grid ? where->grid->rows - 1 : 1};
    const double(*c)[2] = where->corners.corners;
    const double side = fmax(quad_side(&where->corners, 0), quad_side(&where->corners, 1));
    double bend = where->grid ? side * grid_bend(where->grid, where->smooth) : 0;
    if (!where->pinned)
        bend +=
            hypot(c[0][0] - c[1][0] + c[2][0] - c[3][0], c[0][1] - c[1][1] + c[2][1] - c[3][1]) / cells[0] / cells[1];
    const int wanted = (int)ceil(sqrt(4 * bend));
    for (int i = 0; i < 2; i++)
        steps[i] = cells[i] * MAX(MIN(wanted, MOST_STEPS / cells[i]), 1);
}

static bool is_off_picture(const grid_vertex *const corners[3], const int size[2])
{
    unsigned beyond = ~0U;
    for (int i = 0; i < 3; i++)
        beyond &= (unsigned)((corners[i]->x < 0) | (corners[i]->y < 0) << 1 | (corners[i]->x > size[0]) << 2 |
                             (corners[i]->y > size[1]) << 3);
    return beyond;
}

static void add_triangle(facet_list *self, const grid_vertex *const corners[3], const int size[2])
{
    projective to_pixels, to_surface, from_pixels;
    for (int i = 0; i < 3; i++) {
        const grid_vertex *at = corners[i];
        if (at->w <= PLACEMENT_LEAST_W)
            return;
        const double pixel[3] = {at->x, at->y, 1}, place[3] = {at->u, at->v, 1};
        for (int row = 0; row < 3; row++) {
            to_pixels.rows[row][i] = pixel[row];
            to_surface.rows[row][i] = place[row] / at->w;
        }
    }
    const double area = (corners[1]->x - corners[0]->x) * (corners[2]->y - corners[0]->y) -
                        (corners[2]->x - corners[0]->x) * (corners[1]->y - corners[0]->y);
    if (fabs(area) < 1e-6 || is_off_picture(corners, size) || !projective_invert(&to_pixels, &from_pixels))
        return;
    const projective map = projective_then(&from_pixels, &to_surface);
    add_facet(self, corners, &map);
}

static void cover_mesh(facet_list *self, const surface_placement *where, const int size[2])
{
    int steps[2];
    count_steps(where, steps);
    self->vertices.count = 0;
    for (int row = -1; row <= steps[1] + 1; row++) {
        for (int column = -1; column <= steps[0] + 1; column++) {
            const int x = CLAMP(column, 0, steps[0]), y = CLAMP(row, 0, steps[1]);
            grid_vertex at = vertex_at(where, (double)x / steps[0], (double)y / steps[1]);
            if (x != column || y != row)
                at = skirt_vertex(where, at, (int[2]){column - x, row - y});
            ARRAY_PUSH(self->vertices, at);
        }
    }
    const size_t stride = (size_t)steps[0] + 3;
    for (size_t i = 0; i + stride < self->vertices.count; i++) {
        const grid_vertex *above = self->vertices.items + i, *below = above + stride;
        if (i % stride == stride - 1)
            continue;
        add_triangle(self, (const grid_vertex *[]){above, below + 1, below}, size);
        add_triangle(self, (const grid_vertex *[]){above, above + 1, below + 1}, size);
    }
}

void facets_make(facet_list *self, const plan_surface *placed, const surface_shape *shape, const int size[2])
{
    const surface_placement where = placement_of(placed->corners, shape, placed->smooth, size);
    self->count = 0;
    if (where.pinned && !where.grid)
        cover_pin(self, &where, size);
    else
        cover_mesh(self, &where, size);
}

void facets_finish(facet_list *self)
{
    ARRAY_FREE(self->vertices);
    ARRAY_FREE(*self);
}
