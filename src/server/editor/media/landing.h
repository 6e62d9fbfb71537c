/* A file on its way into the show's folder. Until it is committed it is a hidden draft, and no folder is made for it.
 * It never replaces a file. */
#pragma once

#include "base/status.h"
#include "base/text.h"

typedef struct landing {
    const char *show_folder;
    char *path;  /* that it is meant to have, from there */
    char *draft; /* null until it has begun */
    int descriptor;
    int64_t written, synced;
    bool exact;  /* set it to have the commit fail where the file would get a number */
    bool taken;  /* it has failed for that */
    bool reused; /* a file with this name and content was there already */
} landing;

/* Chooses the path for a file that the sender calls `name`, which may have folders in it, and checks that there is
 * room. It writes nothing. Whatever any of these returns, end with landing_finish(). */
bool landing_plan(landing *self, const char *show_folder, const char *name, int64_t bytes, scrim_status *status);
bool landing_begin(landing *self, scrim_status *status);
bool landing_write(landing *self, const void *bytes, size_t size, scrim_status *status);
/* Afterwards `path` is the file's. It has a number if another file had the name. */
bool landing_commit(landing *self, scrim_status *status);
void landing_finish(landing *self);
