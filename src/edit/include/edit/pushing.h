/* Giving models and images what a host has pushed. These run on the project's thread. */
#pragma once

#include "edit/project.h"
#include "show/pushed.h"

/* Lays a sealed mesh over a model's own, as a transient value of `author`. */
bool pushing_stream_mesh(project *edited, const char *id, const mesh *shape, const char *author, scrim_status *status);
/* Ends an author's streamed meshes. */
void pushing_drop(project *edited, const char *author);

/* Each makes one edit, with the author and group of `how`, that names a file which is already on the disk. What the
 * file holds is given too, and stands in for it, so that nothing flickers while a worker reads it. */
bool pushing_keep_mesh(project *edited, const char *id, const mesh *shape, const char *file, patch how,
                       scrim_status *status);
bool pushing_keep_pixels(project *edited, const char *id, const picture *pixels, const char *file, patch how,
                         scrim_status *status);
