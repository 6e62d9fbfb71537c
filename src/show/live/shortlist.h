/* Chooses the upcoming clips to prepare. Each holds a decoder and a descriptor while it waits, so they must be few. */
#pragma once

#include "show/clip_time.h"

enum { SHORTLIST_ROOM = 24 };

typedef struct clip_start {
    clip_time time;
    int64_t ticks;
    double due_seconds;
} clip_start;

/* Its zero value is empty. */
typedef struct shortlist {
    clip_start starts[SHORTLIST_ROOM]; /* soonest first */
    size_t count;
} shortlist;

/* Keeps it if it is among the soonest. Starts that show the same frames count as one. */
void shortlist_offer(shortlist *self, const clip_start *start);
/* Cuts the list to that many, and any that start together with the last of them. */
void shortlist_cut(shortlist *self, size_t count);
