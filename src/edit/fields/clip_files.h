/* The files that clips name. What is found out about each goes into its clips' `scrim.asset`. */
#pragma once

#include "files/file_field.h"

extern const file_field clip_media_field;
/* Likewise for `fx.image`. */
extern const file_field image_media_field;

/* How far a clip's start is from the show's next second. Zero also for one whose length decides where the show ends,
 * and for whatever is not a clip on a timeline. */
int64_t clip_frames_until_needed(const scrim_world *world, scrim_entity user, int64_t playhead);
