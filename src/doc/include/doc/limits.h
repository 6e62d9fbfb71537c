/* How large JSON and documents may be. docs/limits.md states these figures. */
#pragma once

#include "doc/json.h"
#include "doc/problems.h"
#include "ecs/world.h"

typedef struct document document;

enum {
    DOC_DEEPEST_TEXT = 1024,
    DOC_MOST_VALUES = 20000000, /* in one text */
    DOC_MOST_ITEMS = 1 << 20,   /* in one list or object, and so entities in a document */
    /* Well short of the text's, so that whatever is accepted can be read again inside a journal, a file or a message.
     */
    DOC_DEEPEST_ENTITY = 500,
    DOC_MOST_IDS = 1250000,  /* with those that are only referred to, and unique texts */
    DOC_MOST_PARENTS = 1000, /* in a line of references that may make no cycle */
};

/* Whether JSON text is within the limits, found in one pass that builds nothing. Text that is not JSON is left for the
 * parser to refuse. `cost_bytes`, unless null, gets about what parsing it would take. The message begins
 * "NAME:LINE:COLUMN:". */
bool doc_json_gauge(const char *text, size_t size, const char *name, uint64_t *cost_bytes, scrim_status *status);
/* Like doc_json_parse(), with no limits but the parser's: for what Scrim wrote itself, or has taken once already. */
json_t *doc_json_parse_again(const char *text, size_t size);

/* A limit on a total over the whole world, which is checked after one of some components has been read or removed. */
typedef struct doc_total {
    scrim_component components[4];
    /* Returns the total, and gives an error if it cannot stand. `before` is what it last returned. */
    uint64_t (*check)(const scrim_world *world, uint64_t before, problems *found);
} doc_total;

void doc_limit_total(document *self, doc_total limit);
