/* Numbers that an edit has worked out, as JSON. */
#pragma once

#include "doc/json.h"

/* Rounded to so many decimal places, which keeps the file easy to read. Several make a list. */
json_t *numbers_json(const double *numbers, int count, int places);
json_t *floats_json(const float *numbers, int count, int places);

/* Reads a number, or a list of `count`, if `object` has the member. */
bool numbers_read(const json_t *object, const char *name, double *numbers, int count, scrim_status *status);

/* Sets a field in one entity's merge patch. It takes over the reference to `value`. */
void changes_set(json_t *changes, const char *component, const char *field, json_t *value);
