/* Fitting with no first guess, and with some points wrong. */
#pragma once

#include "calibration/fit.h"

/* Refines the most promising closed-form starts and the given rig, and returns the error of the best. Of those
 * that fit alike, it takes the one nearest to the given position. */
double fit_afresh(const fitting *task, rig *best);

/* Likewise, but first moves the points that disagree with the others to the end of `points`, which are the task's, and
 * leaves them out of its count. `numbers` is put in the same order. */
double fit_without_outliers(fitting *task, point_pair *points, size_t *numbers, rig *best);
