/* Components whose tables are in the document itself, in the root entity's `declared`. A table is written as the schema
 * gives one: {"help": TEXT, "fields": {NAME: {"type": "number", "default": 1, ...}}}. It is data, and runs nothing. */
#pragma once

#include "doc/document.h"

/* Registers `declared`, after the built-in components. */
void doc_allow_declarations(document *self);

/* Adds or replaces a table, as an edit that cannot be undone. Refuses a name that has a table from elsewhere, and a
 * table that the values which entities have do not fit. */
bool doc_declare(document *self, const char *name, json_t *table, problems *warnings, scrim_status *status);
