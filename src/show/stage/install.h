/* What show_install() does for the stage. */
#pragma once

#include "show/stage.h"

/* The meshes of what has no model, in the index of the `model` component. */
typedef struct plain_meshes {
    const mesh *rectangle, *box; /* a metre each way */
} plain_meshes;

/* Before a type is installed. */
void stage_complete_type(ecs_type *type, scrim_component handle);
/* After all are. */
void stage_install(scrim_world *world);
