#pragma once

#include "base/log.h"
#include "ecs/world.h"

/* Warns of each text that names a font that is not installed, itself or in its keys. It may read the disk. */
void fonts_review(const scrim_world *world, const logger *log);
