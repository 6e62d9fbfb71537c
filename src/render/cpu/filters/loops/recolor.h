/* PASS_RECOLOR. A run of groups goes through one step at a time, so that the step's numbers stay in registers. */
#pragma once

#include "cpu/filters/loops/planar.h"

enum { RUN_GROUPS = 16 };

typedef struct pixel_run {
    planar groups[RUN_GROUPS];
    int x, y, count; /* of pixels */
    const texel *other;
} pixel_run;

INLINE f32x8 dot(const float row[4], const planar *pixels)
{
    return pixels->rgb[0] * row[0] + pixels->rgb[1] * row[1] + (pixels->rgb[2] * row[2] + row[3]);
}

INLINE f32x8 ramp(f32x8 value, const float line[2])
{
    const f32x8 t = saturate(value * line[0] + line[1]);
    return t * t * (3 - 2 * t);
}

/* To within 1e-4 of itself, for bases from 0 to 1. */
INLINE f32x8 power(f32x8 base, float exponent)
{
    const int32_t root_of_half = 0x3f3504f3;
    const i32x8 octaves = ((i32x8)base - root_of_half) >> 23;
    const f32x8 rest = (f32x8)((u32x8)base - ((u32x8)octaves << 23)), t = (rest - 1) / (rest + 1), tt = t * t;
    const f32x8 logarithm = to_floats(octaves) + t * (2.88539F + tt * (0.961797F + tt * 0.577078F));
    const f32x8 wanted = max_float(logarithm * exponent, splat_float(-60));
    const i32x8 whole = to_whole(wanted - 0.5F);
    const f32x8 f = wanted - to_floats(whole);
    const f32x8 near_one = 1 + f * (0.693147F + f * (0.240227F + f * (0.0555041F + f * 0.00961813F)));
    return (f32x8)((u32x8)near_one + ((u32x8)whole << 23));
}

INLINE void recolor_group(recolor_kind kind, const recolor_step *step, const pixel_run *run, int at, planar *pixels)
{
    const float *a = step->rows[0], *b = step->rows[1], *c = step->rows[2];
    const planar was = *pixels;
    const f32x8 x = columns_from((float)(run->x + at) + 0.5F), y = splat_float((float)run->y + 0.5F);
    if (kind == RECOLOR_MATRIX) {
        EACH_COLOR(i)
        pixels->rgb[i] = saturate(dot(step->rows[i], &was));
    } else if (kind == RECOLOR_POWER) {
        EACH_COLOR(i)
        pixels->rgb[i] = power(was.rgb[i], a[0]);
    } else if (kind == RECOLOR_KEY) {
        const f32x8 u = dot(a, &was), v = dot(b, &was);
        pixels->alpha *= ramp(square_root(u * u + v * v), c);
    } else if (kind == RECOLOR_SPILL) {
        const f32x8 across = dot(b, &was);
        const f32x8 excess = max_float(dot(a, &was) - max_float(across, -across), splat_float(0));
        EACH_COLOR(i)
        pixels->rgb[i] = saturate(was.rgb[i] + excess * c[i]);
    } else if (kind == RECOLOR_FRAME) {
        pixels->alpha *= ramp(x, a) * ramp(x, a + 2) * (ramp(y, b) * ramp(y, b + 2));
    } else if (kind == RECOLOR_OVAL) {
        const f32x8 u = x * a[0] + a[1], v = y * a[2] + a[3], amount = ramp(square_root(u * u + v * v), b) * c[3];
        EACH_COLOR(i)
        pixels->rgb[i] += (c[i] - was.rgb[i]) * amount;
    } else {
        const planar other = unpack(load_group(run->other + at, run->count - at));
        if (kind == RECOLOR_MASK)
            pixels->alpha *= saturate(dot(a, &other) * other.alpha) * b[0] + b[1];
        else
            EACH_COLOR(i)
        pixels->rgb[i] = saturate(was.rgb[i] + (was.rgb[i] - other.rgb[i]) * a[0]);
    }
}

#define RECOLOR_CASE(kind)                                                 \
    case kind:                                                             \
        for (int at = 0; at < run->count; at += GROUP)                     \
            recolor_group(kind, &step, run, at, &run->groups[at / GROUP]); \
        break

INLINE void recolor_run(pixel_run *run, const recolor_step step)
{
    switch (step.kind) {
        RECOLOR_CASE(RECOLOR_MATRIX);
        RECOLOR_CASE(RECOLOR_POWER);
        RECOLOR_CASE(RECOLOR_KEY);
        RECOLOR_CASE(RECOLOR_SPILL);
        RECOLOR_CASE(RECOLOR_FRAME);
        RECOLOR_CASE(RECOLOR_OVAL);
        RECOLOR_CASE(RECOLOR_MASK);
        RECOLOR_CASE(RECOLOR_SHARPEN);
    }
}

static void recolor(const filter_row *row, const recolor_step *steps, size_t count)
{
    const texel *in = picture_row(row->input, row->y), *other = row->other ? picture_row(row->other, row->y) : in;
    texel *out = row->out;
    pixel_run run;
    run.y = row->y;
    for (run.x = 0; run.x < row->input->width; run.x += run.count) {
        run.count = MIN(row->input->width - run.x, RUN_GROUPS * GROUP);
        run.other = other + run.x;
        for (int at = 0; at < run.count; at += GROUP)
            run.groups[at / GROUP] = unpack(load_group(in + run.x + at, run.count - at));
        for (size_t i = 0; i < count; i++)
            recolor_run(&run, steps[i]);
        for (int at = 0; at < run.count; at += GROUP)
            store_texels(out + run.x + at, pack(&run.groups[at / GROUP]), run.count - at);
    }
}
