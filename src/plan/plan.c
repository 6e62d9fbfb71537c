#include "plan/plan.h"

#include <math.h>
#include <string.h>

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

uint64_t plan_key(uint64_t whole, uint64_t part)
{
    uint64_t key = (whole ^ whole >> 31) * 0x9e3779b97f4a7c15u + part + 1;
    key = (key ^ key >> 29) * 0xbf58476d1ce4e5b9u;
    return key ^ key >> 32;
}

uint32_t plan_add_pass(frame_plan *plan, pass_kind kind, uint64_t key, const int size[2])
{
    ARRAY_PUSH(plan->passes, (plan_pass){.kind = kind,
                                         .key = key,
                                         .width = size[0],
                                         .height = size[1],
                                         .first_draw = (uint32_t)plan->draws.count,
                                         .inputs.first = (uint32_t)plan->inputs.count,
                                         .details.first = (uint32_t)plan->details.count,
                                         .blocks.first = (uint32_t)plan->blocks.count});
    return (uint32_t)plan->passes.count - 1;
}

void plan_add_input(frame_plan *plan, plan_source source, uint32_t index)
{
    ARRAY_PUSH(plan->inputs, (plan_input){source, index});
    ARRAY_LAST(plan->passes).inputs.count++;
}

void plan_add_details(frame_plan *plan, const void *details, size_t size)
{
    if (!size)
        return;
    ARRAY_RESERVE(plan->details, plan->details.count + size);
    memcpy(plan->details.items + plan->details.count, details, size);
    plan->details.count += size;
    ARRAY_LAST(plan->passes).details.count += (uint32_t)size;
}

void plan_add_block(frame_plan *plan, const void *block)
{
    ARRAY_PUSH(plan->blocks, shared_retain(block));
    ARRAY_LAST(plan->passes).blocks.count++;
}

void plan_clear(frame_plan *plan)
{
    ARRAY_EACH (texture, plan->textures)
        shared_release(*texture);
    ARRAY_EACH (block, plan->blocks)
        shared_release(*block);
    plan->passes.count = plan->draws.count = plan->textures.count = 0;
    plan->inputs.count = plan->details.count = plan->blocks.count = 0;
    plan->linear = false;
}

void plan_finish(frame_plan *plan)
{
    plan_clear(plan);
    ARRAY_FREE(plan->passes);
    ARRAY_FREE(plan->draws);
    ARRAY_FREE(plan->textures);
    ARRAY_FREE(plan->inputs);
    ARRAY_FREE(plan->details);
    ARRAY_FREE(plan->blocks);
}
