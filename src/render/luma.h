/* What the YUV matrices are made from. */
#pragma once

#include "plan/picture.h"

/* The parts of luma. */
typedef struct luma_shares {
    double red, green, blue;
} luma_shares;

static inline luma_shares luma_shares_of(picture_matrix matrix)
{
    static const double shares[][2] = {
        [MATRIX_BT709] = {0.2126, 0.0722}, [MATRIX_BT601] = {0.299, 0.114}, [MATRIX_BT2020] = {0.2627, 0.0593}};
    return (luma_shares){shares[matrix][0], 1 - shares[matrix][0] - shares[matrix][1], shares[matrix][1]};
}

/* From Y, Cb, Cr and 1 to R, G and B from 0 to 1, where a code of the picture is read as `code`. */
static inline void yuv_to_rgb_matrix(const picture_yuv *yuv, double code, float matrix[3][4])
{
    const luma_shares by = luma_shares_of(yuv->matrix);
    const double unit = code * (1 << (yuv->depth - 8)), top = 256 * unit - code;
    const double luma = 1 / (yuv->full_range ? top : 219 * unit), chroma = 1 / (yuv->full_range ? top : 224 * unit);
    const double red = 2 * (1 - by.red) * chroma, blue = 2 * (1 - by.blue) * chroma;
    const double cb[3] = {0, -blue * by.blue / by.green, blue}, cr[3] = {red, -red * by.red / by.green, 0};
    const double black = yuv->full_range ? 0 : 16 * unit * luma;
    for (int c = 0; c < 3; c++) {
        matrix[c][0] = (float)luma;
        matrix[c][1] = (float)cb[c];
        matrix[c][2] = (float)cr[c];
        matrix[c][3] = (float)(-black - 128 * unit * (cb[c] + cr[c]));
    }
}
