/* JSON as it is found in shaders' headers. */
#pragma once

#include <jansson.h>

#include "base/status.h"

/* Also takes comments, commas too many or too few, single or no quotes, line breaks in text, `.5` and `1.`, `True`,
 * Latin-1 and repeated keys. On failure, `line` counts from 1. */
json_t *loose_json_parse(const char *text, size_t size, int *line, scrim_status *status);

/* A member, in any letter case. One that is null counts as missing. */
json_t *loose_json_get(const json_t *object, const char *key);
/* Reads a number, a boolean, or text that holds one, and otherwise leaves `number` alone. */
bool loose_json_number(const json_t *value, double *number);
