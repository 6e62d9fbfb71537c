/* One frame or one stretch of sound, decoded on the caller's thread, for showing what a file holds. */
#pragma once

#include "base/status.h"
#include "plan/asset.h"
#include "plan/picture.h"

/* A reference, or null with a message that does not name the file. */
const picture *excerpt_frame(const asset *source, int64_t frame, scrim_status *status);

/* The sound in slices of 1 / `per_second` seconds, from slice `first` on: for each, the largest magnitude in any
 * channel, where 255 is full scale. What lies outside the file is 0. */
bool excerpt_peaks(const asset *source, int per_second, int64_t first, uint8_t *peaks, size_t count,
                   scrim_status *status);
