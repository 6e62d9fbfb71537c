/* The fonts that a show can use: the system's, and the files in the folder `fonts` beside it. All of these may read the
 * disk. One thread uses a set. */
#pragma once

#include "base/status.h"

#define FONTS_FOLDER "fonts"

typedef struct font_set font_set;

/* With a null folder, it has only the system's. */
font_set *font_set_create(const char *show_folder);
void font_set_destroy(font_set *self);
/* Takes in files that have come, changed or gone, and returns whether there were any. */
bool font_set_follow(font_set *self);

/* Whether each of a list of families, with commas between, is in the set or is a generic name such as "serif". If not,
 * the message names the first that is missing. */
bool font_set_has(const font_set *self, const char *families, scrim_status *status);
/* Visits each family by its first name, in no order. */
void font_set_visit(const font_set *self, void (*visit)(void *context, const char *family), void *context);
/* Visits the file of each style of those families, unless the show's own folder has that family or it is generic. */
void font_set_visit_system_files(const font_set *self, const char *families,
                                 void (*visit)(void *context, const char *path), void *context);
/* Its Fontconfig configuration, which lasts until it follows a change. Null is the system's. */
void *font_set_config(const font_set *self);

/* The family that a font file holds, to free(); or null. */
char *font_file_family(const char *path, scrim_status *status);
