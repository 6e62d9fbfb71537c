/* Working on the stage through a camera's view: picking, dragging handles, and navigating. */
#pragma once

#include "doc/document.h"
#include "show/stage.h"

/* What is under a pixel, with a `grip` if that is a handle. Any thread may ask, of a snapshot. Null after an error. */
json_t *steering_pick(stage_state now, const char *camera_id, const float pixel[2], scrim_status *status);

/* Each returns its edit's changes as a merge patch, or null. `now` is the document's world at the show's moment. */
json_t *steering_drag(const document *doc, stage_state now, const json_t *arguments, scrim_status *status);
json_t *steering_navigate(stage_state now, const json_t *arguments, scrim_status *status);
