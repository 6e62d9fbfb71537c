/* What workers make of a show's colour settings. Both are shared, immutable blocks (base/shared.h). */
#pragma once

#include "plan/lut.h"

typedef struct palette {
    /* Stands for the space that layers are blended in. A conversion that was made for another is of no use. */
    uint64_t basis;
    /* Between the show's space and its working space. Both are null if it has none. */
    const lut *to_working, *from_working;
} palette;

/* From a picture's own space to the one that layers are blended in, or from that to a display. */
typedef struct color_conversion {
    uint64_t basis;
    const lut *baked;
} color_conversion;
