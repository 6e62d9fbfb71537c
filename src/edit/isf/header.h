/* A shader's JSON header, while it is being read. */
#pragma once

#include "isf/isf_file.h"
#include "isf/loose_json.h"

typedef struct header {
    isf_file *file;
    const char *name, *text; /* of the whole file */
    const char *near;        /* where in it the reading has come to, as far as is known */
    scrim_status *status;
} header;

/* Fills in the uniforms, fields, images and steps. */
bool header_read(header *self, const json_t *root);

/* Sets the status, with the file and the line that `near` is on. Returns false. */
PRINTF_LIKE(2) bool header_fail(const header *self, const char *format, ...);

/* Adds a uniform and its field for an entry of INPUTS. */
void header_add_value(header *self, const json_t *input, const char *name, shader_type type);
