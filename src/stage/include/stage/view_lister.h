/* From the stage on one tick to the draw list of a camera's 3D view. */
#pragma once

#include "plan/view.h"
#include "show/stage_pictures.h"

typedef struct view_lister view_lister;

view_lister *view_lister_create(void);
void view_lister_destroy(view_lister *self); /* accepts null */

/* The list lasts until the next, and borrows from the world and the pictures. `size` is as in camera_view_of(). Null
 * if the entity is no camera. */
const view_list *view_lister_list(view_lister *self, stage_state now, const stage_pictures *pictures,
                                  scrim_entity camera_entity, const int size[2]);
