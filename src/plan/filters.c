#include "plan/filters.h"

#include <math.h>

#include "base/memory.h"

/* To each side, in sigmas. */
static const float reach = 3;
/* The small picture has a pixel for about each sigma, so each of its own Gaussians is that many pixels wide. */
enum { SMALL_REACH = 3 };

static smoothing_stage gaussian_stage(const int size[2], float sigma, int stride, int margin)
{
    const int side = (int)ceilf(reach * sigma);
    return (smoothing_stage){{size[0], size[1]},     stride, 1, -side - margin * stride, 2 * side + 1,
                             0.5F / (sigma * sigma), side};
}

int smoothing_stages(const smoothing *self, const int size[2], smoothing_stage stages[2])
{
    const int step = (int)self->size;
    int small[2];
    if (self->kind == SMOOTH_GAUSSIAN && step < 2) {
        stages[0] = gaussian_stage(size, MAX(self->size, 0.1F), 1, 0);
        return 1;
    }
    for (int axis = 0; axis < 2; axis++)
        small[axis] = (size[axis] - 1) / step + (self->kind == SMOOTH_CELLS ? 1 : 2 * SMALL_REACH);
    if (self->kind == SMOOTH_CELLS) {
        stages[0] = (smoothing_stage){{small[0], small[1]}, step, 1, .taps = step};
        stages[1] = (smoothing_stage){{size[0], size[1]}, 1, step, .taps = 1};
        return 2;
    }
    /* Their variances add up. The second is held to what its taps can reach. */
    const float back = MIN(self->size * (float)M_SQRT1_2, 0.85F * (float)step), small_sigma = back / (float)step;
    stages[0] = gaussian_stage(small, sqrtf(self->size * self->size - back * back), step, SMALL_REACH - 1);
    stages[1] = (smoothing_stage){{size[0], size[1]}, 1, step, 0, 2 * SMALL_REACH, 0.5F / (small_sigma * small_sigma),
                                  SMALL_REACH - 1};
    return 2;
}

float smoothing_weight(const smoothing_stage *stage, int pixel, int tap)
{
    const float away =
        (float)(tap - stage->centre) - (float)(pixel * stage->stride % stage->parts) / (float)stage->parts;
    return expf(-away * away * stage->falloff);
}
