/* The steps of reading a model. */
#pragma once

#include <assimp/cfileio.h>
#include <assimp/scene.h>

#include "media/model_file.h"

/* What Assimp may open. */
typedef struct model_access {
    struct aiFileIO io;
    const char *path;
    scrim_status refusal; /* of the first file that was needed and could not be read */
} model_access;

/* It must not move afterwards. */
void model_access_init(model_access *self, const char *path);

bool model_has_extension(const char *path, const char *extension);

/* Each gives a mesh that is not sealed yet, or null. */
mesh *model_flatten(const struct aiScene *scene, const model_choices *choices, scrim_status *status);
mesh *model_import(const char *path, const model_choices *choices, scrim_status *status);
/* model_import(), in a process of its own if the program allows it. */
mesh *model_import_apart(const char *path, const model_choices *choices, scrim_status *status);
