/* The beams of a projection in the form in which both back ends weigh them. */
#pragma once

#include "plan/projection.h"

#define WARP_TABLE_SIDE 128

typedef struct partner_terms {
    float from_own[3][4]; /* rows, from the frame of the pass's own beam */
    float near, far, fold_squared, distortion[2];
    float scale[2], centre[2]; /* from a distorted direction to the unit square of the picture */
    float shadow_focal, shadow_centre[2];
    float shadow_slack; /* the part of its depth by which a point may lie behind what casts a shadow, and be lit */
} partner_terms;

partner_terms partner_terms_of(const projection *parts, uint32_t index);

/* What a warp adds to a place in the unit square of the ideal lens, in the middle of each cell of that square. Its zero
 * value is that of no warp. */
typedef struct warp_table {
    optics made_for;
    float offsets[WARP_TABLE_SIDE][WARP_TABLE_SIDE][2];
} warp_table;

/* Returns whether it had to change. */
bool warp_table_update(warp_table *self, const optics *through);
