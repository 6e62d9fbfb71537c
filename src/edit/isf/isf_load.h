/* From a shader's files on disk to one that is known to work. */
#pragma once

#include "files/file_reader.h"
#include "isf/isf_file.h"

/* Whether an entry of the shaders' folder is one. */
bool isf_is_shader_name(const char *name);

/* Reads NAME.fs, and NAME.vs if there is one. It compiles nothing. */
isf_file *isf_read(const char *path, scrim_status *status);

/* Visits the path, and those of its vertex shader and of the images that it imports. */
void isf_visit_files(const char *path, void (*visit)(void *context, const char *path), void *context);

/* A shared block. One of the two is null. */
typedef struct isf_attempt {
    const isf_file *file; /* with its imported images, and known to compile */
    const char *failure;  /* begins with the file and the line */
} isf_attempt;

/* Always gives an isf_attempt. It follows the vertex shader and the imported images too. With any options,
 * the shader is rehearsed for a live show. */
extern const file_reader isf_reader;
