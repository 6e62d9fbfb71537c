/* Every file that a show needs. */
#pragma once

#include "doc/document.h"

typedef struct needed_file {
    char *path;  /* from the working folder */
    char *place; /* from the show's folder: where it is, or where it must be for the show to find it */
    bool spare;  /* only a template or a shader that is not in use names it */
} needed_file;

typedef struct inventory {
    const char *folder; /* the show's */
    ARRAY(needed_file) files;
    json_t *places;  /* the index of each file, by its place */
    json_t *written; /* the place of each path that the show or a template has, as it is written there */
} inventory;

inventory inventory_take(const document *doc);
/* Adds a file under its own name in a folder of the show's, unless one has that place. */
void inventory_add_to_folder(inventory *self, const char *folder, const char *path);
/* The files of the system's fonts that the show or its templates name. */
void inventory_add_system_fonts(inventory *self, const document *doc);
void inventory_finish(inventory *self);

bool place_is_outside(const char *place);
