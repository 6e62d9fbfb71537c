/* Defines every kernel, and the table KERNELS of them. */
#pragma once

#include "cpu/kernels/blend.h"
#include "cpu/kernels/blocks.h"
#include "cpu/kernels/rows.h"
#include "cpu/kernels/sample.h"
#include "cpu/kernels/shrink.h"
#include "cpu/kernels/yuv.h"

const kernels KERNELS = {
    .name = KERNELS_NAME,
    .decode_blocks = decode_blocks,
    .decode_yuv = decode_yuv,
    .widen = widen,
    .plan_columns = plan_columns,
    .sample_columns = sample_columns,
    .sample_line = sample_line,
    .fill = fill,
    .blend = blend,
    .fade_columns = fade_columns,
    .fade_line = fade_line,
    .mix = mix,
    .narrow = narrow,
    .copy_opaque = copy_opaque,
    .sum_rows = sum_rows,
    .sum_columns = sum_columns,
};
