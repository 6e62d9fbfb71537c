/* Reading and safely replacing files. Messages name the file. */
#pragma once

#include "base/status.h"
#include "base/text.h"

/* Appends a whole regular file to `content`. One larger than `limit_bytes` is refused. */
bool file_read(const char *path, size_t limit_bytes, text_buffer *content, scrim_status *status);

/* Replaces a file so that a crash or a full disk leaves either the old one or the new one, whole. The next call for
 * that path clears away what a crash left, so two must not run at once. */
bool file_replace(const char *path, const void *bytes, size_t size, scrim_status *status);
/* Likewise, but fails if the file exists. */
bool file_create(const char *path, const void *bytes, size_t size, scrim_status *status);
/* Like file_replace(), but several may run at once, so what a crash left stays. */
bool file_replace_racing(const char *path, const void *bytes, size_t size, scrim_status *status);

/* The same safety for a file that something else writes: write to `temporary`, then commit or discard. A link at `path`
 * is followed, and the permissions of the file that is replaced are kept. */
typedef struct file_draft {
    char *path, *temporary;
} file_draft;

bool file_draft_begin(file_draft *draft, const char *path, scrim_status *status);
/* Either ends the draft and zeroes it. Discarding a zeroed draft does nothing. */
bool file_draft_commit(file_draft *draft, scrim_status *status);
void file_draft_discard(file_draft *draft);

/* Writes all of `bytes` to an open descriptor, or returns false with errno set. */
bool file_write_all(int descriptor, const void *bytes, size_t size);
/* Makes the creation, renaming or removal of `path` survive a power cut. */
void file_sync_folder_of(const char *path);
void file_remove(const char *path);

/* Enough to tell that a file has been changed or replaced. All zero for a file that does not exist. */
typedef struct file_stamp {
    int64_t modified_ns, size;
    uint64_t inode;
    bool exists, regular;
} file_stamp;

file_stamp file_stamp_of(const char *path);
bool file_stamp_equal(file_stamp a, file_stamp b);

/* Calls `visit` with the name of each entry of a folder, in no order. */
bool folder_list(const char *folder, void (*visit)(void *context, const char *name), void *context,
                 scrim_status *status);
/* Succeeds if it exists already. */
bool folder_create(const char *folder, scrim_status *status);
