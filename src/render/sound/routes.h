/* Which channel of a file goes to which of the output. */
#pragma once

#include "plan/sound.h"

typedef ARRAY(sound_route) route_list;

/* Replaces the list with a voice's routes that lead from and to channels that exist, or else with the usual ones. */
void routes_of_voice(route_list *routes, const sound_plan *plan, const sound_voice *voice, int outputs);
