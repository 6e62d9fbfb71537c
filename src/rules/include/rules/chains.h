/* Keeping chains of effects whole while a show is edited. */
#pragma once

#include "doc/document.h"

/* Has each edit that deletes an effect close the gap in its chain. */
void chains_install(document *doc);

/* Warns of the mistakes in the chains and effects that have changed. */
typedef struct chain_reviewer chain_reviewer;

chain_reviewer *chain_reviewer_create(scrim_world *world);
void chain_reviewer_destroy(chain_reviewer *self);
void chain_reviewer_update(chain_reviewer *self, problems *found);

/* For a paste, whose `new_ids` lead from the clipboard's: appends the steps that put each effect that came without its
 * layer into a chain. That is at the end of `onto`'s, or if that is null, just after the effect that it is a copy of.
 */
bool chains_adopt_steps(const document *doc, json_t *clipboard, json_t *new_ids, const char *onto, json_t *steps,
                        scrim_status *status);
