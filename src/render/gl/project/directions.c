#include "gl/project/directions.h"

#include <math.h>

#include "base/shared.h"
#include "geometry/mesh.h"
#include "projection/rays.h"

static void take_band(gl_directions *self, float *band, int width, int index)
{
    for (int i = 0; i < RAY_CELL * width; i++, band += 2) {
        direction_range *ranges[2] = {&self->ranges[0].items[i % width / RAY_CELL], &self->ranges[1].items[index]};
        for (int axis = 0; axis < 2; axis++) {
            ranges[axis]->low = band[axis] < ranges[axis]->low ? band[axis] : ranges[axis]->low;
            ranges[axis]->high = band[axis] > ranges[axis]->high ? band[axis] : ranges[axis]->high;
            band[axis] = isnan(band[axis]) ? GL_NO_DIRECTION : band[axis];
        }
    }
}

void gl_directions_update(gl_directions *self, const gl_pass *job)
{
    const optics *through = &projection_read(job->what->details.items).head->beam.optics;
    if (projection_same_optics(&self->through, through))
        return;
    self->through = *through;
    const int size[2] = {job->what->pass.width, job->what->pass.height};
    for (int axis = 0; axis < 2; axis++) {
        self->ranges[axis].count = 0;
        for (int i = 0; i < size[axis]; i += RAY_CELL)
            ARRAY_PUSH(self->ranges[axis], (direction_range){INFINITY, -INFINITY});
    }
    const int width = (int)self->ranges[0].count * RAY_CELL;
    ARRAY_RESERVE(job->gl->room, sizeof(float[2]) * RAY_CELL * (size_t)width);
    float *band = (float *)job->gl->room.items;
    shared_release(self->image);
    self->image = gl_image_take(job->gl, GL_RG32F, size[0], size[1]);
    for (int top = 0; top < size[1]; top += RAY_CELL) {
        rays_fill(through, 0, top, width, (ray_rows){band, band + 1, 2, 2 * width});
        take_band(self, band, width, top / RAY_CELL);
        gl_pairs_fill(self->image, top, MIN(size[1] - top, RAY_CELL), band, width);
    }
}

void gl_pairs_fill(gl_image *image, int top, int height, const float *pairs, int row_length)
{
    glActiveTexture(GL_SPARE_UNIT);
    glBindTexture(GL_TEXTURE_2D, image->texture);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, row_length);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, top, image->base.width, height, GL_RG, GL_FLOAT, pairs);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void gl_directions_finish(gl_directions *self)
{
    shared_release(self->image);
    ARRAY_FREE(self->ranges[0]);
    ARRAY_FREE(self->ranges[1]);
}

void gl_directions_scissor(const gl_directions *self, const gl_pass *job, uint32_t surface)
{
    const projection parts = projection_read(job->what->details.items);
    const mesh *shape = job->what->blocks.items[surface];
    double bounds[4] = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    if (parts.head->style != PROJECT_UNWRAP)
        beam_bounds_of_box(&parts.head->beam, parts.surfaces[surface].to_stage, shape->bounds, bounds);
    const double margin = 3 / (self->through.ideal.throw_ratio * self->through.ideal.width);
    int first[2] = {0}, after[2] = {0};
    for (int axis = 0; axis < 2; axis++)
        for (size_t i = 0; i < self->ranges[axis].count; i++) {
            const direction_range *range = &self->ranges[axis].items[i];
            if (range->low > bounds[axis + 2] + margin || range->high < bounds[axis] - margin)
                continue;
            first[axis] = after[axis] ? first[axis] : (int)i * RAY_CELL;
            after[axis] = (int)(i + 1) * RAY_CELL;
        }
    glEnable(GL_SCISSOR_TEST);
    glScissor(first[0], first[1], after[0] - first[0], after[1] - first[1]);
}
