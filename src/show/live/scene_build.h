/* Working out a scene. The lists change only with the snapshot, and the rest with each tick. */
#pragma once

#include "show/scene.h"

/* Lists the run world's timelines in the order of drawing. */
void scene_list_timelines(scene *self, const scrim_world *run, scrim_query *timelines);
void scene_list_stage(scene *self, const scrim_world *run, scrim_query *screens, scrim_query *projectors);
/* Fills in the rest. `holding` is the timeline that panic shows, or zero. */
void scene_build(scene *self, const scrim_world *run, scrim_entity holding, float panic_amount);
void scene_finish(scene *self);
