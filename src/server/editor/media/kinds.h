/* The kinds of file that a show can use, told by their names. Nothing else is listed or can be uploaded. */
#pragma once

#include <stdbool.h>

typedef struct file_kind {
    const char *name;
    const char *folder;     /* that uploads go to, beside the show */
    const char *extensions; /* each with its dot, and followed by a space */
    bool flat;              /* Scrim looks in that folder, and not in those within it */
} file_kind;

/* Null for any other file. */
const file_kind *file_kind_of(const char *path);
