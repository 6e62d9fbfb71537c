/* Finding a projector's pose and lens from points of the stage and the pixels that land on them. */
#pragma once

#include <stddef.h>

#include "base/status.h"
#include "geometry/lens.h"

typedef struct point_pair {
    double world[3], pixel[2];
} point_pair;

/* A projector on the stage. */
typedef struct rig {
    double position[3];
    double turn[3][3]; /* as pose_turn() gives it */
    lens glass;
} rig;

/* The parts of a rig, as bits. */
typedef enum rig_part {
    PART_POSITION = 1,
    PART_ROTATION = 2,
    PART_THROW = 4,
    PART_SHIFT_X = 8,
    PART_SHIFT_Y = 16,
    PART_K1 = 32,
    PART_K2 = 64,
    PART_ALL = 127,
} rig_part;

typedef struct point_fit {
    double error; /* pixels; infinite if the point is behind the projector */
    bool outlier; /* it disagrees with the others, and was left out */
} point_fit;

typedef struct solution {
    rig found;
    /* Sets of parts. Those in none of them were locked. */
    unsigned solved;
    unsigned too_few;      /* kept, as there are too few points */
    unsigned undetermined; /* kept, as other values would fit as well */
    bool flat;             /* the points lie in a plane */
    bool unchecked;        /* no point is spare, so any points would have fitted */
    double rms;            /* of the errors, without outliers */
} solution;

enum { CALIBRATION_MOST_POINTS = 10000 };

/* `given` need be nowhere near the truth, but what is `locked` or cannot be solved keeps its value. `fits` has room for
 * each point. Refuses points that determine no pose, or that no projector fits. */
bool calibration_solve(const point_pair *points, size_t count, const rig *given, unsigned locked, solution *result,
                       point_fit *fits, scrim_status *status);
