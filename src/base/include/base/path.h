/* File names. Every result is released with free(). */
#pragma once

/* `path` as seen from `folder`, or `path` itself if it is absolute. */
char *path_join(const char *folder, const char *path);
/* The folder that holds `path`: "." if it names none. */
char *path_folder(const char *path);
/* From the root, with links followed as far as the path exists. */
char *path_absolute(const char *path);
/* The way from `folder` to `path`. */
char *path_relative(const char *folder, const char *path);

/* These two point into `path`. The extension includes its dot, and is "" if there is none. */
const char *path_name(const char *path);
const char *path_extension(const char *path);
