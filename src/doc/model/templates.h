/* A show's templates. They are read only when an entity is put into the world, so this header is private to the
 * document: nothing that runs each frame can include it. */
#pragma once

#include "base/file.h"
#include "doc/document.h"

/* Immutable once loaded, apart from the stamps. Its zero value has no templates. */
typedef struct template_set {
    json_t *files;   /* the list that it was loaded from */
    json_t *by_name; /* each with the values of those that it comes `from` already beneath its own */
    file_stamp *stamps;
} template_set;

/* The components `from` and `templates`. */
void templates_install(scrim_world *world);

/* The list of files that a document names now, or null. */
json_t *templates_files(const document *self);
template_set templates_load(const document *self, problems *found);
/* Whether a file has changed since it was loaded, or since this last said so. */
bool templates_changed_on_disk(template_set *set, const char *folder);
void templates_finish(template_set *set);

/* The template that an entity's values name, or null. An unknown one is a warning, unless `found` is null. */
json_t *templates_find(const template_set *set, const char *id, const json_t *values, problems *found);
/* Likewise for a name that stands at `address`. */
json_t *templates_find_named(const template_set *set, const char *address, const char *name, problems *found);
const char *templates_name_in(const json_t *values);
