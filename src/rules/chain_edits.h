/* Keeping chains of effects whole while a show is edited. */
#pragma once

#include "doc/document.h"

/* The deletion rule of effects. */
void chains_close_gaps(const doc_deletion *work);

/* For a paste, whose `new_ids` lead from the clipboard's: appends the steps that put each effect that came without its
 * layer into a chain. That is at the end of `onto`'s, or if that is null, just after the effect that it is a copy of.
 */
bool chains_adopt_steps(const document *doc, json_t *clipboard, json_t *new_ids, const char *onto, json_t *steps,
                        scrim_status *status);
