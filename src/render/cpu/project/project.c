/* Keeps a map of where each pixel reads and how bright it is, and makes it again only when something has moved. */
#include "cpu/project/project.h"

#include <string.h>

#include "base/shared.h"
#include "cpu/project/caster.h"
#include "cpu/project/levels.h"
#include "projection/layout.h"

typedef struct projecting {
    projection_layout mapped;
    caster rays;
    level_store levels;
    ARRAY(partner) partners;
    ARRAY(warp_table *) warps; /* null, or for the partner in the same place */
    void *hit_room;
    hit_rows hits;
    patch_map *maps;
    bool *empty; /* for each patch. Its map is then not made */

    /* The pass in hand. */
    const cpu_pass *job;
    projection parts;
} projecting;

static void free_patches(projecting *self)
{
    free(self->hit_room);
    free(self->maps);
    free(self->empty);
}

static void finish_projecting(void *block)
{
    projecting *self = block;
    projection_layout_finish(&self->mapped);
    caster_finish(&self->rays);
    levels_finish(&self->levels);
    ARRAY_EACH (each, self->warps)
        free(*each);
    ARRAY_FREE(self->warps);
    ARRAY_FREE(self->partners);
    free_patches(self);
}

/* The hits have a border that no triangle is in. */
static void make_patches(projecting *self)
{
    enum { BORDER = 16 };
    free_patches(self);
    const size_t patches = self->rays.columns * self->rays.bands, stride = self->rays.columns * PATCH_WIDTH + BORDER;
    const size_t pixels = stride * (self->rays.bands * PATCH_HEIGHT + 2) + BORDER, bytes = pixels * sizeof(float);
    self->hit_room = memset(memory_aligned(2 * bytes), 0, 2 * bytes);
    self->hits = (hit_rows){(int32_t *)self->hit_room + stride + BORDER,
                            (float *)self->hit_room + pixels + stride + BORDER, (ptrdiff_t)stride};
    self->maps = memory_aligned(patches * sizeof *self->maps);
    self->empty = memory_zeroed(patches * sizeof *self->empty);
}

static void list_partners(projecting *self)
{
    const projection *parts = &self->parts;
    self->partners.count = 0;
    for (uint32_t i = 0; i < parts->head->partner_count; i++) {
        const optics *through = &parts->partners[i].beam.optics;
        if (i == self->warps.count)
            ARRAY_PUSH(self->warps, NULL);
        warp_table **warp = &self->warps.items[i];
        if (through->warp.count) {
            *warp = *warp ? *warp : NEW(warp_table);
            warp_table_update(*warp, through);
        }
        ARRAY_PUSH(self->partners,
                   (partner){partner_terms_of(parts, i), parts->partners[i].beam.bounds,
                             parts->lights + i * parts->head->surface_count, through->warp.count ? *warp : NULL,
                             self->job->what->inputs.items[parts->head->surface_count + i]});
    }
}

static hit_rows hits_of(const projecting *self, const patch_info *patch)
{
    const ptrdiff_t at = patch->top * self->hits.stride + patch->left;
    return (hit_rows){self->hits.ids + at, self->hits.nearness + at, self->hits.stride};
}

static void cast_patch(void *context, const patch_info *patch)
{
    const projecting *self = context;
    self->rays.run->cast(hits_of(self, patch), patch->rays, &patch->triangles);
}

static void map_patch(void *context, const patch_info *patch)
{
    const projecting *self = context;
    self->empty[patch->index] = !patch->triangles.count;
    if (patch->triangles.count)
        self->rays.run->map(&self->maps[patch->index],
                            &(mapping){self->parts.head->style, self->parts.head->gamma, self->partners.items,
                                       (uint32_t)self->partners.count, self->levels.used.items, patch->rays,
                                       patch->triangles, hits_of(self, patch), patch->left, patch->top, patch->width,
                                       patch->height});
}

static void make_map(projecting *self)
{
    if (caster_prepare(&self->rays, self->job))
        make_patches(self);
    list_partners(self);
    levels_begin(&self->levels, self->parts.head->surface_count);
    caster_visit(&self->rays, self->job->pool, cast_patch, self);
    caster_visit(&self->rays, self->job->pool, map_patch, self);
}

static void draw_band(void *context, size_t band, int worker)
{
    (void)worker;
    const projecting *self = context;
    const bool light = self->parts.head->style == PROJECT_LIGHT;
    const ptrdiff_t stride = self->job->out->width;
    texel nothing[PATCH_WIDTH];
    for (int x = 0; x < PATCH_WIDTH; x++)
        nothing[x] = (texel){{0, 0, 0, light ? 255 : 0}};
    for (size_t i = band * self->rays.columns; i < (band + 1) * self->rays.columns; i++) {
        const patch_info patch = caster_patch(&self->rays, i);
        texel *out = (texel *)self->job->out->planes[0] + patch.top * stride + patch.left;
        if (!self->empty[i])
            self->rays.run->draw(out, stride, &self->maps[i], self->levels.slots.items, patch.width, patch.height,
                                 light);
        for (int y = 0; self->empty[i] && y < patch.height; y++)
            memcpy(out + y * stride, nothing, (size_t)patch.width * sizeof *out);
    }
}

void cpu_project(const cpu_pass *job)
{
    if (!*job->kept)
        *job->kept = shared_create(sizeof(projecting), finish_projecting);
    projecting *self = *job->kept;
    self->job = job;
    self->parts = projection_read(job->what->details.items);
    if (projection_layout_update(&self->mapped, job->what))
        make_map(self);
    levels_fill(&self->levels, &self->parts, job->what->inputs.items, self->rays.run, job->pool);
    jobs_run(job->pool, self->rays.bands, draw_band, self);
    job->out->opaque = self->parts.head->style == PROJECT_LIGHT;
}
