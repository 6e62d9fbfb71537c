/* A document: entities by id, as users have set them, and the world that they and their templates amount to.
 *
 * What was set is kept as JSON, which is what is saved, journalled and undone. Each entity that a patch touches is then
 * read into the world through the field tables. One thread uses a document. */
#pragma once

#include "doc/format.h"
#include "doc/patch.h"
#include "doc/problems.h"
#include "ecs/world.h"

/* The entity that holds what is show-wide. It always exists. */
#define DOC_ROOT_ID "show"
/* Handles from here up are free for other modules' built-in components. */
#define DOC_COMPONENT_LIMIT 4

typedef struct document document;

typedef struct doc_desc {
    const char *folder;         /* that paths start from; null is the working folder */
    const char *root_component; /* which the root entity always has; may be null */
    const file_format *format;  /* null is today's */
} doc_desc;

/* Register components with its world, then load. */
document *doc_create(const doc_desc *desc);
void doc_destroy(document *self);

scrim_world *doc_world(const document *self);
const char *doc_folder(const document *self);
const file_format *doc_format(const document *self);

/* Fills a new document from a parsed file. After an error in `found`, it is only good for finding further problems. */
void doc_load(document *self, json_t *root, problems *found);
/* Takes the members of a file's root that mean nothing here, to write them back on saving. Loading does this too. */
void doc_keep_others(document *self, json_t *root, problems *found);
/* Reads every entity again if a component's table has been added or replaced. What no longer fits has its default. */
void doc_follow_tables(document *self, problems *found);

/* Gives the warnings that loading the document as it now is would, and changes nothing. It costs the whole show. */
void doc_review(const document *self, problems *found);

/* Applies a patch whole, or not at all. `warnings` may be null. A lasting patch also ends its author's transient values
 * on the entities that it names. */
bool doc_apply(document *self, const patch *edit, problems *warnings, scrim_status *status);
/* A step that others' edits have made impossible is refused and forgotten. */
bool doc_undo(document *self, const char *author, scrim_status *status);
bool doc_redo(document *self, const char *author, scrim_status *status);
void doc_drop_transient(document *self, const char *author);

/* Hears of each lasting change before it takes effect, and can refuse it. */
typedef struct doc_recorder {
    bool (*record)(void *context, const json_t *steps, scrim_status *status);
    void *context;
} doc_recorder;

void doc_set_recorder(document *self, doc_recorder recorder);

/* A patch that has deleted some entities. The document is as the patch leaves it, and the rule only adds steps. */
typedef struct doc_deletion {
    const document *doc;
    json_t *ids; /* the keys of this object, each with the values that the entity last had */
    json_t *steps;
    problems *found;
    json_t *report; /* the patch's */
} doc_deletion;

/* What else must change when entities with a component are deleted. Its steps are checked, journalled and undone as
 * part of the patch. A patch that is `exact` is left alone. */
typedef struct doc_deletion_rule {
    scrim_component component;
    void (*add_steps)(const doc_deletion *deletion);
} doc_deletion_rule;

/* Rules are followed in the order of their adding, and each sees the steps of those before it. */
void doc_add_deletion_rule(document *self, doc_deletion_rule rule);

/* A new object whose keys include each lasting entity that refers to a key of `ids`. It has those with transient values
 * too, as these may hide a reference. It costs what it finds. */
json_t *doc_referrers(const document *self, json_t *ids);

/* Reads the template files again if any has changed on disk. If they no longer work, the last good ones stay, and
 * `found` has the errors. Returns whether it tried. */
bool doc_follow_templates(document *self, problems *found);

/* Each template by name, with the values of those that it comes `from` beneath its own; or null. It is borrowed. */
const json_t *doc_templates(const document *self);

/* What users have set, by id. The object changes with the document; its members never do. */
json_t *doc_entities(const document *self);
/* One entity's lasting values, with its template's beneath them but no defaults, as a new reference; or null. */
json_t *doc_entity_values(const document *self, const char *id);
/* Every entity as the world has it, defaults and all, as a new reference. */
json_t *doc_effective_entities(const document *self);
/* Likewise for one, or null. */
json_t *doc_effective_entity(const document *self, const char *id);
/* The text of a show file that holds `entities`. */
char *doc_text(const document *self, const json_t *entities);
