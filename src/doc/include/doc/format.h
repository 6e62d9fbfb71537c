/* The files that Scrim stores, and their versions. */
#pragma once

#include "doc/json.h"

#define FORMAT_LARGEST_FILE_BYTES ((size_t)512 << 20)

/* Returns one entity's or template's components as the next version has them, as a new reference. */
typedef json_t *format_migration(const char *id, json_t *components);

typedef struct file_format {
    int version;
    format_migration *const *migrations; /* [n - 1] leads from version n to n + 1 */
} file_format;

extern const file_format format_today;

/* Checks that `root` is {"scrim": N, SECTION: {...}}, adding an empty section if it is missing. Gives N, or 0. */
int format_version_of(const file_format *known, json_t *root, const char *section, const char *name,
                      scrim_status *status);
/* Brings the members of a section from `version` up to date. */
void format_migrate(const file_format *known, json_t *section, int version);

/* Parses text and does both of those. */
json_t *format_parse(const file_format *known, const char *text, size_t size, const char *section, const char *name,
                     scrim_status *status);
json_t *format_read(const file_format *known, const char *path, const char *section, scrim_status *status);

/* The text of a show file, one component a line. `others` has any further members of the root, and may be null. */
char *format_write(const file_format *known, const json_t *entities, const json_t *others);
