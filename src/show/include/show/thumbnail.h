/* A small picture of one frame of a file, with no show around it. */
#pragma once

#include "plan/asset.h"
#include "plan/plan.h"

/* The size of a file's picture as it is shown: upright, in square pixels. */
void thumbnail_full_size(const asset *source, int size[2]);
/* The frame that shows `seconds` into the file, or its last. A sequence plays at `fps`. */
int64_t thumbnail_frame(const asset *source, double seconds, rational fps);
/* Fills an empty plan, and returns the pass that has the frame as a clip would show it, shrunk to fit within `box`. It
 * takes over the reference to `frame`. */
uint32_t thumbnail_compose(frame_plan *plan, const asset *source, const picture *frame, const int box[2]);
