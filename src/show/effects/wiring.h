/* What is connected to what in a chain, be it a stack or a graph. Nodes are named by their places in the list. */
#pragma once

#include "ecs/prepare.h"
#include "show/effects/chain.h"

enum { WIRE_OWN = -1, WIRE_NONE = -2 }; /* the layer's own picture, and nothing */

static inline scrim_entity chain_node(const chain *self, int node)
{
    return ((const scrim_entity *)self->nodes.items)[node];
}

/* WIRE_OWN for zero, and WIRE_NONE for an entity that is not one of its nodes. */
int chain_find(const chain *self, scrim_entity entity);
/* The node that gives the layer its picture. */
int chain_output(const chain *self);
/* What feeds a node's input. */
int chain_feed(const scrim_world *world, const chain *self, int node, size_t input);
/* How many inputs a node feeds. */
size_t chain_reader_count(const chain *self, int node);

/* The entity's kind of effect, or zero. */
scrim_component effect_kind_of(const scrim_world *world, scrim_entity node);
/* Whether a connection goes to that input of the node that it names. */
bool connection_is_to(const scrim_world *world, const connection *wire, size_t input);

/* Refuses a cycle. */
ecs_prepare chain_prepare;
