/* The shaders beside a show. Each NAME.fs is a component, isf.NAME, whose index (ecs/world.h) is its program.
 *
 * Every header is read, here. Only a shader that is used is compiled, by a worker, and from then on nothing of a new
 * version is taken until all of it is known to work. */
#pragma once

#include "doc/document.h"
#include "files/file_library.h"

typedef struct shader_folder shader_folder;

/* Registers the components, so it comes before the document is loaded. All the other functions accept null. */
shader_folder *shader_folder_create(document *doc, file_library *files, bool live);
void shader_folder_destroy(shader_folder *self);

/* Looks for new and changed files, unless it has just done so. */
void shader_folder_follow(shader_folder *self, problems *found);
/* Reports all that are broken. Call it after the document is loaded, as it matters whether they are used. */
void shader_folder_review(shader_folder *self, problems *found);
/* Has those compiled that have come into use. */
void shader_folder_update(shader_folder *self);
