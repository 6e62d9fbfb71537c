/* How an engine makes and ends its simulator and its baker. Neither has a thread until it is first used. */
#pragma once

#include "engine/baker.h"
#include "engine/simulator.h"

simulator *simulator_create(engine *running, logger log);
/* Ends its thread for good. It may be called again. */
void simulator_stop(simulator *self);
void simulator_destroy(simulator *self);

baker *baker_create(engine *running, logger log);
/* Cancel first, while the edit thread still runs. */
void baker_destroy(baker *self);
