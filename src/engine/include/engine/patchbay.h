/* Joins show control to an engine. */
#pragma once

#include "control/control.h"
#include "engine/engine.h"

/* Before the engine starts. It fills in the descriptor's `show`. Destroy the result after the engine has stopped. */
control *patchbay_connect(engine *running, control_desc desc, scrim_status *status);
