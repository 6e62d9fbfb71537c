#include "color/bake.h"

#include <math.h>

#include "base/shared.h"

enum { SAMPLED_STEPS = 3, FINEST_REFINED = 65 };

void op_span_apply(op_span span, color4 *colors, size_t count)
{
    ocio_apply(span.transform, span.first, span.end, colors, count);
    for (size_t i = 0; i < count; i++)
        for (int c = 0; c < 3; c++)
            colors[i][c] = isnan(colors[i][c]) ? 0 : CLAMP(colors[i][c], -LUT_MOST_LIGHT, LUT_MOST_LIGHT);
}

void bake_lattice(color4 *colors, const float *values, int size)
{
    for (int i = 0; i < size * size * size; i++) {
        colors[i][0] = values[i % size];
        colors[i][1] = values[i / size % size];
        colors[i][2] = values[i / size / size];
        colors[i][3] = 1;
    }
}

/* What it makes of the grey of each entry of a curve of octaves. To free(). */
static color4 *sample_greys(op_span span)
{
    color4 *greys = memory_zeroed(LUT_OCTAVE_SIZE * sizeof *greys);
    for (int i = 0; i < LUT_OCTAVE_SIZE; i++)
        greys[i][0] = greys[i][1] = greys[i][2] = lut_octave_value(i);
    op_span_apply(span, greys, LUT_OCTAVE_SIZE);
    return greys;
}

static void add_gain(lut *made, op_span span, const ocio_op *op)
{
    lut_step *step = lut_add_octaves(made, LUT_LUMA_GAIN);
    color4 *greys = sample_greys(span);
    for (int c = 0; c < 3; c++)
        step->matrix[0][c] = (float)op->matrix[0][c];
    for (int i = 0; i < LUT_OCTAVE_SIZE; i++) {
        const int not_black = i + (i == LUT_OCTAVE_MIDDLE);
        step->table[i] = greys[not_black][0] / lut_octave_value(not_black);
    }
    free(greys);
}

static void add_curves(lut *made, op_span span)
{
    float *table = lut_add_octaves(made, LUT_CURVES)->table;
    color4 *greys = sample_greys(span);
    for (int i = 0; i < 3 * LUT_OCTAVE_SIZE; i++)
        table[i] = greys[i % LUT_OCTAVE_SIZE][i / LUT_OCTAVE_SIZE];
    free(greys);
}

/* Tetrahedra follow a trilinear table closely once its cells are divided. */
static void add_cube(lut *made, op_span span, const ocio_op *op)
{
    const int cells = op->cube_size - 1,
              size = cells * (op->tetrahedral ? 1 : MAX((FINEST_REFINED - 1) / cells, 1)) + 1;
    color4 *table = (color4 *)lut_add_even(made, LUT_CUBE, size, NULL, NULL)->table;
    float *values = memory_zeroed((size_t)size * sizeof *values);
    for (int i = 0; i < size; i++)
        values[i] = (float)i / (float)(size - 1);
    bake_lattice(table, values, size);
    op_span_apply(span, table, (size_t)size * size * size);
    free(values);
}

static ocio_op_kind kind_at(const ocio_transform *transform, int index)
{
    return ocio_op_at(transform, index)->kind;
}

/* Whether an operation is the first of its step. */
static bool starts_step(const ocio_transform *transform, int index)
{
    return !index || kind_at(transform, index) != OCIO_OP_CURVES || kind_at(transform, index - 1) != OCIO_OP_CURVES;
}

static void add_kept(lut *made, op_span span)
{
    for (op_span step = {span.transform, span.first}; step.first < span.end; step.first = step.end) {
        const ocio_op *op = ocio_op_at(span.transform, step.first);
        for (step.end = step.first + 1; step.end < span.end && !starts_step(span.transform, step.end);)
            step.end++;
        if (op->kind == OCIO_OP_MATRIX)
            lut_add_matrix(made, op->matrix);
        else if (op->kind == OCIO_OP_CUBE)
            add_cube(made, step, op);
        else if (op->kind == OCIO_OP_GAIN)
            add_gain(made, step, op);
        else
            add_curves(made, step);
    }
}

static int steps_in(const ocio_transform *transform, int first, int end)
{
    int steps = 0;
    for (int i = first; i < end; i++)
        steps += i == first || starts_step(transform, i);
    return steps;
}

/* What cannot be kept as it is, which may be nothing. Where there are too many steps, it takes in more. */
static op_span span_to_sample(const ocio_transform *transform)
{
    const int count = ocio_op_count(transform);
    op_span span = {transform, 0, count};
    while (span.first < count && kind_at(transform, span.first) != OCIO_OP_OTHER)
        span.first++;
    while (span.end > span.first && kind_at(transform, span.end - 1) != OCIO_OP_OTHER)
        span.end--;
    if (span.first == count && steps_in(transform, 0, count) <= LUT_MOST_STEPS)
        return span;
    if (span.first == count)
        span.first = span.end = count / 2;
    for (;;) {
        const int before = steps_in(transform, 0, span.first), after = steps_in(transform, span.end, count);
        if (before + SAMPLED_STEPS + after <= LUT_MOST_STEPS)
            return span;
        if (before > after)
            span.first--;
        else
            span.end++;
    }
}

const lut *bake_transform(const ocio_transform *transform, bool light)
{
    lut *made = lut_create();
    const op_span sampled = span_to_sample(transform);
    add_kept(made, (op_span){transform, 0, sampled.first});
    if (sampled.first < sampled.end)
        bake_sampled(made, sampled, light);
    add_kept(made, (op_span){transform, sampled.end, ocio_op_count(transform)});
    return made;
}
