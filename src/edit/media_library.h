/* The files that a show's clips name. Each is looked at once however many clips use it, and what is found goes into
 * their `scrim.asset`. */
#pragma once

#include "doc/problems.h"
#include "ecs/world.h"
#include "prober.h"

typedef struct media_library media_library;

media_library *media_library_create(scrim_world *world, const char *folder, bool live);
void media_library_destroy(media_library *self);

/* Follows the clips that changed, and takes in finished work. Returns whether a file's facts changed. */
bool media_library_update(media_library *self, problems *found);
prober *media_library_workers(const media_library *self);
