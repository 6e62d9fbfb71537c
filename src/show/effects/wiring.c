#include "effects/wiring.h"

#include "base/text.h"
#include "ecs/names.h"
#include "show/effects/kind.h"

int chain_find(const chain *self, scrim_entity entity)
{
    for (int node = 0; entity.bits && node < (int)self->nodes.count; node++)
        if (chain_node(self, node).bits == entity.bits)
            return node;
    return entity.bits ? WIRE_NONE : WIRE_OWN;
}

int chain_output(const chain *self)
{
    return self->connections.count && self->output.bits ? chain_find(self, self->output) : (int)self->nodes.count - 1;
}

scrim_component effect_kind_of(const scrim_world *world, scrim_entity node)
{
    return ecs_implementer(world, node, COMPONENT(filter), (scrim_component){0});
}

const char *effect_input_name(const scrim_world *world, scrim_component kind, size_t index)
{
    const effect_kind *table = scrim_component_methods(world, kind, COMPONENT(filter));
    return table && table->input_name ? table->input_name(world, kind, index) : index ? NULL : "in";
}

bool connection_is_to(const scrim_world *world, const connection *wire, size_t input)
{
    scrim_component kind = effect_kind_of(world, wire->to);
    /* What an unknown kind calls its first input cannot be known, so any connection will do. */
    return !*wire->input || !kind.id ? !input : text_equal(wire->input, effect_input_name(world, kind, input));
}

int chain_feed(const scrim_world *world, const chain *self, int node, size_t input)
{
    if (!self->connections.count)
        return input ? WIRE_NONE : node - 1;
    const connection *wires = self->connections.items;
    for (size_t i = 0; i < self->connections.count; i++)
        if (wires[i].to.bits == chain_node(self, node).bits && connection_is_to(world, &wires[i], input))
            return chain_find(self, wires[i].from);
    return WIRE_NONE;
}

size_t chain_reader_count(const chain *self, int node)
{
    const connection *wires = self->connections.items;
    size_t count = !self->connections.count;
    for (size_t i = 0; i < self->connections.count; i++)
        count += wires[i].from.bits == chain_node(self, node).bits;
    return count;
}

typedef struct cycle_search {
    const chain *self;
    enum { UNSEEN, ON_THE_WAY, CLEARED } marks[CHAIN_MOST_NODES];
    int way[CHAIN_MOST_NODES + 1], length;
} cycle_search;

/* If it finds one, the way ends with a node that it has been through before. */
static bool find_cycle(cycle_search *search, int node)
{
    if (node < 0 || search->marks[node] == CLEARED)
        return false;
    search->way[search->length++] = node;
    if (search->marks[node] == ON_THE_WAY)
        return true;
    search->marks[node] = ON_THE_WAY;
    const connection *wires = search->self->connections.items;
    for (size_t i = 0; i < search->self->connections.count; i++)
        if (wires[i].from.bits == chain_node(search->self, node).bits &&
            find_cycle(search, chain_find(search->self, wires[i].to)))
            return true;
    search->marks[node] = CLEARED;
    search->length--;
    return false;
}

const void *chain_prepare(const void *component, const ecs_preparer *with)
{
    cycle_search search = {component};
    for (int node = 0; node < (int)search.self->nodes.count && !search.length; node++)
        find_cycle(&search, node);
    if (!search.length)
        return NULL;
    text_buffer names = {0};
    for (int i = 0; i < search.length; i++)
        if (names.size || search.way[i] == search.way[search.length - 1])
            text_add_format(&names, "%s%s", names.size ? " -> " : "",
                            ecs_name_of(with->world, chain_node(search.self, search.way[i])));
    ecs_prepare_refuse(with, "connections", "this makes a cycle: %s", names.data);
    free(names.data);
    return NULL;
}

scrim_entity effect_layer(const scrim_world *world, scrim_entity node)
{
    const chained *last = GET(world, node, chained);
    const chain *owner = last ? GET(world, last->layer, chain) : NULL;
    return owner && chain_find(owner, node) >= 0 ? last->layer : (scrim_entity){0};
}

void chain_index(scrim_world *world, scrim_entity owner)
{
    const chain *self = GET(world, owner, chain);
    for (int node = 0; self && node < (int)self->nodes.count; node++) {
        chained *mark = ADD(world, chain_node(self, node), chained);
        if (mark)
            mark->layer = owner;
    }
}
