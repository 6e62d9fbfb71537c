/* The light of a projector: its lens, bent by a residual warp and placed on the stage.
 *
 * A beam's own frame has x right, y down and z ahead, so that a point's direction (lens.h) is (x / z, y / z). */
#pragma once

#include <cglm/types.h>

#include "geometry/lens.h"
#include "geometry/residual.h"

/* Plain data with no padding. */
typedef struct optics {
    lens ideal;
    residual warp; /* from a pixel to where the ideal lens would put its light */
} optics;

/* False if no light leaves the pixel. */
bool optics_direction_of_pixel(const optics *self, const double pixel[2], double direction[2]);
/* The pixel whose light goes where the ideal lens would send that of `ideal`. */
void optics_pixel_of_ideal(const optics *self, const double ideal[2], double pixel[2]);

/* Plain data with no padding. */
typedef struct beam {
    optics optics;
    float from_stage[3][4]; /* rows */
    float near, far;
    float bounds[4]; /* a little beyond the left, top, right and bottom of its directions */
} beam;

/* `to_stage` is the frame of a projector, with no scale. The beam has no warp. */
void beam_make(beam *self, const lens *ideal, const float to_stage[4][4], float near, float far);

/* A place on the stage, and the pixel that has to light it. */
typedef struct beam_pin {
    float world[3];
    float pixel[2];
} beam_pin;

/* Warps a beam so that each pin holds. One that is behind the lens, or that the lens misses by over a tenth of the
 * picture's width, is left out: the projector has then not been calibrated to it. */
void beam_warp(beam *self, const beam_pin *pins, uint32_t count);

/* From the stage to its frame. */
void beam_point(const beam *self, const float world[3], double point[3]);
/* From a frame that `to_stage` places to its own, as rows. */
void beam_matrix(const beam *self, const float to_stage[4][4], double rows[3][4]);
/* From its frame to that of `other`, as rows. */
void beam_matrix_to(const beam *self, const beam *other, float rows[3][4]);

/* False only if none of a box, given by its least and greatest corner in a frame that `to_stage` places, is in it. */
bool beam_may_reach(const beam *self, const float to_stage[4][4], const vec3 box[2]);
/* The left, top, right and bottom of the directions of such a box. They are infinite if it reaches behind the lens. */
void beam_bounds_of_box(const beam *self, const float to_stage[4][4], const vec3 box[2], double bounds[4]);
/* False only if no point is in both. */
bool beam_may_meet(const beam *self, const beam *other);

/* A lens with no distortion that takes in the whole beam. */
lens beam_plain_lens(const beam *self, int width, int height);
