/* How one kind of file is read. It must outlive everything, as a worker that is stuck in a read may. */
#pragma once

#include "base/file.h"

typedef struct file_reader {
    /* Runs on any thread, several at once. Returns a shared block, or null with the cause, which should not repeat the
     * path. */
    const void *(*read)(const char *path, const char *options, scrim_status *status);
    /* Null for file_stamp_of(). Otherwise something that changes when the file does, or others that it leads to. */
    file_stamp (*stamp)(const char *path);
    /* Null, or gives null or a sentence to warn of in a block that has been read. */
    const char *(*flaw)(const void *block);
    /* In place of `read`, for what is worked out from another shared block and not from a file. */
    const void *(*derive)(const void *origin, const char *options, scrim_status *status);
    /* It runs a library that must not be at work when the process exits, so closing gives it much longer to end. */
    bool must_end;
} file_reader;
