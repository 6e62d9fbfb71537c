/* A beam's share of the light on a point, as plan/projection.h defines it. */
#pragma once

#include "gl/project/directions.h"
#include "projection/partners.h"

typedef struct gl_offsets {
    warp_table *table;
    gl_image *image;
} gl_offsets;

/* For the partner in the same place. Its zero value is empty. */
typedef ARRAY(gl_offsets) gl_offsets_list;

void gl_offsets_finish(gl_offsets_list *self);

/* Multiplies the alpha of `map` by the gain of the pass's beam. Each texel of `planes` has the plane of 1 / z there,
 * and then its surface, from 1, or is zeros. */
void gl_shares_apply(gl_offsets_list *warps, const gl_pass *job, const gl_image *directions, const gl_image *planes,
                     gl_image *map);
