/* What a routing lists, whatever its kind. */
#pragma once

#include "show/routing.h"

/* The field that names its screens: `regions` for a feed, and otherwise `screens`. */
const char *routing_list_name(const routing *given);
size_t routing_list_count(const routing *given);
/* As it is listed: only a feed's has a rect or a name, and its screen need not exist. */
region routing_list_item(const routing *given, size_t index);

/* The left, top, right and bottom of what a region has on its canvas. False if that is nothing. */
bool region_on_canvas(const region *part, const int canvas[2], int bounds[4]);
