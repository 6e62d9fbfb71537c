/* What an entity's parents mean for its physics. */
#pragma once

#include "show/components.h"

/* Whether keys or moves set its pose, or that of a parent. */
bool lineage_is_animated(const scrim_world *world, scrim_entity entity);
/* The nearest of its parents that is a dynamic body, or zero. */
scrim_entity lineage_dynamic_above(const scrim_world *world, scrim_entity entity);
/* The dynamic body that it is, or is a part of; or zero. */
scrim_entity lineage_mover(const scrim_world *world, scrim_entity entity);
