/* The inside of a hub. */
#pragma once

#include "base/thread.h"
#include "link/hub.h"
#include "link/key_map.h"

/* One state of an entity: a shared block. Other threads only read its JSON, and the document's frees it. */
typedef struct version {
    const char *id;
    json_t *set, *values;
} version;

typedef enum news_kind { NEWS_STATE, NEWS_POSE, NEWS_KINDS } news_kind;

typedef struct entry {
    uint64_t key;
    const version *now; /* the last, if it is gone */
    void **tag;         /* in the document, unless it is gone */
    bool gone;
    uint32_t untold[NEWS_KINDS]; /* a bit for each peer that has it in that list */
    const char *streamer;        /* shared; null unless `pose` counts */
    scrim_link_transform pose;
    uint64_t maker, ticket; /* the peer and the request that created it */
} entry;

struct hub_peer {
    hub *owner;
    uint32_t bit;
    uint64_t number;
    const char *author; /* shared */
    bool replaced;
    pthread_cond_t news;

    ARRAY(entry *) untold[NEWS_KINDS];
    text_buffer welcome, answers;
    link_queue binary;
    bool needs_whole, needs_schema, held, idle, ended;
};

struct hub {
    document *doc;
    uint64_t last_key, last_peer, type_revision;
    ARRAY(const version *) retired; /* that a peer's thread may still be reading */

    pthread_mutex_t lock; /* over the rest, the entries and the peers. It is never held across writing JSON */
    key_map entries;      /* those that exist. One that is gone lasts until every peer has been told */
    const char *schema;   /* shared */
    hub_peer *peers[HUB_MOST_PEERS];
    ARRAY(entry *) told; /* gone, and in no list */
};

/* With the lock held: takes one entry, or all, off a peer's lists. */
void mirror_told(hub_peer *peer, entry *subject, news_kind kind);
void mirror_forget_untold(hub_peer *peer);
