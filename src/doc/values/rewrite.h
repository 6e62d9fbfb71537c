/* Rewriting JSON by what the field tables say its parts are. Nothing is changed in place: each function returns a new
 * reference, which is to the same value if nothing in it changed. What no table knows is left as it is. */
#pragma once

#include "doc/value.h"

typedef struct rewriter {
    const scrim_world *world;
    /* Given each value that is not a list or a record. Returns what replaces it, or null to keep it. */
    json_t *(*leaf)(const struct rewriter *self, const scrim_field *field, json_t *value);
    void *context;
} rewriter;

json_t *rewrite_entity(const rewriter *self, json_t *components);
json_t *rewrite_component(const rewriter *self, const char *component, json_t *value);
json_t *rewrite_field(const rewriter *self, const char *component, const char *field, json_t *value);

/* Turns each way of typing a value into the one that is saved: 30.0 into 30, "Loop" into "loop", "\" into "/". */
rewriter rewriter_to_clean(const scrim_world *world);
