/* Edits that work on any entity, through the field tables. Each appends steps for doc_apply(), and changes nothing. */
#pragma once

#include "doc/document.h"

/* A JSON Merge Patch (RFC 7386) of the `entities` object. Null removes an entity or a component, or unsets a field.
 * With `transient_author`, it is for a transient patch of that author. */
bool doc_merge_steps(const document *self, json_t *merge, const char *transient_author, json_t *steps,
                     scrim_status *status);

/* Changes an id, and every reference to it and address of it. */
bool doc_rename_steps(const document *self, const char *id, const char *new_id, json_t *steps, scrim_status *status);

/* A clipboard of the entities in the list `ids` and all that they own. It is a show file, which also holds their
 * templates and the folder that their paths start from. */
json_t *doc_copy(const document *self, const json_t *ids, scrim_status *status);

/* Creates a clipboard's entities, under new ids where theirs are taken. References among them follow, and others stay
 * shared. Returns an object of each id on the clipboard and its new one. */
json_t *doc_paste_steps(const document *self, json_t *clipboard, json_t *steps, scrim_status *status);

/* `wanted` if it is free, and otherwise the like with a number, avoiding the keys of `taken` too. To free(). */
char *doc_free_id(const document *self, const char *wanted, const json_t *taken);
