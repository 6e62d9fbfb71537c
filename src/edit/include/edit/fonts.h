/* Checking the fonts that texts name. */
#pragma once

#include "base/log.h"
#include "ecs/world.h"

/* Warns of each text that names a font that the show cannot use, itself or in its keys. It may read the disk. */
void fonts_review(const scrim_world *world, const char *show_folder, const logger *log);
