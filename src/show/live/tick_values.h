/* The functions of a show's scrim_tick. */
#pragma once

#include <scrim/query.h>

bool tick_read_live(const scrim_tick *now, scrim_entity entity, scrim_component component, void *value, size_t bytes);
bool tick_set_live(const scrim_tick *now, scrim_entity entity, const char *address, const void *value, size_t bytes,
                   scrim_status *status);
