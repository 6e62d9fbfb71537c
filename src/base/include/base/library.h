/* Loading native code. */
#pragma once

#include "base/status.h"

typedef void library_function(void);

/* Loads the shared library at `path` and finds a function in it. A bare name is a file in the working folder. The
 * library sees Scrim's public functions, however Scrim itself was loaded, and stays until the process ends. Messages do
 * not name the file. */
library_function *library_load(const char *path, const char *function_name, scrim_status *status);
