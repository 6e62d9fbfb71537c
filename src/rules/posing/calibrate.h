/* Calibrating a projector of a show. */
#pragma once

#include "doc/document.h"

/* Solves it from its points, and returns the changes as a merge patch, or null. It adds to `reply`:
 *   "errors"    of each point, in pixels; null for one that is behind the projector
 *   "outliers"  the numbers of the points that were left out
 *   "rms"       of the other errors
 *   "solved"    the parts that were, by name
 *   "notes"     sentences on what was not, and why */
json_t *calibrate_changes(const document *doc, const char *id, json_t *reply, scrim_status *status);
