/* Giving things on the stage another parent, where they stand. */
#pragma once

#include "doc/document.h"

/* The changes as a merge patch, or null. `ids` is a list of texts, and `parent` is null for none. `animated`
 * is a list that receives the ids whose keys or moves now count from another frame. */
json_t *reparenting_changes(const document *doc, const json_t *ids, const char *parent, json_t *animated,
                            scrim_status *status);
