/* The formulas that give a buffer's size, such as "floor($WIDTH / 4)". */
#pragma once

#include "base/status.h"
#include "plan/shader.h"

/* It may name $WIDTH, $HEIGHT and those of `names` whose uniform is one number. The terms belong to `owner`. */
bool formula_parse(shader *owner, const char *const *names, const char *text, formula *result, scrim_status *status);
