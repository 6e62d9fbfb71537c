/* Meshes that hosts hand over, kept beside the show as GLB files that are named by their content. */
#pragma once

#include "geometry/mesh.h"

/* Writes a sealed mesh durably, unless it is there already. Returns its path from `show_folder`, to free(). */
char *mesh_file_keep(const char *show_folder, const mesh *sealed, bool with_normals, scrim_status *status);

/* Reads such a file, and no other kind, with its vertices in the order that they were given. It is not sealed. */
mesh *mesh_file_read(const char *path, bool *has_normals, scrim_status *status);
