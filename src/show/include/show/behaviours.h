/* What the rest of Scrim needs to know of behaviours. The others of their components are private. */
#pragma once

#include "base/log.h"
#include "show/components.h"

/* Whoever delivers messages listens on each of these ports, */
typedef struct when_udp {
    int32_t port; /* 0 if it was left out */
    const char *text;
} when_udp;

typedef enum dmx_edge { DMX_RISING, DMX_FALLING } dmx_edge;

/* and to each of these universes. */
typedef struct when_dmx {
    int32_t universe, channel, threshold;
    dmx_edge on;
} when_dmx;

/* Whether some trigger listens for that address. */
bool behaviours_await_osc(const scrim_world *world, const char *address);

/* Warns of each behaviour that can never fire, or would do nothing if it did. */
void behaviours_review(const scrim_world *world, const logger *log);
