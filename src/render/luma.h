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
