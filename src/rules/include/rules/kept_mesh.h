/* Giving a model a mesh that is kept beside the show. */
#pragma once

#include "doc/document.h"

/* Appends the steps that make `file` the whole of the entity's model, as it lies. */
void kept_mesh_steps(const document *doc, const char *id, const char *file, json_t *steps);
