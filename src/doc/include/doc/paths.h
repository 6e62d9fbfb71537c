/* The files that a document names: its fields of type path, also within lists, records, keys and templates' values. */
#pragma once

#include "doc/document.h"

/* A new object of each path, as it is written, with a list of the lasting entities that name it. */
json_t *doc_paths(const document *self);
/* Likewise for the templates, used or not, with their names. */
json_t *doc_template_paths(const document *self);
/* The list of their files, as they are written; or null. */
const json_t *doc_template_files(const document *self);

/* Appends the steps that turn each path which is a key of `new_paths` into its value. One that comes from a template
 * becomes the entity's own. It fails if nothing names one of them. */
bool doc_relink_steps(const document *self, json_t *new_paths, json_t *steps, scrim_status *status);
/* The text of the show file, or of one of its template files, with those paths changed. It changes nothing, so a path
 * from a template stays the template's. To free(). */
char *doc_relinked_text(const document *self, json_t *new_paths);
char *doc_relinked_templates(const document *self, const char *file, json_t *new_paths, scrim_status *status);
