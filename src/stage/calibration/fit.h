/* Least squares: moving the free parts of a rig until its points land as near to their pixels as they can. */
#pragma once

#include "stage/calibration.h"

/* World coordinates are centred on the points, and in units of their spread. */
typedef struct fitting {
    const point_pair *points;
    size_t count;
    const rig *given;
    unsigned free;
} fitting;

int fit_unknown_count(unsigned parts);
/* How many more equations it has than unknowns. */
int fit_spare_count(const fitting *task);

/* How many pixels off a point is said to be, along each axis, when it is behind the projector. */
#define FIT_BEHIND 1e6

/* The squared distance, in pixels. A fit's error is the sum of these. */
double fit_point_error(const rig *guess, const point_pair *point);

/* Puts back the given values of the parts that are not free. */
void fit_hold(const fitting *task, rig *guess);
/* Holds those, improves the others by Levenberg-Marquardt, and returns the error. */
double fit_refine(const fitting *task, rig *guess);

/* The free parts that could be much changed with no worse a fit, where pixels are off by about `noise`. */
unsigned fit_undetermined(const fitting *task, const rig *fitted, double noise);
