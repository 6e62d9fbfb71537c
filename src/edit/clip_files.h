/* The files that clips name. What is found out about each goes into its clips' `scrim.asset`. */
#pragma once

#include "file_field.h"

extern const file_field clip_media_field;
