/* A window for each output, the keys that work in one, and gamepads. The process's main thread uses it. */
#pragma once

#include "engine/engine.h"

typedef struct windows windows;

/* Before the engine starts. Fails if there is no display. */
windows *windows_create(engine *running, const char *title, scrim_status *status);
/* After the engine has stopped. */
void windows_destroy(windows *self);

/* Waits a moment for a frame, shows it, and handles keys. False once the last window has been closed. */
bool windows_update(windows *self, const logger *log);
