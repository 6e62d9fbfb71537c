/* For testing behaviours on a rig: they tell when they act by sending a datagram. */
#pragma once

#include "rig.h"

/* Ten ticks are a second. */
#define STAGE                                                                                   \
    "'show': {'timeline': {'fps': 10}}, 'a': {'solid': {}, 'layer': {'duration': 1000}},"       \
    "'b1': {'break': {'frame': 5}}, 'b2': {'break': {'frame': 500}},"                           \
    "'q1': {'cue': {'number': '1', 'frame': 5}}, 'q2': {'cue': {'number': '2', 'frame': 100}}," \
    "'side': {'timeline': {'duration': 1000}}, 'sb': {'break': {'frame': 3, 'timeline': 'side'}},"
#define SAY(text) "'do.udp': {'port': 9, 'text': '" text "'}"

/* Ticks, and checks all that was said: "0:a 3:b" is "a" on the first of these ticks, and "b" on the fourth. */
#define assert_said(show, ticks, wanted)    \
    do {                                    \
        char *said_ = said(show, ticks);    \
        assert_string_equal(said_, wanted); \
        free(said_);                        \
    } while (0)
char *said(rig *show, int ticks);

/* Queues a message from outside. */
void hear(rig *show, message like);
/* Queues "/go", which a behaviour can have as its trigger. */
void poke(rig *show);
#define POKED "'when.osc': {'address': '/go'}"

/* Checks that a merge patch is refused, or that it is taken with a warning, with a message that has `part`. */
void assert_refused(rig *show, const char *merge, const char *part);
void assert_warned(rig *show, const char *merge, const char *part);

/* Of the layer "a". */
float opacity(const rig *show);
