/* PASS_LUT: a strip at a time, read at its own depth into rows of floats, which each step then passes over. */
#pragma once

#include "cpu/passes.h"
#include "cpu/source.h"
#include "plan/lut.h"

/* Narrow enough for a strip's rows to stay in the first cache. */
#define LUT_STRIP_WIDTH 256

typedef struct lut_work {
    source from;
    const kernels *run;
    float yuv_to_rgb[3][4]; /* of samples at the top of 16 bits */
    const lut *const *luts;
    size_t lut_count;
    float amount;
} lut_work;

/* Writes exactly the strip's texels that are in the picture. It is at most LUT_STRIP_WIDTH wide. */
typedef void lut_strip_function(const lut_work *work, strip part);
lut_strip_function lut_strip_portable, lut_strip_avx2;

void cpu_lut_draw(const cpu_pass *job);
