#include "cpu/passes.h"

#include "base/shared.h"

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

void cpu_pass_draw(const cpu_pass *job)
{
    static void (*const functions[])(const cpu_pass *job) = {
        [PASS_COMPOSITE] = draw_tiles,
        [PASS_MIX] = draw_tiles,
    };
    functions[job->what->pass.kind](job);
}
