/* Adding components and systems to a project, before it is read. After a failure it is only good for destroying. */
#pragma once

#include "edit/project.h"

typedef bool plugin_setup(scrim_world *world, void *context, scrim_status *status);

/* Lets a function register with the project's world, and refuses whatever a show could not run. */
bool plugins_run_setup(project *target, plugin_setup *setup, void *context, scrim_status *status);

/* Does that for each plugin in turn. One that is listed twice is loaded once. */
bool plugins_load(project *target, const char *const *paths, size_t count, scrim_status *status);
