/* The steps of plan/lut.h, on a row of floats for each channel. */
#pragma once

#include "cpu/kernels/common.h"
#include "cpu/lut.h"

enum { LUT_GROUPS = LUT_STRIP_WIDTH / GROUP };

typedef struct rgb_row {
    f32x8 channels[3][LUT_GROUPS];
} rgb_row;

#define TO_FLOATS(vector) __builtin_convertvector(vector, f32x8)
#define TO_INTS(vector) __builtin_convertvector(vector, i32x8)

/* What is not a number becomes 0. */
INLINE f32x8 clamp_float(f32x8 value, float high)
{
    return min_float(max_float(value, splat_float(0)), splat_float(high));
}

INLINE f32x8 row_times(const float row[4], f32x8 red, f32x8 green, f32x8 blue)
{
    return (row[0] * red + row[1] * green) + (row[2] * blue + row[3]);
}

static void apply_matrix(rgb_row *row, const float matrix[3][4], int groups)
{
    float by[3][4];
    memcpy(by, matrix, sizeof by);
    for (int i = 0; i < groups; i++) {
        const f32x8 red = row->channels[0][i], green = row->channels[1][i], blue = row->channels[2][i];
        UNROLLED
        for (int c = 0; c < 3; c++)
            row->channels[c][i] = row_times(by[c], red, green, blue);
    }
}

/* Above the first octave, a float's bits count its octave and the way through it. */
INLINE f32x8 octave_place(f32x8 value)
{
    const f32x8 first = splat_float(LUT_FIRST_OCTAVE), size = (f32x8)((u32x8)value & INT32_MAX);
    const f32x8 above = TO_FLOATS((i32x8)size - (i32x8)first + (1 << 23)) * (1.0f / (1 << (23 - LUT_OCTAVE_BITS)));
    const f32x8 from_zero = select_float(size > first, above, size * ((1 << LUT_OCTAVE_BITS) / LUT_FIRST_OCTAVE));
    return (f32x8)((u32x8)from_zero | ((u32x8)value ^ (u32x8)size)) + (float)LUT_OCTAVE_MIDDLE;
}

/* The entries at or below places. `part` receives how far each is on the way to the next. */
INLINE i32x8 locate(f32x8 place, int size, f32x8 *part)
{
    place = clamp_float(place, (float)(size - 1));
    const i32x8 entry = min32(TO_INTS(place), (i32x8){0} + (size - 2));
    *part = place - TO_FLOATS(entry);
    return entry;
}

/* Places are all found first, so that the loads which depend on them need not wait. */
static void apply_curve(f32x8 *values, const lut_step *step, int channel, int groups)
{
    const int size = step->size;
    const float *table = step->table + channel * size, scale = step->scale[channel], offset = step->offset[channel];
    _Alignas(32) uint32_t entries[LUT_STRIP_WIDTH];
    if (step->octaves)
        for (int i = 0; i < groups; i++)
            store(entries + i * GROUP, (u16x16)locate(octave_place(values[i]), LUT_OCTAVE_SIZE, &values[i]));
    else
        for (int i = 0; i < groups; i++)
            store(entries + i * GROUP, (u16x16)locate(values[i] * scale + offset, size, &values[i]));
    for (int i = 0; i < groups; i++) {
        const uint32_t *at = entries + i * GROUP;
        const f32x8 a = (f32x8)load_quarters(table + at[0], table + at[1], table + at[4], table + at[5]);
        const f32x8 b = (f32x8)load_quarters(table + at[2], table + at[3], table + at[6], table + at[7]);
        const f32x8 low = __builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14);
        const f32x8 high = __builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
        values[i] = low + (high - low) * values[i];
    }
}

static void apply_gain(rgb_row *row, const lut_step *step, int groups)
{
    f32x8 gains[LUT_GROUPS];
    for (int i = 0; i < groups; i++) {
        const f32x8 red = row->channels[0][i], green = row->channels[1][i], blue = row->channels[2][i];
        gains[i] = step->kind == LUT_GAIN ? max_float(red, max_float(green, blue))
                                          : row_times(step->matrix[0], red, green, blue);
    }
    apply_curve(gains, step, 0, groups);
    for (int i = 0; i < groups; i++) {
        UNROLLED
        for (int c = 0; c < 3; c++)
            row->channels[c][i] *= gains[i];
    }
}

/* The tetrahedra of a row's pixels: where in the table their corners are, and what each weighs. The last corner is
 * across the cell from the first. */
typedef struct tetrahedra {
    _Alignas(32) uint32_t corners[3][LUT_STRIP_WIDTH];
    f32x8 weights[4][LUT_GROUPS];
} tetrahedra;

INLINE void find_tetrahedra(tetrahedra *out, const rgb_row *row, const lut_step step, int groups)
{
    const i32x8 red = (i32x8){0} + 4, green = red * step.size, blue = green * step.size;
    for (int i = 0; i < groups; i++) {
        f32x8 r, g, b;
        const i32x8 first = red * locate(row->channels[0][i] * step.scale[0] + step.offset[0], step.size, &r) +
                            green * locate(row->channels[1][i] * step.scale[1] + step.offset[1], step.size, &g) +
                            blue * locate(row->channels[2][i] * step.scale[2] + step.offset[2], step.size, &b);
        const f32x8 more = max_float(r, g), less = min_float(r, g);
        const f32x8 most = max_float(more, b), least = min_float(less, b), middle = max_float(less, min_float(more, b));
        const i32x8 most_axis = SELECT(b > more, blue, SELECT(r > g, red, green));
        const i32x8 least_axis = SELECT(b < less, blue, SELECT(r > g, green, red));
        store(out->corners[0] + i * GROUP, (u16x16)first);
        store(out->corners[1] + i * GROUP, (u16x16)(first + most_axis));
        store(out->corners[2] + i * GROUP, (u16x16)(first + (red + green + blue) - least_axis));
        out->weights[0][i] = 1 - most;
        out->weights[1][i] = most - middle;
        out->weights[2][i] = middle - least;
        out->weights[3][i] = least;
    }
}

/* Pixels `which` and `which` + 4 of a group, one in each half. */
INLINE f32x8 weigh_corners(const tetrahedra *cells, const float *first, const float *last, int group, int which)
{
    f32x8 terms[4];
    UNROLLED
    for (int k = 0; k < 4; k++) {
        const uint32_t *at = cells->corners[k % 3] + group * GROUP + which;
        const float *table = k == 3 ? last : first;
        terms[k] = (f32x8)load_halves(table + at[0], table + at[4]) *
                   (f32x8)pick_words((u32x8)cells->weights[k][group], (u32x8){0} + which);
    }
    return (terms[0] + terms[1]) + (terms[2] + terms[3]);
}

static void apply_cube(rgb_row *row, const lut_step *step, int groups)
{
    tetrahedra cells;
    find_tetrahedra(&cells, row, *step, groups);
    const float *first = step->table, *last = first + 4 * (1 + step->size * (1 + step->size));
    for (int i = 0; i < groups; i++) {
        f32x8 pixels[4];
        UNROLLED
        for (int which = 0; which < 4; which++)
            pixels[which] = weigh_corners(&cells, first, last, i, which);
        const u16x16 early = ZIP_WORDS(pixels[0], pixels[1], 0), late = ZIP_WORDS(pixels[2], pixels[3], 0);
        row->channels[0][i] = (f32x8)ZIP_LONGS(early, late, 0);
        row->channels[1][i] = (f32x8)ZIP_LONGS(early, late, 1);
        row->channels[2][i] =
            (f32x8)ZIP_LONGS(ZIP_WORDS(pixels[0], pixels[1], 1), ZIP_WORDS(pixels[2], pixels[3], 1), 0);
    }
}

static void apply_lut(rgb_row *row, const lut *baked, int groups)
{
    for (const lut_step *step = baked->steps; step < baked->steps + baked->count; step++) {
        if (step->kind == LUT_MATRIX)
            apply_matrix(row, step->matrix, groups);
        else if (step->kind == LUT_CUBE)
            apply_cube(row, step, groups);
        else if (step->kind == LUT_CURVES)
            for (int c = 0; c < 3; c++)
                apply_curve(row->channels[c], step, c, groups);
        else
            apply_gain(row, step, groups);
    }
}
