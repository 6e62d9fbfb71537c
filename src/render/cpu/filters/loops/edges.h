/* PASS_EDGES. */
#pragma once

#include "cpu/filters/loops/planar.h"

static void split_row(float *const planes[3], const texel *in, int count)
{
    for (int x = 0; x < count; x += GROUP) {
        const planar pixels = unpack(load_group(in + x, count - x));
        EACH_COLOR(i)
        store(planes[i] + x, (u16x16)(pixels.rgb[i] * pixels.alpha));
    }
    for (int i = 0; i < 3; i++) {
        planes[i][-1] = planes[i][0];
        planes[i][count] = planes[i][count - 1];
    }
}

/* Four times the gradient. */
INLINE f32x8 sobel(const float *above, const float *level, const float *below)
{
    const f32x8 falling = (f32x8)load(below + 1) - (f32x8)load(above - 1);
    const f32x8 rising = (f32x8)load(above + 1) - (f32x8)load(below - 1);
    const f32x8 across = falling + rising + 2 * ((f32x8)load(level + 1) - (f32x8)load(level - 1));
    const f32x8 down = falling - rising + 2 * ((f32x8)load(below) - (f32x8)load(above));
    return square_root(across * across + down * down);
}

static void edges(const filter_row *row, const edge_rows *around, const edging *how)
{
    const texel *in = picture_row(row->input, row->y);
    const edge_rows rows = *around;
    const float gain = how->gain / 4, amount = how->amount;
    texel *out = row->out;
    for (int x = 0, width = row->input->width; x < width; x += GROUP) {
        planar pixels = unpack(load_group(in + x, width - x));
        EACH_COLOR(i)
        {
            const f32x8 found = sobel(rows.planes[0][i] + x, rows.planes[1][i] + x, rows.planes[2][i] + x) * gain;
            pixels.rgb[i] += (min_float(found, splat_float(1)) - pixels.rgb[i]) * amount;
        }
        store_texels(out + x, pack(&pixels), width - x);
    }
}
