/* Carrying out a patch's steps on plain JSON. */
#pragma once

#include "doc/patch.h"
#include "values/rewrite.h"

typedef enum step_kind { STEP_CREATE, STEP_DESTROY, STEP_RENAME, STEP_SET, STEP_UNSET, STEP_TIDY } step_kind;

/* A view into a step's JSON. */
typedef struct step {
    step_kind kind;
    const char *id, *new_id, *component, *field;
    json_t *value;
} step;

bool step_parse(const json_t *json, step *result, scrim_status *status);

typedef struct step_runner {
    json_t *entities;
    const rewriter *cleaner; /* of the values that come in; may be null */
    bool lenient;            /* a step on an entity that is gone does nothing, instead of failing */
    json_t *done;            /* receives the steps that changed something; may be null */
    json_t *inverse;         /* receives what undoes them, to be carried out last first; may be null */
} step_runner;

/* A step that fails has changed nothing. */
bool step_run(const step_runner *runner, const json_t *json, scrim_status *status);

/* A new list in the opposite order. */
json_t *steps_reversed(const json_t *steps);

/* Whether a value that lies that many levels inside an entity leaves it within DOC_DEEPEST_ENTITY. */
bool step_value_is_shallow(const char *id, const json_t *value, int levels_above, scrim_status *status);
