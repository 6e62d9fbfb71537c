/* A window for each output, the keys that work in one, and gamepads. The process's main thread uses it. */
#pragma once

#include "engine/desktop.h"
#include "engine/engine.h"

typedef struct windows windows;

/* Before the engine starts. */
windows *windows_create(const desktop *place, engine *running, const char *title);
/* After the engine has stopped, and before it is destroyed. */
void windows_destroy(windows *self);

/* Waits a moment for a frame, shows it, and handles keys. False once the last window has been closed. */
bool windows_update(windows *self, const logger *log);
