#pragma once

#include "base/log.h"
#include "doc/document.h"

/* Warns of each text that names a font that the show cannot use, itself or in its keys. It may read the disk. */
void fonts_review(const scrim_world *world, const char *show_folder, const logger *log);
/* Visits the files of the system's fonts that the show or its templates name, some more than once. */
void fonts_visit_files(const document *doc, void (*visit)(void *context, const char *path), void *context);
