/* A tiny plan with the usual kinds of draw. A driver that has drawn it has compiled their shaders before the show. */
#pragma once

#include "plan/plan.h"

/* Appends it to an empty plan. */
void rehearsal_plan(frame_plan *plan);
