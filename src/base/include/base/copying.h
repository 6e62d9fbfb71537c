/* Filling a new folder so that it is there whole, or not at all. Messages name the file. */
#pragma once

#include <stdint.h>

#include "base/status.h"

/* Makes a hidden folder beside `folder`, which must be empty or not exist, and gives its path, to free(); or null. */
char *folder_draft_begin(const char *folder, scrim_status *status);
bool folder_draft_commit(const char *draft, const char *folder, scrim_status *status);
/* Removes it with all that is in it. */
void folder_draft_discard(const char *draft);

/* Copies a regular file, through links, to a new one, and makes the folders on the way to that. It returns when the
 * copy is on the disk. `heard` is told of each piece, and ends it by returning false. */
bool file_copy(const char *from, const char *to, bool (*heard)(void *context, int64_t bytes, scrim_status *status),
               void *context, scrim_status *status);
