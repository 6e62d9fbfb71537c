#include "editor/surface_handles.h"

#include <assert.h>
#include <math.h>

/* A line across the surface is drawn in about this many steps. */
enum { LINE_STEPS = 48 };

static surface_shape shape_of(const handled_surface *self)
{
    return (surface_shape){.columns = self->columns, .rows = self->rows, .grid = (const warp_point *)self->grid};
}

static void pixel_at(const handled_surface *self, double u, double v, double pixel[2])
{
    const surface_shape shape = shape_of(self);
    const surface_placement where = placement_of(self->corners, &shape, self->smooth, self->size);
    placement_pixel(&where, u, v, pixel);
}

static double distance(const double a[2], const double b[2])
{
    return hypot(a[0] - b[0], a[1] - b[1]);
}

static double farthest_apart(const handled_surface *a, const handled_surface *b)
{
    double most = 0;
    for (int row = 0; row <= LINE_STEPS; row++) {
        for (int column = 0; column <= LINE_STEPS; column++) {
            double first[2], second[2];
            pixel_at(a, (double)column / LINE_STEPS, (double)row / LINE_STEPS, first);
            pixel_at(b, (double)column / LINE_STEPS, (double)row / LINE_STEPS, second);
            most = fmax(most, distance(first, second));
        }
    }
    return most;
}

double handles_resample(handled_surface *self, int columns, int rows)
{
    const handled_surface before = *self;
    const surface_shape shape = shape_of(self);
    self->columns = columns;
    self->rows = rows;
    self->grid = memory_zeroed((size_t)columns * (size_t)rows * sizeof(warp_point));
    for (int i = 0; i < columns * rows; i++) {
        const int column = i % columns, row = i / columns;
        double point[2] = {(double)column / (columns - 1), (double)row / (rows - 1)};
        if (before.grid)
            grid_point(&shape, self->smooth, point[0], point[1], point);
        self->grid[i][0] = (float)point[0];
        self->grid[i][1] = (float)point[1];
    }
    const double moved = farthest_apart(&before, self);
    free(before.grid);
    return moved;
}

bool handles_move_point(handled_surface *self, int column, int row, const double pixel[2])
{
    const surface_placement where = placement_of(self->corners, NULL, false, self->size);
    float *moved = self->grid[row * self->columns + column];
    double point[2] = {moved[0], moved[1]};
    if (!placement_unpin(&where, pixel, point) || fmax(fabs(point[0]), fabs(point[1])) > SURFACE_REACH)
        return false;
    moved[0] = (float)point[0];
    moved[1] = (float)point[1];
    return true;
}

/* The sides are left, right, top and bottom. `depth` runs inward from one, and `along` beside it. */
static void pixel_from_side(const handled_surface *self, int side, double depth, double along, double pixel[2])
{
    const double across = side % 2 ? 1 - depth : depth;
    pixel_at(self, side < 2 ? across : along, side < 2 ? along : across, pixel);
}

static double zone_width(const handled_surface *self, int side, double depth)
{
    double outer[2], inner[2];
    pixel_from_side(self, side, 0, 0.5, outer);
    pixel_from_side(self, side, depth, 0.5, inner);
    return distance(outer, inner);
}

void handles_set_zone(handled_surface *self, int side, double pixels)
{
    double low = 0, high = 1;
    for (int step = 0; step < 40; step++) {
        const double middle = (low + high) / 2;
        *(zone_width(self, side, middle) < pixels ? &low : &high) = middle;
    }
    self->edges[side] = (float)low;
}

static json_t *pixels_json(double pixels)
{
    return json_real(round(pixels * 1000) / 1000);
}

static json_t *pair_json(const double pair[2])
{
    return json_pack("[oo]", pixels_json(pair[0]), pixels_json(pair[1]));
}

/* Its steps fall on the grid's points, where a straight grid has its bends. */
static json_t *line_json(const handled_surface *self, int side, double depth)
{
    const int cells = (side < 2 ? self->rows : self->columns) - 1;
    assert(cells > 0);
    const int steps = cells * MAX(LINE_STEPS / cells, 2);
    json_t *line = json_array();
    for (int i = 0; i <= steps; i++) {
        double pixel[2];
        pixel_from_side(self, side, depth, (double)i / steps, pixel);
        json_array_append_new(line, pair_json(pixel));
    }
    return line;
}

static json_t *zone_json(const handled_surface *self, int side)
{
    const double depth = self->edges[side];
    double at[2], deeper[2];
    pixel_from_side(self, side, depth, 0.5, at);
    pixel_from_side(self, side, depth + 1e-4, 0.5, deeper);
    const double step = fmax(distance(at, deeper), 1e-12);
    const double inward[2] = {(deeper[0] - at[0]) / step, (deeper[1] - at[1]) / step};
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "side", line_json(self, side, 0), "line",
                     line_json(self, side, depth), "at", pair_json(at), "inward", pair_json(inward), "width",
                     pixels_json(zone_width(self, side, depth)));
}

json_t *handles_layout(const handled_surface *self)
{
    json_t *points = json_array(), *lines = json_array(), *zones = json_array();
    for (int row = 0; row < self->rows; row++) {
        json_t *across = json_array();
        for (int column = 0; column < self->columns; column++) {
            double pixel[2];
            pixel_at(self, (double)column / (self->columns - 1), (double)row / (self->rows - 1), pixel);
            json_array_append_new(across, pair_json(pixel));
        }
        json_array_append_new(points, across);
    }
    for (int column = 1; column < self->columns - 1; column++)
        json_array_append_new(lines, line_json(self, 0, (double)column / (self->columns - 1)));
    for (int row = 1; row < self->rows - 1; row++)
        json_array_append_new(lines, line_json(self, 2, (double)row / (self->rows - 1)));
    for (int side = 0; side < 4; side++)
        json_array_append_new(zones, zone_json(self, side));
    return json_pack("{s:o, s:o, s:o}", "points", points, "lines", lines, "zones", zones);
}
