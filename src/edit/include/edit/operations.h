/* The named edits of rules/operations.h, on a project. They also warn of the chains that they leave with mistakes. */
#pragma once

#include "edit/project.h"
#include "rules/operations.h"

/* With the stage at rest. */
json_t *operation_apply(project *self, const char *name, json_t *arguments, const patch *how, problems *warnings,
                        scrim_status *status);
json_t *operation_apply_at(project *self, const stage_moment *moment, const char *name, json_t *arguments,
                           const patch *how, problems *warnings, scrim_status *status);
