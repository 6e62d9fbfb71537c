/* The traffic as JSON. */
#pragma once

#include <jansson.h>

#include "traffic/traffic.h"

/* What control_traffic() returns. Entities are named as in `world`. */
json_t *traffic_report(traffic *self, const scrim_world *world, int64_t after);
