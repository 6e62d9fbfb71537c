#include "cpu/project/caster.h"

#include <math.h>

static void widen(float *low, float *high, float least, float most)
{
    *low = least < *low ? least : *low;
    *high = most > *high ? most : *high;
}

/* A pixel's width in the middle of the patch, or where no light leaves there, on the lens's axis. */
static void find_steps(patch_rays *rays, const lens *ideal)
{
    const int x = PATCH_WIDTH / 2, y = PATCH_HEIGHT / 2;
    const float steps[2] = {(rays->x[y][x + 4] - rays->x[y][x - 4]) / 8, (rays->y[y + 4][x] - rays->y[y - 4][x]) / 8};
    for (int axis = 0; axis < 2; axis++)
        rays->step[axis] = steps[axis] > 0 ? steps[axis] : (float)(1 / (ideal->throw_ratio * ideal->width));
}

/* Comparisons with NaN are false, so dark pixels are left out. */
static void find_ranges(patch_rays *rays)
{
    float lows[2][PATCH_WIDTH], highs[2][PATCH_WIDTH], *bounds = rays->bounds;
    for (int x = 0; x < PATCH_WIDTH; x++) {
        lows[0][x] = INFINITY;
        highs[0][x] = -INFINITY;
    }
    bounds[0] = bounds[1] = INFINITY;
    bounds[2] = bounds[3] = -INFINITY;
    for (int y = 0; y < PATCH_HEIGHT; y++) {
        for (int x = 0; x < PATCH_WIDTH; x++)
            widen(&lows[0][x], &highs[0][x], rays->x[y][x], rays->x[y][x]);
        for (int x = 0; x < GROUP; x++) {
            lows[1][x] = INFINITY;
            highs[1][x] = -INFINITY;
        }
        for (int first = 0; first < PATCH_WIDTH; first += GROUP)
            for (int x = 0; x < GROUP; x++)
                widen(&lows[1][x], &highs[1][x], rays->y[y][first + x], rays->y[y][first + x]);
        rays->row_low[y] = INFINITY;
        rays->row_high[y] = -INFINITY;
        for (int x = 0; x < GROUP; x++)
            widen(&rays->row_low[y], &rays->row_high[y], lows[1][x] - rays->step[1] / 2,
                  highs[1][x] + rays->step[1] / 2);
        widen(&bounds[1], &bounds[3], rays->row_low[y], rays->row_high[y]);
    }
    for (int group = 0; group < PATCH_GROUPS; group++) {
        rays->group_low[group] = INFINITY;
        rays->group_high[group] = -INFINITY;
        for (int x = group * GROUP; x < (group + 1) * GROUP; x++)
            widen(&rays->group_low[group], &rays->group_high[group], lows[0][x] - rays->step[0] / 2,
                  highs[0][x] + rays->step[0] / 2);
        widen(&bounds[0], &bounds[2], rays->group_low[group], rays->group_high[group]);
    }
}

static void fill_patch(void *context, size_t index, int worker)
{
    (void)worker;
    const caster *self = context;
    const patch_info patch = caster_patch(self, index);
    patch_rays *rays = &self->rays[index];
    rays_fill(&self->through, patch.left, patch.top, PATCH_WIDTH,
              (ray_rows){(float *)rays->x, (float *)rays->y, 1, PATCH_WIDTH});
    find_steps(rays, &self->through.ideal);
    find_ranges(rays);
}

bool caster_prepare(caster *self, const cpu_pass *job)
{
    self->run = &project_kernels_portable;
#ifdef HAVE_AVX2_KERNELS
    self->run = job->avx2 ? &project_kernels_avx2 : self->run;
#endif
    const bool resized = self->size[0] != job->out->width || self->size[1] != job->out->height;
    if (resized) {
        self->size[0] = job->out->width;
        self->size[1] = job->out->height;
        self->columns = (size_t)(self->size[0] + PATCH_WIDTH - 1) / PATCH_WIDTH;
        self->bands = (size_t)(self->size[1] + PATCH_HEIGHT - 1) / PATCH_HEIGHT;
        free(self->rays);
        self->rays = memory_aligned(self->columns * self->bands * sizeof *self->rays);
    }
    const optics *through = &projection_read(job->what->details.items).head->beam.optics;
    if (resized || !projection_same_optics(&self->through, through)) {
        self->through = *through;
        jobs_run(job->pool, self->columns * self->bands, fill_patch, self);
    }
    triangles_place(&self->triangles, job->what);
    ARRAY_RESERVE(self->room, 2 * self->triangles.most * (size_t)jobs_thread_count(job->pool));
    return resized;
}

void caster_finish(caster *self)
{
    free(self->rays);
    triangles_finish(&self->triangles);
    ARRAY_FREE(self->room);
}

patch_info caster_patch(const caster *self, size_t index)
{
    const int left = (int)(index % self->columns) * PATCH_WIDTH, top = (int)(index / self->columns) * PATCH_HEIGHT;
    return (patch_info){index,
                        left,
                        top,
                        MIN(self->size[0] - left, PATCH_WIDTH),
                        MIN(self->size[1] - top, PATCH_HEIGHT),
                        &self->rays[index]};
}

typedef struct visiting {
    const caster *self;
    patch_visitor *visit;
    void *context;
} visiting;

static void visit_band(void *context, size_t band, int worker)
{
    const visiting *work = context;
    const caster *self = work->self;
    float bounds[4] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = band * self->columns; i < (band + 1) * self->columns; i++)
        for (int axis = 0; axis < 2; axis++)
            widen(&bounds[axis], &bounds[axis + 2], self->rays[i].bounds[axis], self->rays[i].bounds[axis + 2]);
    uint32_t *room = self->room.items + 2 * self->triangles.most * (size_t)worker;
    const triangle_pick in_band = triangles_pick(&self->triangles, NULL, bounds, room);
    for (size_t i = band * self->columns; i < (band + 1) * self->columns; i++) {
        patch_info patch = caster_patch(self, i);
        patch.triangles = triangles_pick(&self->triangles, &in_band, patch.rays->bounds, room + self->triangles.most);
        work->visit(work->context, &patch);
    }
}

void caster_visit(const caster *self, jobs *pool, patch_visitor *visit, void *context)
{
    jobs_run(pool, self->bands, visit_band, &(visiting){self, visit, context});
}
