/* How a projector is to be calibrated. */
#pragma once

#include "show/components.h"

typedef enum calibration_lock {
    LOCK_POSITION,
    LOCK_ROTATION,
    LOCK_THROW,
    LOCK_SHIFT,
    LOCK_DISTORTION
} calibration_lock;

typedef struct calibration {
    scrim_list lock; /* of calibration_lock */
} calibration;
