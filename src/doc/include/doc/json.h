/* JSON text, as people save it and as Scrim writes it. */
#pragma once

#include <jansson.h>

#include "base/text.h"

/* Reads any JSON value: UTF-8 with or without a byte order mark, or UTF-16 with one. A duplicate key is refused. The
 * message begins "NAME:LINE:COLUMN:". */
json_t *doc_json_parse(const char *text, size_t size, const char *name, scrim_status *status);

/* Appends a value with members in byte order and numbers at their shortest, so equal values give equal bytes. The
 * members of objects in the outer `open_levels` levels have a line each. */
void doc_json_write(text_buffer *out, const json_t *value, int open_levels, int indent_levels);
/* The same, as text to free(). */
char *doc_json_text(const json_t *value, int open_levels);

/* An object's keys in byte order, ending with null. Free the array; the keys are the object's. */
const char **doc_json_keys(const json_t *object);

/* A new value: `patch` applied to `target`, which may be null, as RFC 7386 says. Neither is changed. */
json_t *doc_json_merge(const json_t *target, json_t *patch);

/* Text for people. If it is not UTF-8, as a file's name need not be, its bytes beyond ASCII become "?". */
json_t *doc_json_message(const char *text);

/* Whether lists and objects are nested more than that deep. */
bool doc_json_is_deeper(const json_t *value, int levels);

/* An integer if the number is whole, and otherwise a real. */
json_t *doc_json_number(double number);
