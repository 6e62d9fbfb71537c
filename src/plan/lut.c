#include "plan/lut.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/shared.h"

enum { PER_OCTAVE = 1 << LUT_OCTAVE_BITS };

/* What rounding leaves of a matrix that is followed by its inverse. */
static const double negligible = 2e-6;

lut *lut_create(void)
{
    return shared_create(sizeof(lut), NULL);
}

static lut_step *add_step(lut *self, lut_step_kind kind)
{
    assert(self->count < LUT_MOST_STEPS);
    self->steps[self->count] = (lut_step){.kind = kind};
    return &self->steps[self->count++];
}

void lut_add_matrix(lut *self, const double matrix[3][4])
{
    float before[4][4] = {{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}};
    if (self->count && self->steps[self->count - 1].kind == LUT_MATRIX)
        memcpy(before, self->steps[--self->count].matrix, sizeof self->steps->matrix);
    lut_step *step = add_step(self, LUT_MATRIX);
    bool changes = false;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++) {
            double sum = 0;
            for (int i = 0; i < 4; i++)
                sum += matrix[row][i] * before[i][column];
            step->matrix[row][column] = (float)sum;
            changes |= fabs(sum - (row == column)) > negligible;
        }
    self->count -= !changes;
}

size_t lut_step_floats(const lut_step *step)
{
    const size_t size = (size_t)step->size;
    return step->kind == LUT_CUBE ? 4 * size * size * size : step->kind == LUT_CURVES ? 3 * size : size;
}

static lut_step *add_table(lut *self, lut_step_kind kind, int size)
{
    lut_step *step = add_step(self, kind);
    step->size = size;
    step->table = shared_attach(self, lut_step_floats(step) * sizeof(float));
    return step;
}

lut_step *lut_add_even(lut *self, lut_step_kind kind, int size, const float low[3], const float high[3])
{
    lut_step *step = add_table(self, kind, size);
    for (int c = 0; c < 3; c++) {
        step->scale[c] = (float)(size - 1) / (low ? high[c] - low[c] : 1);
        step->offset[c] = low ? -low[c] * step->scale[c] : 0;
    }
    return step;
}

lut_step *lut_add_octaves(lut *self, lut_step_kind kind)
{
    lut_step *step = add_table(self, kind, LUT_OCTAVE_SIZE);
    step->octaves = true;
    return step;
}

float lut_octave_value(int entry)
{
    const int from_zero = abs(entry - LUT_OCTAVE_MIDDLE), run = from_zero / PER_OCTAVE;
    const float part = (float)(from_zero % PER_OCTAVE) / PER_OCTAVE;
    return copysignf(LUT_FIRST_OCTAVE * (run ? ldexpf(1 + part, run - 1) : part), (float)(entry - LUT_OCTAVE_MIDDLE));
}

static float octave_place(float value)
{
    float runs = fabsf(value) / LUT_FIRST_OCTAVE;
    if (runs > 1) {
        int exponent;
        runs = 2 * frexpf(runs, &exponent) - 1;
        runs += (float)exponent;
    }
    return LUT_OCTAVE_MIDDLE + copysignf(runs * PER_OCTAVE, value);
}

/* The entry at or below a value. `part` receives how far it is on the way to the next. */
static int locate(const lut_step *step, int channel, float value, float *part)
{
    float place = step->octaves ? octave_place(value) : value * step->scale[channel] + step->offset[channel];
    place = place > 0 ? MIN(place, (float)(step->size - 1)) : 0;
    const int entry = MIN((int)place, step->size - 2);
    *part = place - (float)entry;
    return entry;
}

static float curve_at(const lut_step *step, int channel, float value)
{
    float part;
    const float *pair = step->table + channel * step->size + locate(step, channel, value, &part);
    return pair[0] + (pair[1] - pair[0]) * part;
}

/* Walks from the cell's first corner to its last, along the axes in the order of how far the colour lies on each. */
static void cube_at(const lut_step *step, float rgb[3])
{
    const int strides[3] = {4, 4 * step->size, 4 * step->size * step->size};
    const float *corner = step->table;
    float parts[3];
    for (int c = 0; c < 3; c++)
        corner += strides[c] * locate(step, c, rgb[c], &parts[c]);
    memcpy(rgb, corner, 3 * sizeof *rgb);
    for (int leg = 0; leg < 3; leg++) {
        const int axis = parts[0] >= parts[1] && parts[0] >= parts[2] ? 0 : parts[1] >= parts[2] ? 1 : 2;
        for (int c = 0; c < 3; c++)
            rgb[c] += parts[axis] * (corner[strides[axis] + c] - corner[c]);
        corner += strides[axis];
        parts[axis] = -1;
    }
}

static float row_times(const float row[4], const float rgb[3])
{
    return row[0] * rgb[0] + row[1] * rgb[1] + row[2] * rgb[2] + row[3];
}

static float channel_after(const lut_step *step, int channel, const float rgb[3])
{
    switch (step->kind) {
    case LUT_MATRIX:
        return row_times(step->matrix[channel], rgb);
    case LUT_GAIN:
        return rgb[channel] * curve_at(step, 0, fmaxf(rgb[0], fmaxf(rgb[1], rgb[2])));
    case LUT_LUMA_GAIN:
        return rgb[channel] * curve_at(step, 0, row_times(step->matrix[0], rgb));
    default:
        return curve_at(step, channel, rgb[channel]);
    }
}

void lut_apply(const lut *self, float rgb[3])
{
    for (const lut_step *step = self->steps; step < self->steps + self->count; step++) {
        const float before[3] = {rgb[0], rgb[1], rgb[2]};
        if (step->kind == LUT_CUBE)
            cube_at(step, rgb);
        else
            for (int c = 0; c < 3; c++)
                rgb[c] = channel_after(step, c, before);
    }
}
