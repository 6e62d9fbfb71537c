/* For triggers that fire on a change: the level that each last saw. */
#pragma once

#include "show/components.h"

typedef enum edge_source { EDGE_MIDI, EDGE_DMX, EDGE_HOURS, EDGE_SOURCE_COUNT } edge_source;

enum { EDGE_UNKNOWN = -1 };

typedef struct edge {
    struct {
        int32_t subject; /* what the level was of; 0 if none has been seen */
        int32_t level;
    } last[EDGE_SOURCE_COUNT];
} edge;

/* Notes a level, and returns the one before it of the same subject, which is above 0; or EDGE_UNKNOWN. */
static inline int32_t edge_swap(scrim_world *run, scrim_entity entity, edge_source source, int32_t subject,
                                int32_t level)
{
    edge *own = ADD(run, entity, edge);
    int32_t before = own->last[source].subject == subject ? own->last[source].level : EDGE_UNKNOWN;
    own->last[source].subject = subject;
    own->last[source].level = level;
    return before;
}
