/* Earlier versions of a show file, in the folder NAME.backups beside it. */
#pragma once

#include "base/status.h"

/* Copies the show file as it is on disk, unless that is `about_to_write` anyway, and drops the oldest copies. */
bool backups_keep_show(const char *show_path, const char *about_to_write, scrim_status *status);
/* Copies another file there for good. Returns the copy's path, to free(), or null. */
char *backups_keep_file(const char *show_path, const char *path, scrim_status *status);
