/* The files that clips name. What is found out about each goes into its clips' `scrim.asset`. */
#pragma once

#include "files/file_field.h"

extern const file_field clip_media_field;
/* Likewise for `fx.image`. */
extern const file_field image_media_field;

/* How long a clip's file can wait once the show plays from its start. Zero for one in its first second, and for
 * whatever is not a clip on a timeline. */
int64_t clip_frames_until_needed(const scrim_world *world, scrim_entity user);
