/* The files that a show's clips name. Each is looked at once however many clips use it, and what is found goes into
 * their `scrim.asset`. */
#pragma once

#include "edit/project.h"

typedef struct media_library media_library;

media_library *media_library_create(scrim_world *world, const char *folder, const project_desc *desc);
void media_library_destroy(media_library *self);

/* Follows the clips that changed, and takes in finished work. Returns whether a file's facts changed. */
bool media_library_update(media_library *self, problems *found);
void media_library_wait(media_library *self, int64_t deadline_ns);
