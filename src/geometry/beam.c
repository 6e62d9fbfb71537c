#include "geometry/beam.h"

#include <math.h>
#include <string.h>

bool optics_direction_of_pixel(const optics *self, const double pixel[2], double direction[2])
{
    double offset[2];
    residual_offset(&self->warp, pixel, offset);
    return lens_direction_of_pixel(&self->ideal, (double[2]){pixel[0] + offset[0], pixel[1] + offset[1]}, direction);
}

/* A warp changes slowly, so each step gains two digits or so. */
void optics_pixel_of_ideal(const optics *self, const double ideal[2], double pixel[2])
{
    memcpy(pixel, ideal, 2 * sizeof *pixel);
    for (int step = 0; step < 3; step++) {
        double offset[2];
        residual_offset(&self->warp, pixel, offset);
        pixel[0] = ideal[0] - offset[0];
        pixel[1] = ideal[1] - offset[1];
    }
}

static void widen(double bounds[4], const double direction[2])
{
    for (int axis = 0; axis < 2; axis++) {
        bounds[axis] = fmin(bounds[axis], direction[axis]);
        bounds[axis + 2] = fmax(bounds[axis + 2], direction[axis]);
    }
}

/* Walks the picture's outline. Where that is past the fold, the light reaches as far as the fold. */
static void find_bounds(beam *self)
{
    enum { STEPS = 8 };
    const lens *ideal = &self->optics.ideal;
    const double fold = sqrt(lens_fold_squared(ideal));
    double bounds[4] = {INFINITY, INFINITY, -INFINITY, -INFINITY}, direction[2];
    for (int i = 0; i < 4 * (STEPS + 1); i++) {
        const int step = i / 4;
        const double along = (double)step / STEPS, side = i % 2;
        const double pixel[2] = {ideal->width * (i & 2 ? along : side), ideal->height * (i & 2 ? side : along)};
        if (optics_direction_of_pixel(&self->optics, pixel, direction)) {
            widen(bounds, direction);
        } else {
            widen(bounds, (double[2]){-fold, -fold});
            widen(bounds, (double[2]){fold, fold});
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        const double margin = 0.01 * (bounds[axis + 2] - bounds[axis]);
        self->bounds[axis] = (float)(bounds[axis] - margin);
        self->bounds[axis + 2] = (float)(bounds[axis + 2] + margin);
    }
}

void beam_make(beam *self, const lens *ideal, const float to_stage[4][4], float near, float far)
{
    *self = (beam){.optics.ideal = *ideal, .near = near, .far = far};
    for (int row = 0; row < 3; row++) {
        double origin = 0;
        for (int i = 0; i < 3; i++) {
            self->from_stage[row][i] = row ? -to_stage[row][i] : to_stage[row][i];
            origin += (double)self->from_stage[row][i] * to_stage[3][i];
        }
        self->from_stage[row][3] = (float)-origin;
    }
    find_bounds(self);
}

void beam_warp(beam *self, const beam_pin *pins, uint32_t count)
{
    const lens *ideal = &self->optics.ideal;
    for (const beam_pin *pin = pins; count--; pin++) {
        double point[3], landed[2];
        beam_point(self, pin->world, point);
        if (!lens_project(ideal, (double[3]){point[0], -point[1], -point[2]}, landed))
            continue;
        const double offset[2] = {landed[0] - pin->pixel[0], landed[1] - pin->pixel[1]};
        if (hypot(offset[0], offset[1]) <= ideal->width / 10)
            residual_add(&self->optics.warp, (double[2]){pin->pixel[0], pin->pixel[1]}, offset);
    }
    residual_solve(&self->optics.warp, hypot(ideal->width, ideal->height) / 2);
    find_bounds(self);
}

void beam_point(const beam *self, const float world[3], double point[3])
{
    for (int row = 0; row < 3; row++) {
        point[row] = self->from_stage[row][3];
        for (int i = 0; i < 3; i++)
            point[row] += (double)self->from_stage[row][i] * world[i];
    }
}

void beam_matrix(const beam *self, const float to_stage[4][4], double rows[3][4])
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++) {
            rows[row][column] = 0;
            for (int i = 0; i < 4; i++)
                rows[row][column] += (double)self->from_stage[row][i] * to_stage[column][i];
        }
}

void beam_matrix_to(const beam *self, const beam *other, float rows[3][4])
{
    for (int row = 0; row < 3; row++) {
        double origin = other->from_stage[row][3];
        for (int column = 0; column < 3; column++) {
            double sum = 0;
            for (int i = 0; i < 3; i++)
                sum += (double)other->from_stage[row][i] * self->from_stage[column][i];
            rows[row][column] = (float)sum;
            origin -= sum * self->from_stage[column][3];
        }
        rows[row][3] = (float)origin;
    }
}

/* A bit for each of the beam's six planes that a point in its frame lies outside. */
static unsigned planes_outside(const beam *self, const double point[3])
{
    unsigned outside = (point[2] < 0.999 * self->near) | (point[2] > 1.001 * self->far) << 1;
    for (int axis = 0; axis < 2; axis++)
        outside = outside << 2 | (point[axis] < self->bounds[axis] * point[2]) |
                  (point[axis] > self->bounds[axis + 2] * point[2]) << 1;
    return outside;
}

static void place_box(const beam *self, const float to_stage[4][4], const vec3 box[2], double corners[8][3])
{
    double rows[3][4];
    beam_matrix(self, to_stage, rows);
    for (int corner = 0; corner < 8; corner++)
        for (int row = 0; row < 3; row++) {
            corners[corner][row] = rows[row][3];
            for (int axis = 0; axis < 3; axis++)
                corners[corner][row] += rows[row][axis] * box[corner >> axis & 1][axis];
        }
}

bool beam_may_reach(const beam *self, const float to_stage[4][4], const vec3 box[2])
{
    double corners[8][3];
    place_box(self, to_stage, box, corners);
    unsigned outside = ~0U;
    for (int i = 0; i < 8; i++)
        outside &= planes_outside(self, corners[i]);
    return !outside;
}

void beam_bounds_of_box(const beam *self, const float to_stage[4][4], const vec3 box[2], double bounds[4])
{
    double corners[8][3];
    place_box(self, to_stage, box, corners);
    bounds[0] = bounds[1] = INFINITY;
    bounds[2] = bounds[3] = -INFINITY;
    for (int i = 0; i < 8; i++)
        if (corners[i][2] > 0) {
            widen(bounds, (double[2]){corners[i][0] / corners[i][2], corners[i][1] / corners[i][2]});
        } else {
            widen(bounds, (double[2]){-INFINITY, -INFINITY});
            widen(bounds, (double[2]){INFINITY, INFINITY});
        }
}

static bool lies_outside(const beam *self, const beam *other)
{
    float rows[3][4];
    beam_matrix_to(self, other, rows);
    unsigned outside = ~0U;
    for (int corner = 0; corner < 8; corner++) {
        const double z = corner & 4 ? self->far : self->near;
        const double x = z * self->bounds[corner & 1 ? 2 : 0], y = z * self->bounds[corner & 2 ? 3 : 1];
        double point[3];
        for (int row = 0; row < 3; row++)
            point[row] = rows[row][0] * x + rows[row][1] * y + rows[row][2] * z + rows[row][3];
        outside &= planes_outside(other, point);
    }
    return outside;
}

bool beam_may_meet(const beam *self, const beam *other)
{
    return !lies_outside(self, other) && !lies_outside(other, self);
}

lens beam_plain_lens(const beam *self, int width, int height)
{
    const float *bounds = self->bounds;
    const double focal = fmin(width / (double)(bounds[2] - bounds[0]), height / (double)(bounds[3] - bounds[1]));
    return (lens){
        width, height, focal / width,
        .shift = {focal * (bounds[0] + bounds[2]) / 2 / width, focal * (bounds[1] + bounds[3]) / -2 / height}};
}
