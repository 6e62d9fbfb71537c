/* What a plan should give, worked out pixel by pixel in doubles, sharing no code with the back end. */
#pragma once

#include "plan/plan.h"

typedef struct rgba {
    double c[4]; /* from 0 to 1 */
} rgba;

/* A texel of a picture of any format, with its alpha as stored. */
rgba reference_texel(const picture *from, int x, int y);

/* Draws a plan of composite passes that show colours and textures, and returns the worst error, in codes of
 * premultiplied colour, of its last pass. Pixels that two slanted edges cross are left out. */
double reference_error(const frame_plan *plan);
