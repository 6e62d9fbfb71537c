/* Reading part of a picture of any format as texels. */
#pragma once

#include "cpu/kernels.h"

typedef struct source {
    const picture *pixels;
    alpha_form form;
    yuv_factors factors;
} source;

source source_make(const picture *pixels, alpha_mode alpha);
/* The strip may have any width. */
void source_decode(const source *from, const kernels *run, strip part);
