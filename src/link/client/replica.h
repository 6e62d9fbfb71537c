/* The local copy: the server's rows, with this link's unanswered edits laid over them. */
#pragma once

#include "base/map.h"
#include "client/changes.h"
#include "client/news.h"

/* What an unanswered request is expected to do to one id. */
typedef struct guess {
    uint64_t ticket;
    int64_t identity; /* of the entity that it is for; 0 if it creates one */
    json_t *merge;    /* JSON null deletes it */
    bool transient;
} guess;

/* An id that the server, a guess or the host has. */
typedef struct slot {
    row *base;
    ARRAY(guess) guesses;
    local_entity *shown;
    bool stale;
    char id[];
} slot;

/* Its zero value is empty. */
typedef struct replica {
    map slots;
    key_map by_key; /* the slots that have a row */
    key_map poses;  /* a link_pose for each key that is streamed */
    key_map known;  /* the keys that answers have just given, whose entities the host has heard of */
    ARRAY(slot *) stale;
    json_t *schema;
    change_list changes;
} replica;

/* These return null if the host sees none. */
local_entity *replica_find(const replica *self, const char *id);
local_entity *replica_find_key(const replica *self, uint64_t key);

/* Takes over the reference to the merge, and shows it at once. */
void replica_guess(replica *self, const char *id, guess made);
/* Drops the oldest guess at an id. `key` is that of the entity that it made, or 0. It shows with the next news. */
void replica_settle(replica *self, const char *id, uint64_t key);
/* `new_keys` says that the server is another, whose entities are known only by their ids. */
void replica_take(replica *self, const news *arrived, bool new_keys);
void replica_finish(replica *self);
