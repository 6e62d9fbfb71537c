#include "cpu/passes.h"

#include "base/shared.h"
#include "cpu/filters/filters.h"
#include "cpu/lut.h"
#include "cpu/project/project.h"
#include "cpu/warp/warp.h"

static void finish_copies(void *copies)
{
    prefilter_cache_finish(copies);
}

static void draw_tiles(const cpu_pass *job)
{
    if (!*job->kept)
        *job->kept = shared_create(sizeof(prefilter_cache), finish_copies);
    canvas_draw(job->drawing, job->out, job->what, *job->kept);
}

cpu_pass_function *cpu_pass_function_for(pass_kind kind)
{
    static cpu_pass_function *const functions[] = {
        [PASS_COMPOSITE] = draw_tiles, [PASS_MIX] = draw_tiles,  [PASS_WARP] = cpu_warp_draw,
        [PASS_PROJECT] = cpu_project,  [PASS_DEPTH] = cpu_depth, [PASS_RECOLOR] = cpu_recolor,
        [PASS_SMOOTH] = cpu_smooth,    [PASS_EDGES] = cpu_edges, [PASS_REMAP] = cpu_remap,
        [PASS_LUT] = cpu_lut_draw,
    };
    return kind < COUNT_OF(functions) ? functions[kind] : NULL;
}
