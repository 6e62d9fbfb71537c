#include "plan/plan.h"

#include <math.h>

#include "base/shared.h"

affine affine_then(affine first, affine second)
{
    return (affine){
        .xx = second.xx * first.xx + second.xy * first.yx,
        .xy = second.xx * first.xy + second.xy * first.yy,
        .x0 = second.xx * first.x0 + second.xy * first.y0 + second.x0,
        .yx = second.yx * first.xx + second.yy * first.yx,
        .yy = second.yx * first.xy + second.yy * first.yy,
        .y0 = second.yx * first.x0 + second.yy * first.y0 + second.y0,
    };
}

bool affine_invert(affine map, affine *inverse)
{
    double determinant = map.xx * map.yy - map.xy * map.yx;
    if (!isnormal(determinant))
        return false;
    affine result = {.xx = map.yy / determinant,
                     .xy = -map.xy / determinant,
                     .yx = -map.yx / determinant,
                     .yy = map.xx / determinant};
    result.x0 = -(result.xx * map.x0 + result.xy * map.y0);
    result.y0 = -(result.yx * map.x0 + result.yy * map.y0);
    *inverse = result;
    return isfinite(result.x0) && isfinite(result.y0);
}

void plan_clear(frame_plan *plan)
{
    ARRAY_EACH (texture, plan->textures)
        shared_release(*texture);
    plan->passes.count = plan->draws.count = plan->textures.count = 0;
}

void plan_finish(frame_plan *plan)
{
    plan_clear(plan);
    ARRAY_FREE(plan->passes);
    ARRAY_FREE(plan->draws);
    ARRAY_FREE(plan->textures);
}
