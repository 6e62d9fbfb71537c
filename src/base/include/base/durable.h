/* Files that guard against crashes: one that is only appended to, and a lock that ends with its process. */
#pragma once

#include <stddef.h>

#include "base/status.h"

typedef struct append_file append_file;

/* The file must exist. */
append_file *append_file_open(const char *path, scrim_status *status);
/* Returns once the bytes are on the disk. After a failure none of them is in the file. */
bool append_file_add(append_file *file, const void *bytes, size_t size, scrim_status *status);
/* False for null, and once something else has removed it, replaced it or cut it short. */
bool append_file_is_in_place(const append_file *file);
void append_file_close(append_file *file); /* accepts null */

typedef struct file_lock file_lock;

/* Locks `path` against other holders, through the file `path`.lock, or where its folder cannot be written, through
 * itself. Returns null if it is held, with `holder` set to that process's id, or 0 if it is not known. */
file_lock *file_lock_take(const char *path, long *holder);
void file_lock_release(file_lock *lock); /* accepts null */
