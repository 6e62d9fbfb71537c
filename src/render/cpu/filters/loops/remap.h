/* PASS_REMAP. Places are in texels, where whole numbers are their centres. */
#pragma once

#include "cpu/filters/loops/planar.h"

/* The four texels around each of a group of places. */
typedef struct surroundings {
    u32x8 texels[4];
    f32x8 weights[4]; /* these include the texels' alphas, and make a code into a value from 0 to 1 */
    f32x8 alpha;
} surroundings;

INLINE void load_pairs(u32x8 out[2], const uint8_t *from, i32x8 at)
{
    const u32x8 some = (u32x8)load_quarters(from + at[0], from + at[1], from + at[4], from + at[5]);
    const u32x8 rest = (u32x8)load_quarters(from + at[2], from + at[3], from + at[6], from + at[7]);
    out[0] = (u32x8)__builtin_shufflevector((f32x8)some, (f32x8)rest, 0, 2, 8, 10, 4, 6, 12, 14);
    out[1] = (u32x8)__builtin_shufflevector((f32x8)some, (f32x8)rest, 1, 3, 9, 11, 5, 7, 13, 15);
}

INLINE surroundings surround(const picture *from, f32x8 x, f32x8 y, bool opaque)
{
    x = min_float(max_float(x, splat_float(0)), splat_float((float)from->width - 1));
    y = min_float(max_float(y, splat_float(0)), splat_float((float)from->height - 1));
    const i32x8 column = to_whole(x), row = to_whole(y);
    const int32_t stride = (int32_t)from->strides[0];
    const i32x8 above = row * stride + column * (int)sizeof(texel);
    const f32x8 right = x - to_floats(column), below = (y - to_floats(row)) * (1.0F / 255), top = 1.0F / 255 - below;
    surroundings found = {.weights = {top - top * right, top * right, below - below * right, below * right}};
    load_pairs(found.texels, from->planes[0], above);
    load_pairs(found.texels + 2, from->planes[0], above + ((row < from->height - 1) & stride));
    found.alpha = splat_float(opaque);
    UNROLLED
    for (int i = 0; i < 4 && !opaque; i++) {
        const f32x8 share = found.weights[i] * codes_of(found.texels[i], 3);
        found.alpha += share;
        found.weights[i] = share * (1.0F / 255);
    }
    return found;
}

/* Premultiplied. */
INLINE f32x8 filtered(const surroundings *found, int channel)
{
    return (codes_of(found->texels[0], channel) * found->weights[0] +
            codes_of(found->texels[1], channel) * found->weights[1]) +
           (codes_of(found->texels[2], channel) * found->weights[2] +
            codes_of(found->texels[3], channel) * found->weights[3]);
}

INLINE planar displaced(const picture *from, const remapping *how, u32x8 map, f32x8 x, f32x8 y, bool opaque)
{
    const f32x8 scale = codes_of(map, 3) * (1.0F / (255 * 127));
    const surroundings found = surround(from, x - (codes_of(map, 0) - 128) * scale * how->shift[0],
                                        y - (codes_of(map, 1) - 128) * scale * how->shift[1], opaque);
    return (planar){{filtered(&found, 0), filtered(&found, 1), filtered(&found, 2)}, found.alpha};
}

INLINE planar fringed(const picture *from, const remapping *how, u32x8 own, f32x8 x, f32x8 y, bool opaque)
{
    const f32x8 across = (x - (float)(from->width - 1) / 2) * how->spread + how->shift[0];
    const f32x8 down = (y - (float)(from->height - 1) / 2) * how->spread + how->shift[1];
    planar pixels = unpack(own);
    pixels.rgb[1] *= pixels.alpha;
    const surroundings red = surround(from, x - across, y - down, opaque);
    pixels.rgb[0] = filtered(&red, 0);
    const surroundings blue = surround(from, x + across, y + down, opaque);
    pixels.rgb[2] = filtered(&blue, 2);
    pixels.alpha = max_float(pixels.alpha, max_float(red.alpha, blue.alpha));
    return pixels;
}

INLINE void remap_as(const filter_row *row, const remapping how, bool displace, bool opaque)
{
    const picture from = *row->input;
    const texel *in = picture_row(displace ? row->other : row->input, row->y);
    const f32x8 y = splat_float((float)row->y);
    texel *out = row->out;
    for (int x = 0; x < from.width; x += GROUP) {
        const u32x8 own = load_group(in + x, from.width - x);
        planar pixels = displace ? displaced(&from, &how, own, columns_from((float)x), y, opaque)
                                 : fringed(&from, &how, own, columns_from((float)x), y, opaque);
        const f32x8 scale = 1 / max_float(pixels.alpha, splat_float(1e-6F));
        EACH_COLOR(i)
        pixels.rgb[i] = opaque ? pixels.rgb[i] : saturate(pixels.rgb[i] * scale);
        store_texels(out + x, pack(&pixels), from.width - x);
    }
}

static void remap(const filter_row *row, const remapping *how)
{
    if (how->kind == REMAP_DISPLACE && row->input->opaque)
        remap_as(row, *how, true, true);
    else if (how->kind == REMAP_DISPLACE)
        remap_as(row, *how, true, false);
    else if (row->input->opaque)
        remap_as(row, *how, false, true);
    else
        remap_as(row, *how, false, false);
}
