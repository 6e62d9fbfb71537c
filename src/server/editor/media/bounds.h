/* What counts as inside the show's folder. Paths are as a show writes them. */
#pragma once

#include <stdbool.h>

/* Whether a path is relative, and has no part that is empty, hidden or "..". */
bool bounds_is_plain(const char *path);
/* Whether it is plain, and no link leads it, or a file of the sequence that it names, out of `folder`. */
bool bounds_hold(const char *folder, const char *path);
