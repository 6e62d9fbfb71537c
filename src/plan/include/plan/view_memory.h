/* Tells whether a 3D view would look as it did before, without drawing it. */
#pragma once

#include "plan/view.h"

/* Its zero value remembers nothing. */
typedef struct view_memory {
    ARRAY(char) bytes;
    ARRAY(const void *) held; /* the meshes and pictures, so that no other can take the address of one */
} view_memory;

/* Remembers the list, and returns whether it differs from the one before. It never misses a difference. */
bool view_memory_renew(view_memory *self, const view_list *list);
void view_memory_finish(view_memory *self); /* which forgets; it may be used again */
