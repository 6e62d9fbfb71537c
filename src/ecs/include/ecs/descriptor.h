/* Reading descriptors that were built against older or newer headers. */
#pragma once

#include <scrim/field.h>

/* Copies one that starts with its own size into `known` bytes at `copy`, and zeroes whatever it lacks. Refuses one of
 * fewer than `least` bytes, and a larger one that asks for something unknown. */
bool ecs_descriptor_read(void *copy, size_t known, size_t least, const void *given, scrim_status *status);
