/* A document of made-up components that between them have every kind of field. JSON is written with ' for ". */
#pragma once

#include "kit.h"

#include "doc/edits.h"
#include "ecs/names.h"

typedef struct point {
    float at[2];
    const char *name;
} point;

typedef struct setting {
    const char *key;
    int32_t level;
} setting;

typedef struct thing {
    bool on;
    int32_t mode;
    int64_t count, limit;
    float level, size[3], color[4];
    scrim_rate rate;
    const char *note, *file, *watch, *code, *extra;
    point home;
    scrim_list points, settings;
} thing;

typedef struct node {
    scrim_entity buddy, parent;
    scrim_list parts;
} node;

extern const scrim_component_desc thing_desc;

/* Has `thing`, `node`, `curves`, and the tags `square` and `round`, which exclude each other and need `thing`. */
document *sample_create(const doc_desc *desc);
/* Loads the inside of an `entities` object, and fails the test on an error. */
document *sample_load(const char *entities);
/* All that loading them says, one a line, each after "error: " or "warning: ". To free(). */
char *sample_problems(const char *entities);
char *problems_text(problems *found); /* which it finishes */

json_t *sample_json(const char *text);
/* Applies the inside of a merge patch as `how` says. */
bool sample_try(document *doc, const char *merge, patch how, scrim_status *status);
void sample_edit(document *doc, const char *merge);
/* Applies steps, and takes over the reference to them. */
void sample_apply(document *doc, json_t *steps);

const thing *thing_of(const document *doc, const char *id);
const node *node_of(const document *doc, const char *id);
/* The file, and then every effective value. To free(). */
char *sample_state(const document *doc);
void assert_set(const document *doc, const char *entities);
