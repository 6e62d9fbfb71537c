#include "projection/partners.h"

#include <math.h>
#include <string.h>

partner_terms partner_terms_of(const projection *parts, uint32_t index)
{
    const projection_partner *given = &parts->partners[index];
    const lens *ideal = &given->beam.optics.ideal, *shadow = &given->shadow_lens;
    double centre[2], shadow_centre[2];
    lens_pixel_of_direction(ideal, (double[2]){0}, centre);
    lens_pixel_of_direction(shadow, (double[2]){0}, shadow_centre);
    partner_terms terms = {
        .near = given->beam.near,
        .far = given->beam.far,
        .fold_squared = (float)fmin(lens_fold_squared(ideal), 1e30),
        .distortion = {(float)ideal->distortion[0], (float)ideal->distortion[1]},
        .scale = {(float)ideal->throw_ratio, (float)(ideal->throw_ratio * ideal->width / ideal->height)},
        .centre = {(float)(centre[0] / ideal->width), (float)(centre[1] / ideal->height)},
        .shadow_focal = (float)(shadow->throw_ratio * shadow->width),
        .shadow_centre = {(float)shadow_centre[0], (float)shadow_centre[1]},
    };
    if (terms.shadow_focal > 0)
        terms.shadow_slack = 2 / terms.shadow_focal + 4 * PROJECTION_DEPTH_TIE;
    beam_matrix_to(&parts->head->beam, &given->beam, terms.from_own);
    return terms;
}

bool warp_table_update(warp_table *self, const optics *through)
{
    if (projection_same_optics(&self->made_for, through))
        return false;
    self->made_for = *through;
    const double size[2] = {through->ideal.width, through->ideal.height};
    for (int y = 0; y < WARP_TABLE_SIDE; y++)
        for (int x = 0; x < WARP_TABLE_SIDE; x++) {
            double ideal[2] = {(x + 0.5) * size[0] / WARP_TABLE_SIDE, (y + 0.5) * size[1] / WARP_TABLE_SIDE}, pixel[2];
            optics_pixel_of_ideal(through, ideal, pixel);
            for (int axis = 0; axis < 2; axis++)
                self->offsets[y][x][axis] = (float)((pixel[axis] - ideal[axis]) / size[axis]);
        }
    return true;
}
