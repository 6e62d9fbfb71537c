/* The edits that a designer makes, by name, for every client. Each becomes one patch. docs/editing.md has their
 * arguments and replies. */
#pragma once

#include "doc/document.h"
#include "show/stage_moment.h"

bool operation_exists(const char *name);
/* Whether it depends on where things are on the running show's stage, which `moment` says. */
bool operation_sees_stage(const char *name);

/* `how` gives the patch's author, group and transience; its steps are ignored. Returns the reply, an object, or null
 * if nothing changed because of an error. `warnings` may be null. */
json_t *operation_apply_to(document *doc, const stage_moment *moment, const char *name, json_t *arguments,
                           const patch *how, problems *warnings, scrim_status *status);
