#include "cpu/project/project.h"

#include <string.h>

#include "base/shared.h"
#include "cpu/project/caster.h"

static void finish_caster(void *block)
{
    caster_finish(block);
}

static void cast_depths(void *context, const patch_info *patch)
{
    const cpu_pass *job = context;
    const caster *own = *job->kept;
    _Alignas(32) float nearness[PATCH_HEIGHT * PATCH_WIDTH];
    own->run->cast((hit_rows){NULL, nearness, PATCH_WIDTH}, patch->rays, &patch->triangles);
    for (int y = 0; y < patch->height; y++)
        memcpy(job->out->planes[0] + (patch->top + y) * job->out->strides[0] + patch->left * sizeof(float),
               nearness + y * PATCH_WIDTH, (size_t)patch->width * sizeof(float));
}

void cpu_depth(const cpu_pass *job)
{
    if (!*job->kept)
        *job->kept = shared_create(sizeof(caster), finish_caster);
    caster_prepare(*job->kept, job);
    caster_visit(*job->kept, job->pool, cast_depths, (void *)job);
    job->out->opaque = false;
}
