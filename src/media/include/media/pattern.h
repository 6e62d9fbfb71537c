/* Names of numbered files, such as f%04d.png. Only the file's own name is searched, never its folder's. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* It points into the path that it was found in. */
typedef struct name_pattern {
    const char *path, *mark, *suffix; /* `mark` is the percent sign, and `suffix` follows the d */
    int digits;                       /* numbers are padded with zeros to this many */
} name_pattern;

bool pattern_find(const char *path, name_pattern *pattern);
/* The path of one file, released with free(). */
char *pattern_path(const name_pattern *pattern, int64_t number);
/* Whether a name, without its folder, is the one that pattern_path() gives for some number. */
bool pattern_matches(const name_pattern *pattern, const char *name, int64_t *number);
/* Calls `visit` with the path of each such file that exists, in no order. */
void pattern_visit_files(const name_pattern *pattern, void (*visit)(void *context, const char *path), void *context);
