#include "reference.h"

#include <math.h>
#include <string.h>

static double plane_sample(const picture *from, int plane, int x, int y)
{
    const int size = from->yuv.depth > 8 ? 2 : 1;
    uint16_t value = 0;
    memcpy(&value, from->planes[plane] + y * from->strides[plane] + x * size, size);
    return value;
}

static double chroma_sample(const picture *from, int plane, int x, int y)
{
    const picture_yuv *yuv = &from->yuv;
    double u = !yuv->shift_x ? x : yuv->cosited_x ? x / 2.0 : (x - 0.5) / 2, v = yuv->shift_y ? (y - 0.5) / 2 : y;
    int last_x = (from->width - 1) >> yuv->shift_x, last_y = (from->height - 1) >> yuv->shift_y;
    double sum = 0;
    for (int j = (int)floor(v); j <= (int)floor(v) + 1; j++)
        for (int i = (int)floor(u); i <= (int)floor(u) + 1; i++)
            sum += (1 - fabs(u - i)) * (1 - fabs(v - j)) *
                   plane_sample(from, plane, CLAMP(i, 0, last_x), CLAMP(j, 0, last_y));
    return sum;
}

static rgba yuv_texel(const picture *from, int x, int y)
{
    const picture_matrix matrix = from->yuv.matrix;
    const double kr = matrix == MATRIX_BT601 ? 0.299 : matrix == MATRIX_BT709 ? 0.2126 : 0.2627;
    const double kb = matrix == MATRIX_BT601 ? 0.114 : matrix == MATRIX_BT709 ? 0.0722 : 0.0593;
    const double code = 1 << (from->yuv.depth - 8), top = 256 * code - 1;
    const bool full = from->yuv.full_range;
    double luma = full ? plane_sample(from, 0, x, y) / top : (plane_sample(from, 0, x, y) / code - 16) / 219;
    double cb = (chroma_sample(from, 1, x, y) - 128 * code) / (full ? top : 224 * code);
    double cr = (chroma_sample(from, 2, x, y) - 128 * code) / (full ? top : 224 * code);
    double r = luma + 2 * (1 - kr) * cr, b = luma + 2 * (1 - kb) * cb, g = (luma - kr * r - kb * b) / (1 - kr - kb);
    return (rgba){
        {CLAMP(r, 0, 1), CLAMP(g, 0, 1), CLAMP(b, 0, 1), from->opaque ? 1 : plane_sample(from, 3, x, y) / top}};
}

/* Blocks are rounded as in FFmpeg's decoder, which comes near to dividing by `top` with two divisions by one more. */
static int widened(int value, int top)
{
    const int scaled = value * 255 + (top + 1) / 2;
    return (scaled + scaled / (top + 1)) / (top + 1);
}

static int block_channel(const uint8_t *block, int texel, int channel, bool always_four)
{
    const int first = block[0] | block[1] << 8, second = block[2] | block[3] << 8;
    const int shift = (int[]){11, 5, 0}[channel], top = channel == 1 ? 63 : 31;
    const int a = widened(first >> shift & top, top), b = widened(second >> shift & top, top);
    const int index = block[4 + texel / 4] >> texel % 4 * 2 & 3;
    if (always_four || first > second)
        return (int[]){a, b, (2 * a + b) / 3, (a + 2 * b) / 3}[index];
    return (int[]){a, b, (a + b) / 2, 0}[index];
}

static int block_alpha(const uint8_t *block, int texel)
{
    uint64_t bits;
    memcpy(&bits, block, sizeof bits);
    const int a = block[0], b = block[1], index = (int)(bits >> (16 + 3 * texel) & 7);
    if (index < 2)
        return block[index];
    if (a > b)
        return ((8 - index) * a + (index - 1) * b) / 7;
    return index < 6 ? ((6 - index) * a + (index - 1) * b) / 5 : (index - 6) * 255;
}

static rgba from_codes(int r, int g, int b, int a)
{
    return (rgba){{CLAMP(r, 0, 255) / 255.0, CLAMP(g, 0, 255) / 255.0, CLAMP(b, 0, 255) / 255.0, a / 255.0}};
}

static rgba block_texel(const picture *from, int x, int y)
{
    const bool bc3 = from->format != PICTURE_BC1;
    const uint8_t *block = from->planes[0] + y / 4 * from->strides[0] + x / 4 * (bc3 ? 16 : 8);
    const int texel = y % 4 * 4 + x % 4, alpha = bc3 ? block_alpha(block, texel) : 255;
    int color[3];
    for (int c = 0; c < 3; c++)
        color[c] = block_channel(bc3 ? block + 8 : block, texel, c, bc3);
    if (from->format != PICTURE_BC3_YCOCG)
        return from_codes(color[0], color[1], color[2], alpha);
    const int scale = color[2] / 8 + 1, co = (color[0] - 128) / scale, cg = (color[1] - 128) / scale;
    return from_codes(alpha + co - cg, alpha + cg, alpha - co - cg, 255);
}

rgba reference_texel(const picture *from, int x, int y)
{
    if (from->format == PICTURE_YUV)
        return yuv_texel(from, x, y);
    if (from->format != PICTURE_RGBA8)
        return block_texel(from, x, y);
    const uint8_t *codes = from->planes[0] + y * from->strides[0] + x * 4;
    return from_codes(codes[0], codes[1], codes[2], codes[3]);
}
