/* Reading a shader in the Interactive Shader Format, version 1 or 2. Any thread may. */
#pragma once

#include <scrim/field.h>

#include "base/status.h"
#include "plan/shader.h"

typedef struct isf_import {
    const char *path; /* from the shader's folder */
    int line;
} isf_import;

/* A shared block (base/shared.h). */
typedef struct isf_file {
    shader *program; /* without the pixels of imported images */
    const char *description;
    /* One for each of the program's uniforms. The component is an array of as many shader_value. */
    scrim_field *fields;
    isf_import imports[SHADER_MOST_IMAGES]; /* by image; zero for one that is not imported */
} isf_file;

/* A file's name for messages, and its bytes. */
typedef struct isf_text {
    const char *name, *bytes;
    size_t size;
} isf_text;

/* `vertex` may be null. On failure the message begins "NAME:LINE:". */
isf_file *isf_file_parse(const isf_text *fragment, const isf_text *vertex, scrim_status *status);

/* Whether the two give a component the same table, and the same part in a show. */
bool isf_file_same_table(const isf_file *a, const isf_file *b);
