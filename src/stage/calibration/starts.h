/* Closed-form first guesses. They take no account of distortion that is not given. */
#pragma once

#include "calibration/fit.h"

/* By the direct linear transform: a pose, a throw and a shift. False unless there are six points, in depth. */
bool start_from_all(const fitting *task, rig *guess);

enum { MOST_POSES = 14 };

/* The poses in which a lens puts three points on their pixels, or as nearly as it can. Returns how many. */
int start_from_three(const point_pair *const three[3], const lens *glass, rig poses[MOST_POSES]);
