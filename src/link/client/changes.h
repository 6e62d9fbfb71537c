/* Entities as the host sees them, and the records of how they have changed. */
#pragma once

#include "client/news.h"

typedef struct entity_state {
    row *base;            /* a reference, or null */
    json_t *set, *values; /* null unless a guess has changed them */
    bool lasting;         /* likewise */
} entity_state;

typedef struct local_entity {
    int64_t identity; /* its key, or minus the ticket that is creating it */
    char *id;
    entity_state state;

    uint32_t flags; /* of its record, if it has one */
    bool local;
    char *old_id;
    struct local_entity *next, *previous; /* in the list of records */
} local_entity;

typedef struct change_list {
    local_entity *first, *last, *last_destroyed; /* the destroyed come first */
    size_t unseen;                               /* were created and destroyed */
    const json_t *schema;                        /* borrowed */
    text_buffer taken;                           /* the ids of the last record */
} change_list;

/* Borrowed. */
json_t *state_set(const entity_state *state);
json_t *state_values(const entity_state *state);
bool state_is_lasting(const entity_state *state);
void state_finish(entity_state *state);

/* Each of these makes or adds to the entity's record. Those with a state take it over. */
local_entity *entity_create(change_list *changes, int64_t identity, const char *id, entity_state state, bool local);
void entity_change(change_list *changes, local_entity *self, const char *id, entity_state state, bool local);
void entity_flag(change_list *changes, local_entity *self, uint32_t flags, bool local);
/* The list then owns it. */
void entity_destroy(change_list *changes, local_entity *self, bool local);
void entity_free(local_entity *self);

bool changes_pop(change_list *self, scrim_link_change *change);
/* Before the entities that exist are freed. */
void changes_finish(change_list *self);
