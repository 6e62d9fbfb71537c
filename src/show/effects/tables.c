/* The tables of chains and effects, and the interfaces of show/effects/kind.h. */
#include "show/effects/chain.h"

static const scrim_field connection_fields[] = {
    SCRIM_FIELD(connection, from, .help = "A node, or null for the layer's own picture."),
    SCRIM_FIELD(connection, to, .help = "A node."),
    SCRIM_FIELD(connection, input, .help = "The name of one of its inputs. Left out, its first."),
};

static const scrim_field chain_fields[] = {
    SCRIM_FIELD(chain, nodes, SCRIM_ITEMS(scrim_entity, .target = "effect", .owned = true),
                .help = "Its effects. With no connections they run in this order."),
    SCRIM_FIELD(chain, connections, SCRIM_ITEMS(connection, .meaning = ECS_TUPLE, SCRIM_FIELDS(connection_fields)),
                .help = "Each is [from, to, input]. Any makes the chain a graph."),
    SCRIM_FIELD(chain, output, .help = "The node at which a graph ends; null is the last."),
};

static const char *check_chain(const void *value, scrim_status *status)
{
    const chain *given = value;
    bool nodes = given->nodes.count > CHAIN_MOST_NODES;
    if (!nodes && given->connections.count <= CHAIN_MOST_CONNECTIONS)
        return NULL;
    status_set(status, "there are %zu, and the most is %d", nodes ? given->nodes.count : given->connections.count,
               nodes ? CHAIN_MOST_NODES : CHAIN_MOST_CONNECTIONS);
    return nodes ? "nodes" : "connections";
}

const scrim_component_desc chain_desc =
    SCRIM_COMPONENT(chain, .name = "chain", SCRIM_FIELDS(chain_fields), .needs = SCRIM_NAMES("layer"),
                    .check = check_chain, .help = "A layer's effects, which run before its transform.");

static const scrim_field effect_fields[] = {
    SCRIM_FIELD(effect, enabled, .initial = "true", .live = true, .help = "Disabled, it passes its first input on."),
    SCRIM_FIELD(effect, position, .optional = true, .min = -1e5, .max = 1e5,
                .help = "Where an editor draws it in the graph. Left out, it is placed automatically."),
};

const scrim_component_desc effect_desc =
    SCRIM_COMPONENT(effect, .name = "effect", SCRIM_FIELDS(effect_fields), .implements = SCRIM_ROLES({"role"}),
                    .help = "A node of a layer's chain. Its kind is a second component.");

const scrim_component_desc chained_desc = SCRIM_COMPONENT(chained, .name = "scrim.chained");

const scrim_component_desc filter_desc = {.size = sizeof filter_desc,
                                          .name = "filter",
                                          .is_interface = true,
                                          .exclusive = true,
                                          .needs = SCRIM_NAMES("effect"),
                                          .help = "A kind of effect."};

const scrim_component_desc pass_source_desc = {.size = sizeof pass_source_desc,
                                               .name = "pass_source",
                                               .is_interface = true,
                                               .implements = SCRIM_ROLES({"source"}),
                                               .help = "A source that the back end draws, such as a shader."};
