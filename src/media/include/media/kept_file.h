/* Files that are named by what they hold, in the folder `linked` beside a show. Any thread may write one. */
#pragma once

#include "geometry/mesh.h"
#include "plan/picture.h"

/* Each returns once the file is on the disk, with its path from `show_folder`, to be released with free(); or null. */
char *kept_file_of_picture(const char *show_folder, const picture *pixels, scrim_status *status); /* a PNG */
char *kept_file_of_mesh(const char *show_folder, const mesh *sealed, scrim_status *status);       /* a GLB */
