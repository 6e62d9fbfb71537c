/* The passes of plan/filters.h. */
#pragma once

#include "cpu/filters/loops.h"
#include "cpu/passes.h"

void cpu_recolor(const cpu_pass *job);
void cpu_smooth(const cpu_pass *job);
void cpu_edges(const cpu_pass *job);
void cpu_remap(const cpu_pass *job);

static inline const filter_loops *filter_loops_for(const cpu_pass *job)
{
#ifdef HAVE_AVX2_KERNELS
    if (job->avx2)
        return &filter_loops_avx2;
#endif
    (void)job;
    return &filter_loops_portable;
}
