/* The inside of a document, shared by the files of this folder. */
#pragma once

#include "base/map.h"
#include "doc/limits.h"
#include "doc/observer.h"
#include "model/history.h"
#include "model/templates.h"

typedef struct record record;
typedef struct streamed streamed;

/* One mention of an id: a reference, an address, or a text that must be unique. */
typedef struct mention {
    record *from, *to;
    scrim_component component;
    const scrim_field *top, *leaf; /* the component's own field, and the part of it */
    bool owned, acyclic;
    uint64_t round; /* in which it was made */
    struct mention *next_out, *next_in, *previous_in;
} mention;

/* An id that exists or is mentioned. A unique text has one too, with no entity, under "/component/field/text". */
struct record {
    const char *id; /* shared */
    scrim_entity entity;
    json_t *values; /* what the world was last filled from; null if the entity does not exist */
    mention *out, *in;
    streamed *over;
    void *tag; /* the observer's */
    uint32_t owners;
    uint32_t depth; /* the longest line of acyclic references from it */
    bool lasting;   /* it was more than transient when it was last read */

    bool reread;      /* since the observer was last told */
    bool pending;     /* waits to be read into the world */
    bool stale;       /* must be read whole, even where its JSON is the same */
    bool noted;       /* is in the document's list of those that may no longer be needed */
    bool shrunk;      /* lost a component in this round */
    bool disowned;    /* lost an owner in this edit */
    bool ruled;       /* is deleted in this edit, and references to it wait for the deletion rule */
    uint64_t visited; /* by the search for cycles */
};

typedef struct watched_total {
    doc_total limit;
    uint64_t total;
    bool changed;
} watched_total;

struct document {
    scrim_world *world;
    char *folder;
    const file_format *format;
    json_t *root_values;
    uint64_t type_revision;

    json_t *entities; /* id -> components */
    json_t *others;   /* members of the file's root that mean nothing here */
    json_t *overlays; /* author -> id -> components: the transient values */
    template_set templates;
    json_t *declared; /* the tables that came from the document, by name; null if none may */
    json_t *followed; /* the component that they last came from */

    map records;
    ARRAY(record *) pending, noted;
    uint64_t round, visit;

    history past;
    doc_recorder recorder;
    ARRAY(doc_deletion_rule) deletion_rules;
    ARRAY(watched_total) totals;

    doc_observer observer;
    ARRAY(doc_change) changes;
    bool has_streamed;
};

/* records.c */
record *record_for(document *self, const char *id);
void record_note(document *self, record *changed);
void record_touch(document *self, record *touched, bool stale);
void record_touch_all(document *self, bool stale);
/* After a rename step: the entity keeps its handle, and so its state in a running show. */
void record_swap_ids(document *self, const char *id, const char *new_id);
record *record_mention(document *self, mention like, const char *text);
/* For zero, those of every component. */
void record_drop_mentions(document *self, record *from, scrim_component component);
char *record_unique_key(const char *component, const char *field, const char *text);
/* Ends an edit: tells the observer, and frees each record that neither exists nor is mentioned. */
void record_collect(document *self);
void record_free_all(document *self);

/* projection.c: reads each pending record into the world, and checks the rules between entities. */
void project_pending(document *self, problems *found);
void project_quietly(document *self);
/* A new reference: each field of `over` beats that of `under`. Either may be null. */
json_t *project_merge(json_t *under, json_t *over);
json_t *project_values(const document *self, const char *id, bool with_transient, problems *found);
void project_warn_of_unknown(const scrim_world *world, const char *id, const char *component, problems *found);
/* Of the keys in `value` whose component the entity lacks. */
void project_warn_of_idle_curves(const document *self, const record *subject, const ecs_type *type, const void *value,
                                 problems *found);

/* prepare.c */
void prepare_component(document *self, record *subject, scrim_component component, void *value, problems *found);
/* Makes the same complaints again, and changes nothing. */
void prepare_review(const document *self, const record *subject, scrim_component component, problems *found);
bool prototype_is(const char *id);
/* A new reference, or null if nothing mentions it. */
json_t *prototype_values(const document *self, const char *id);
/* Touches those that have gained their first mention or lost their last. Returns whether any is pending. */
bool prototypes_touch(document *self);

/* declared.c: installs the tables that are new in an `entities` object. One that is taken out lasts until closing. */
void declared_follow(document *self, const json_t *entities, problems *found);
/* Whether the values fit the tables that an edit is bringing. If not, the show could be saved, but not loaded again. */
bool declared_fit(const document *self, scrim_status *status);

/* observer.c */
void observer_tell(document *self);
void stream_lay_over(document *self, record *subject);
void stream_forget(record *subject);
/* Touches each entity whose stream it ends. */
void streams_end_all(document *self, const char *author);
/* After a patch that stands. A transient one ends only the streams that would hide it. */
void streams_end_named(document *self, const patch *edit);

/* limits.c. The first three say whether there is room for more entities or another id, before any is made. */
bool limits_admit_entities(const document *self, size_t added, scrim_status *status);
bool limits_admit_steps(const document *self, const json_t *steps, scrim_status *status);
bool limits_admit_id(const document *self, const char *id, scrim_status *status);
void limits_note_change(document *self, scrim_component component);
void limits_check_totals(document *self, problems *found);

/* rules.c */
/* A show that is `crowded` is refused for its number of ids, and is spared a message for each. */
void rules_check(document *self, record *const *changed, size_t count, bool crowded, problems *found);
void rules_check_references_to(const document *self, const record *target, problems *found);

/* transient.c */
bool transient_apply(document *self, const patch *edit, problems *warnings, scrim_status *status);
/* Takes the transient values off an entity, and puts them in `aside`, by author and id. */
void transient_lift(document *self, const char *id, json_t *aside);
/* Puts back what still fits, except that of one author, who may be null. */
void transient_restore(document *self, json_t *aside, const char *except_author);
