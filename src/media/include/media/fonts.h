/* The system's fonts. */
#pragma once

#include "base/status.h"

/* Whether each of a list of families, with commas between, is installed or is a generic name such as "serif". If not,
 * the message names the first that is missing. It may read the disk. */
bool fonts_installed(const char *families, scrim_status *status);
/* Visits each installed family by its first name, in no order. It may read the disk. */
void fonts_visit_families(void (*visit)(void *context, const char *family), void *context);
