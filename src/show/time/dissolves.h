/* The pictures that a timeline is dissolving away from. */
#pragma once

#include "show/transport.h"

/* A picture beyond this many is dropped, the faintest first. */
enum { MOST_OLD_PICTURES = 12 };

typedef struct old_layer {
    scrim_entity entity;
    int64_t frame; /* from its start, on the dissolve's first tick */
    int64_t held;
} old_layer;

typedef struct old_picture {
    ARRAY(old_layer) layers;
    int64_t fade;
    int64_t age; /* 0 on the first tick of the dissolve that leaves it; -1 until that tick has advanced */
} old_picture;

/* Oldest first. Those past `count` keep their room for the next dissolve. */
typedef struct old_pictures {
    old_picture items[MOST_OLD_PICTURES];
    size_t count;
} old_pictures;

typedef struct dissolves {
    old_pictures *old; /* a shared block that only the run world holds; null until the first dissolve */
} dissolves;

/* Begins to dissolve away from what a transport is showing, which would have come to `next_frame` on this tick.
 * A fade of 0 ends every dissolve. */
void dissolves_begin(scrim_world *run, scrim_entity line, const transport *showing, int64_t next_frame, int64_t fade);
void dissolves_clear(scrim_world *run, scrim_entity line);
void dissolves_advance(scrim_world *run, scrim_entity line, int64_t ticks);

/* How much of the newer picture is mixed in at its age, or that part of a tick later. */
float dissolve_amount(const old_picture *from, double later);
