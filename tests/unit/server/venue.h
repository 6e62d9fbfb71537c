/* A show that is playing and served in this process, and links to it. In JSON, ' stands for ". */
#pragma once

#include <scrim/link.h>
#include <stdatomic.h>

#include "base/thread.h"
#include "kit.h"
#include "server/server.h"

enum { PATIENCE_MS = 60000 };

typedef struct venue {
    project *edited;
    engine *running;
    server *serving;
    atomic_int port;
} venue;

/* Plays a.scrim, first writing it unless `entities` is null. A venue that is started again has the same port. */
void venue_start(venue *self, const char *entities);
void venue_stop(venue *self);
scrim_link *venue_join(const venue *self);

/* Waits for the answer, and gives the reason for a refusal, or "". It lasts until the next call on this thread. */
const char *outcome(scrim_link *link, uint64_t ticket);
/* A request that must succeed. `json` may be null. */
void must(scrim_link *link, const char *name, const char *json);
void catch_up(scrim_link *link);
/* Takes every record, and gives the flags of one entity's. */
uint32_t flags_of(scrim_link *link, const char *id);

/* Updates the link until the condition holds. */
#define AWAIT(link, condition)                                                             \
    for (const int64_t until_ = clock_now_ns() + PATIENCE_MS * NS_PER_MS; !(condition);) { \
        if (clock_now_ns() > until_)                                                       \
            fail_msg("%s is still false", #condition);                                     \
        scrim_link_update(link, 5, NULL);                                                  \
    }
