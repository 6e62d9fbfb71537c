/* The files that clips name. What is found out about each goes into its clips' `scrim.asset`. */
#pragma once

#include "file_field.h"

extern const file_field clip_media_field;
/* Likewise for `fx.image`. */
extern const file_field image_media_field;
