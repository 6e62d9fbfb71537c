/* Files that are named by what they hold, in the folder `linked` beside a show. Any thread may write one. */
#pragma once

#include "base/text.h"
#include "geometry/mesh.h"

/* Each returns once the file is on the disk, with its path from `show_folder`, to be released with free(); or null. */
char *kept_file_of(const char *show_folder, const text_buffer *content, const char *extension, scrim_status *status);
char *kept_file_of_mesh(const char *show_folder, const mesh *sealed, scrim_status *status); /* a GLB */

/* False only if the path ends in such a name, and that is not the name of this content. */
bool kept_file_is_intact(const char *path, const text_buffer *content);

/* Reads such a mesh back, and no other model, with its vertices in their order. It is not sealed. */
mesh *kept_file_read_mesh(const char *path, scrim_status *status);
