/* Chains are changed as JSON, from lasting values, as the world may hold somebody's drag. */
#include "chain_edits.h"

#include "ecs/names.h"
#include "ecs/places.h"
#include "show/effects/chain.h"

enum { FROM, TO, INPUT }; /* the parts of a connection */

/* A copy of a layer's chain that may be changed, with both its lists. */
static json_t *chain_copy(const document *doc, const char *id)
{
    json_t *values = doc_entity_values(doc, id), *copy = json_pack("{s:[], s:[]}", "nodes", "connections");
    json_t *given = json_deep_copy(json_object_get(values, "chain"));
    json_object_update(copy, given);
    json_decref(given);
    json_decref(values);
    return copy;
}

static void add_differences(json_t *steps, const char *id, json_t *was, json_t *now)
{
    const char *field;
    json_t *value;
    json_object_foreach (now, field, value)
        if (!json_equal(value, json_object_get(was, field)))
            patch_set(steps, id, "chain", field, json_deep_copy(value));
}

static const char *text_at(const json_t *list, size_t index)
{
    return json_string_value(json_array_get(list, index));
}

/* The list's length if it is not there. */
static size_t place_of(const json_t *list, const char *id)
{
    size_t at = 0;
    while (at < json_array_size(list) && !text_equal(text_at(list, at), id))
        at++;
    return at;
}

static scrim_component kind_among(const scrim_world *world, json_t *components)
{
    const char *name;
    json_t *unused;
    json_object_foreach (components, name, unused)
        if (scrim_component_methods(world, ecs_component_for_users(world, name), COMPONENT(filter)))
            return ecs_component_for_users(world, name);
    return (scrim_component){0};
}

/* Has what reads `from` read `to` instead, or nothing if that is a null pointer. */
static void redirect(json_t *wiring, const char *from, json_t *to)
{
    json_t *wires = json_object_get(wiring, "connections");
    for (size_t i = json_array_size(wires); i-- > 0;) {
        if (!text_equal(text_at(json_array_get(wires, i), FROM), from))
            continue;
        if (to)
            json_array_set(json_array_get(wires, i), FROM, to);
        else
            json_array_remove(wires, i);
    }
    if (text_equal(json_string_value(json_object_get(wiring, "output")), from))
        json_object_set(wiring, "output", to ? to : json_null());
}

/* What read the node reads what fed its first input, as if it had been disabled. Returns whether that leaves
 * a graph with no node to end at. */
static bool take_out(json_t *wiring, const char *node, const char *first_input)
{
    json_t *nodes = json_object_get(wiring, "nodes"), *wires = json_object_get(wiring, "connections"), *feed = NULL;
    const size_t at = place_of(nodes, node);
    const char *output = json_string_value(json_object_get(wiring, "output"));
    const bool ended_here =
        json_array_size(wires) && (output ? text_equal(output, node) : at + 1 == json_array_size(nodes));
    json_array_remove(nodes, at);
    for (size_t i = json_array_size(wires); i-- > 0;) {
        const json_t *wire = json_array_get(wires, i);
        const char *input = text_at(wire, INPUT);
        if (!text_equal(text_at(wire, TO), node))
            continue;
        if (!input || !*input || text_equal(input, first_input)) {
            json_decref(feed);
            feed = json_incref(json_array_get(wire, FROM));
        }
        json_array_remove(wires, i);
    }
    const bool endless = ended_here && !json_is_string(feed);
    if (ended_here && !endless)
        json_object_set(wiring, "output", feed);
    redirect(wiring, node, feed);
    json_decref(feed);
    return endless;
}

/* Otherwise the last of them, such as a mask's picture, would come on the screen. */
static void disable_rest(const doc_deletion *work, const char *id, json_t *wiring)
{
    const json_t *nodes = json_object_get(wiring, "nodes");
    json_array_clear(json_object_get(wiring, "connections"));
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const char *node = text_at(nodes, i);
        if (!node || !json_object_get(doc_entities(work->doc), node))
            continue;
        patch_set(work->steps, node, "effect", "enabled", json_false());
        problems_add(work->found, LOG_WARNING, "%s/chain/output: the graph has lost its end, so \"%s\" is disabled", id,
                     node);
    }
}

void chains_close_gaps(const doc_deletion *work)
{
    const scrim_world *world = doc_world(work->doc);
    json_t *referrers = doc_referrers(work->doc, work->ids), *unused, *components;
    const char *id, *node;
    json_object_foreach (referrers, id, unused) {
        json_t *was = chain_copy(work->doc, id), *wiring = json_deep_copy(was);
        bool endless = false;
        json_object_foreach (work->ids, node, components)
            endless |= take_out(wiring, node, effect_input_name(world, kind_among(world, components), 0));
        if (endless)
            disable_rest(work, id, wiring);
        add_differences(work->steps, id, was, wiring);
        json_decref(wiring);
        json_decref(was);
    }
    json_decref(referrers);
}

/* Puts a node at that place in the list. In a graph it comes between `after`, which may be null, and its readers. */
static void put_in(json_t *wiring, size_t at, const char *after, json_t *node, const char *first_input)
{
    json_t *nodes = json_object_get(wiring, "nodes"), *wires = json_object_get(wiring, "connections");
    json_t *before = after ? json_string(after) : json_null();
    if (json_array_size(wires) && first_input) {
        if (after)
            redirect(wiring, after, node);
        json_array_append_new(wires, json_pack("[OOs]", before, node, first_input));
    } else if (json_array_size(wires) && at == json_array_size(nodes) && after) {
        json_object_set(wiring, "output", before); /* what has no input joins a graph unconnected */
    }
    json_array_insert(nodes, at, node);
    json_decref(before);
}

static bool is_in_a_chain_of(json_t *entities, const char *node, const json_t *templates)
{
    const char *id;
    json_t *components;
    json_object_foreach (entities, id, components) {
        const json_t *nodes = json_object_get(json_object_get(components, "chain"), "nodes");
        if (place_of(nodes, node) < json_array_size(nodes))
            return true;
    }
    return templates && is_in_a_chain_of((json_t *)templates, node, NULL);
}

/* The kind of effect that an entity of a clipboard is, by its own components or its template's. */
static scrim_component kind_on(const scrim_world *world, json_t *clipboard, const char *id)
{
    json_t *set = json_object_get(json_object_get(clipboard, "entities"), id);
    const char *template = json_string_value(json_object_get(json_object_get(set, "from"), "template"));
    const scrim_component own = kind_among(world, set);
    return own.id || !template ? own
                               : kind_among(world, json_object_get(json_object_get(clipboard, "templates"), template));
}

static void adopt(json_t *wiring, const char *original, json_t *node, const char *first_input)
{
    const json_t *nodes = json_object_get(wiring, "nodes");
    const size_t count = json_array_size(nodes);
    const char *output = json_string_value(json_object_get(wiring, "output"));
    if (original)
        put_in(wiring, MIN(place_of(nodes, original) + 1, count), original, node, first_input);
    else
        put_in(wiring, count, output ? output : text_at(nodes, count - 1), node, first_input);
}

bool chains_adopt_steps(const document *doc, json_t *clipboard, json_t *new_ids, const char *onto, json_t *steps,
                        scrim_status *status)
{
    const scrim_world *world = doc_world(doc);
    if (onto && !GET(world, ecs_name_find(world, onto), layer))
        return status_fail(status, "\"onto\" must be a layer, and \"%s\" is not", onto);
    json_t *entities = json_object_get(clipboard, "entities"), *wirings = json_object(), *value;
    const char *id;
    bool good = true;
    json_object_foreach (entities, id, value) {
        const scrim_component kind = kind_on(world, clipboard, id);
        if (!good || !kind.id || is_in_a_chain_of(entities, id, json_object_get(clipboard, "templates")))
            continue;
        const char *owner = onto ? onto : ecs_name_of(world, effect_layer(world, ecs_name_find(world, id)));
        good = *owner || status_fail(status, "\"%s\" is an effect, so it needs \"onto\": the layer to put it on", id);
        if (good && !json_object_get(wirings, owner))
            json_object_set_new(wirings, owner, chain_copy(doc, owner));
        if (good)
            adopt(json_object_get(wirings, owner), onto ? NULL : id, json_object_get(new_ids, id),
                  effect_input_name(world, kind, 0));
    }
    json_object_foreach (wirings, id, value) {
        json_t *was = chain_copy(doc, id);
        add_differences(steps, id, was, value);
        json_decref(was);
    }
    json_decref(wirings);
    return good;
}
