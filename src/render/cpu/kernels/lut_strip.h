/* Defines LUT_STRIP, a lut_strip_function. */
#pragma once

#include "cpu/kernels/lut_steps.h"
#include "cpu/kernels/planes.h"

/* Straight colour from 0 to 1, and alpha in the top byte. */
typedef struct pixel_row {
    rgb_row color;
    u32x8 alpha[LUT_GROUPS];
} pixel_row;

static void read_texels(pixel_row *out, const texel *in, int groups)
{
    for (int i = 0; i < groups; i++) {
        const u32x8 texels = (u32x8)load(in + i * GROUP);
        UNROLLED
        for (int c = 0; c < 3; c++)
            out->color.channels[c][i] = TO_FLOATS((i32x8)(texels >> 8 * c & 255)) * (1.0f / 255);
        out->alpha[i] = texels & ALPHA_BYTES;
    }
}

/* Puts a run of samples back in their order. */
INLINE void spread_run(f32x8 out[RUN / GROUP], even_odd run)
{
    const u32x8 pairs[2] = {ZIP_SHORTS(run.even, run.odd, 0), ZIP_SHORTS(run.even, run.odd, 1)}, zero = {0};
    UNROLLED
    for (int middle = 0; middle < 2; middle++) {
        const i32x8 a = (i32x8)ZIP_SHORTS(pairs[middle], zero, 0), b = (i32x8)ZIP_SHORTS(pairs[middle], zero, 1);
        out[middle] = TO_FLOATS(__builtin_shufflevector(a, b, 0, 1, 2, 3, 8, 9, 10, 11));
        out[middle + 2] = TO_FLOATS(__builtin_shufflevector(a, b, 4, 5, 6, 7, 12, 13, 14, 15));
    }
}

INLINE void read_plane(f32x8 *out, const picture *from, int plane, strip part, int row)
{
    const int count = ROUND_UP(part.width, RUN), depth = from->yuv.depth;
    uint8_t spare[LUT_STRIP_WIDTH * 2];
    const uint8_t *in = plane_row(from, plane, part.x, part.y + row, count, from->width, depth, spare);
    for (int x = 0; x < count; x += RUN)
        spread_run(out + x / GROUP, load_even_odd(in, x, depth));
}

static void read_yuv(pixel_row *out, const lut_work *work, strip part, int row, const uint16_t *cb, const uint16_t *cr)
{
    const picture *from = work->from.pixels;
    const int groups = ROUND_UP(part.width, GROUP) / GROUP;
    if (work->from.form != FORM_OPAQUE) {
        f32x8 *alpha = out->color.channels[0];
        const float to_code = 255.0f / (float)(65536 - (65536 >> from->yuv.depth));
        read_plane(alpha, from, 3, part, row);
        for (int i = 0; i < groups; i++)
            out->alpha[i] = (u32x8)TO_INTS(alpha[i] * to_code + 0.5f) << 24;
    }
    read_plane(out->color.channels[0], from, 0, part, row);
    const siting sited = siting_of(&from->yuv);
    for (int x = 0; x < part.width; x += RUN) {
        spread_run(out->color.channels[1] + x / GROUP, chroma_run(cb, x, sited));
        spread_run(out->color.channels[2] + x / GROUP, chroma_run(cr, x, sited));
    }
    apply_matrix(&out->color, work->yuv_to_rgb, groups);
    for (int c = 0; c < 3; c++)
        for (int i = 0; i < groups; i++)
            out->color.channels[c][i] = clamp_float(out->color.channels[c][i], 1);
}

static void unpremultiply(pixel_row *row, int groups)
{
    for (int i = 0; i < groups; i++) {
        const f32x8 gain = 255 / max_float(TO_FLOATS((i32x8)(row->alpha[i] >> 24)), splat_float(1));
        UNROLLED
        for (int c = 0; c < 3; c++)
            row->color.channels[c][i] = clamp_float(row->color.channels[c][i] * gain, 1);
    }
}

static void write_texels(texel *out, const pixel_row *row, bool opaque, int count)
{
    for (int i = 0; i * GROUP < count; i++) {
        u32x8 texels = opaque ? (u32x8){0} + ALPHA_BYTES : row->alpha[i];
        UNROLLED
        for (int c = 0; c < 3; c++)
            texels |= (u32x8)TO_INTS(clamp_float(row->color.channels[c][i] * 255 + 0.5f, 255)) << 8 * c;
        store_texels(out + i * GROUP, texels, count - i * GROUP);
    }
}

static void convert(texel *out, pixel_row *row, const lut_work *work, int count)
{
    const int groups = ROUND_UP(count, GROUP) / GROUP;
    const float amount = work->amount;
    if (work->from.form == FORM_PREMULTIPLIED)
        unpremultiply(row, groups);
    rgb_row before;
    if (amount < 1)
        before = row->color;
    for (size_t i = 0; i < work->lut_count; i++)
        apply_lut(&row->color, work->luts[i], groups);
    for (int c = 0; c < 3 && amount < 1; c++)
        for (int i = 0; i < groups; i++)
            row->color.channels[c][i] = row->color.channels[c][i] * amount + before.channels[c][i] * (1 - amount);
    write_texels(out, row, work->from.form == FORM_OPAQUE, count);
}

static void convert_yuv(const lut_work *work, strip part, int rows)
{
    const picture *from = work->from.pixels;
    _Alignas(32) uint16_t cb[STRIP_HEIGHT][CHROMA_ROOM], cr[STRIP_HEIGHT][CHROMA_ROOM];
    chroma_rows(cb, from, 1, part, from->yuv.depth, from->yuv.shift_x);
    chroma_rows(cr, from, 2, part, from->yuv.depth, from->yuv.shift_x);
    for (int i = 0; i < rows; i++) {
        pixel_row row;
        read_yuv(&row, work, part, i, cb[i] + 1, cr[i] + 1);
        convert(part.out + i * part.stride, &row, work, part.width);
    }
}

static void convert_texels(const lut_work *work, strip part, int rows)
{
    _Alignas(32) texel decoded[STRIP_HEIGHT][LUT_STRIP_WIDTH + STRIP_SLACK];
    source_decode(&work->from, work->run, &(strip){part.x, part.y, part.width, decoded[0], COUNT_OF(*decoded)});
    for (int i = 0; i < rows; i++) {
        pixel_row row;
        read_texels(&row, decoded[i], ROUND_UP(part.width, GROUP) / GROUP);
        convert(part.out + i * part.stride, &row, work, part.width);
    }
}

void LUT_STRIP(const lut_work *work, strip part)
{
    const picture *from = work->from.pixels;
    (from->format == PICTURE_YUV ? convert_yuv : convert_texels)(work, part, MIN(STRIP_HEIGHT, from->height - part.y));
}
