/* Casts the rays of a pass at its triangles, a band of patches at a time. */
#pragma once

#include "cpu/passes.h"
#include "cpu/project/triangles.h"

/* Its zero value is empty. */
typedef struct caster {
    const project_kernels *run;
    int size[2];
    size_t columns, bands; /* of patches */
    optics through;        /* that `rays` are of */
    patch_rays *rays;
    triangle_list triangles;
    ARRAY(uint32_t) room; /* two lists of triangles for each thread */
} caster;

/* Takes in a pass. Returns whether its size is new. */
bool caster_prepare(caster *self, const cpu_pass *job);
void caster_finish(caster *self);

/* A patch, and the triangles that may be in it. */
typedef struct patch_info {
    size_t index;
    int left, top, width, height; /* of its part of the picture */
    const patch_rays *rays;
    triangle_pick triangles;
} patch_info;

/* The place of a patch, and no more. */
patch_info caster_patch(const caster *self, size_t index);

typedef void patch_visitor(void *context, const patch_info *patch);
/* Visits every patch, on all of the pool's threads. */
void caster_visit(const caster *self, jobs *pool, patch_visitor *visit, void *context);
