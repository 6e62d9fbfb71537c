/* A layer's chain of effects, and the rules that hold it together. */
#pragma once

#include "base/log.h"
#include "show/components.h"

enum { CHAIN_MOST_NODES = 256, CHAIN_MOST_CONNECTIONS = 1024 };

typedef struct connection {
    scrim_entity from, to; /* `from` is zero for the layer's own picture */
    const char *input;     /* empty for the first */
} connection;

typedef struct chain {
    const void *prepared; /* always null: preparing a chain only checks it */
    scrim_list nodes, connections;
    scrim_entity output;
} chain;

typedef struct effect {
    bool enabled;
    float position[2]; /* only editors read it */
} effect;

/* On a chain's node: the layer that last had it. */
typedef struct chained {
    scrim_entity layer;
} chained;

/* The layer whose chain has an effect, or zero. */
scrim_entity effect_layer(const scrim_world *world, scrim_entity node);
/* The name of a kind of effect's input, or null past the last. */
const char *effect_input_name(const scrim_world *world, scrim_component kind, size_t index);

/* Warns of the mistakes that leave a chain usable. */
void chain_review(const scrim_world *world, scrim_entity owner, const logger *log);
/* Warns of an effect that is in no chain. */
void effect_review(const scrim_world *world, scrim_entity node, const logger *log);

/* Lets effect_layer() find the nodes of a chain that has changed. */
void chain_index(scrim_world *world, scrim_entity owner);
