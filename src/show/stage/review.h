/* Looking over each entity of a kind for mistakes. */
#pragma once

#include "base/log.h"
#include "show/components.h"

typedef void reviewer(const scrim_world *world, scrim_entity entity, const char *id, const logger *log);

void review_each(const scrim_world *world, const char *kind, reviewer *review, const logger *log);
