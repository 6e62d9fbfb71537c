/* Reading the local copy. */
#include "client/client.h"

#include <string.h>

#include "doc/value.h"

static json_t *vector_json(const float numbers[3])
{
    static const scrim_field vector = {.bytes = 3 * sizeof(float), .type = SCRIM_FLOAT};
    return value_write(NULL, &vector, numbers);
}

static json_t *full_component(const scrim_link *link, const local_entity *subject, const char *name, json_t *given)
{
    json_t *full = value_full_component(link->copy.schema, name, given);
    const link_pose *pose = key_map_get(&link->copy.poses, (uint64_t)subject->identity);
    if (pose && text_equal(name, "transform")) {
        json_object_set_new(full, "position", vector_json(pose->transform.position));
        json_object_set_new(full, "rotation", vector_json(pose->transform.rotation));
        json_object_set_new(full, "scale", vector_json(pose->transform.scale));
    }
    return full;
}

static json_t *components_of(const scrim_link *link, const local_entity *subject)
{
    return value_with_required(link->copy.schema, state_values(&subject->state));
}

json_t *reading_component(const scrim_link *link, const local_entity *subject, const char *name)
{
    json_t *components = components_of(link, subject), *given = json_object_get(components, name);
    json_t *full = given ? full_component(link, subject, name, given) : NULL;
    json_decref(components);
    return full;
}

static json_t *effective_entity(const scrim_link *link, const local_entity *subject)
{
    json_t *components = components_of(link, subject), *given;
    const char *name;
    json_object_foreach (components, name, given)
        json_object_set_new(components, name, full_component(link, subject, name, given));
    return components;
}

static json_t *set_entity(const scrim_link *link, const local_entity *subject)
{
    (void)link;
    return json_incref(state_set(&subject->state));
}

static json_t *read_entities(const scrim_link *link, bool effective, const char *id, scrim_status *status)
{
    json_t *(*read)(const scrim_link *, const local_entity *) = effective ? effective_entity : set_entity;
    if (id) {
        const local_entity *subject = link_entity(link, id, status);
        return subject ? read(link, subject) : NULL;
    }
    json_t *all = json_object();
    const slot *at;
    for (size_t cursor = 0; (at = map_next(&link->copy.slots, &cursor));)
        if (at->shown && (effective || state_is_lasting(&at->shown->state)))
            json_object_set_new(all, at->id, read(link, at->shown));
    return all;
}

static int compare_ids(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static json_t *read_ids(const scrim_link *link, const char *component)
{
    ARRAY(const char *) ids = {0};
    const slot *at;
    for (size_t cursor = 0; (at = map_next(&link->copy.slots, &cursor));) {
        json_t *components = at->shown && component ? components_of(link, at->shown) : NULL;
        if (at->shown && (!component || json_object_get(components, component)))
            ARRAY_PUSH(ids, at->id);
        json_decref(components);
    }
    ARRAY_SORT(ids, compare_ids);
    json_t *list = json_array();
    ARRAY_EACH (id, ids)
        json_array_append_new(list, json_string(*id));
    ARRAY_FREE(ids);
    return list;
}

static json_t *read_connection(const scrim_link *link)
{
    const connection_state *state = &link->state;
    return json_pack("{s:b, s:o?, s:I, s:I, s:O?, s:O?}", "connected", state->connected, "error",
                     state->connected ? NULL : doc_json_message(state->error.message), "joins",
                     (json_int_t)state->visit, "pending", (json_int_t)requests_open_count(link), "folder",
                     json_object_get(link->welcome, "folder"), "author", json_object_get(link->welcome, "author"));
}

static json_t *read_named(const scrim_link *link, const char *name, const char *id, scrim_status *status)
{
    if (text_equal(name, "ids"))
        return read_ids(link, id);
    if (text_equal(name, "entities") || text_equal(name, "set"))
        return read_entities(link, text_equal(name, "entities"), id, status);
    bool is_schema = text_equal(name, "schema"), known = is_schema || text_equal(name, "connection");
    if (!known || id)
        status_set(status, known ? "%s takes no id" : "there is no \"%s\" to read", name ? name : "");
    else if (is_schema && !link->copy.schema)
        status_set(status, "there is no schema until the link has connected");
    else
        return is_schema ? json_incref(link->copy.schema) : read_connection(link);
    return NULL;
}

/* Takes over the reference. Null gives null. */
static char *text_of(json_t *value)
{
    char *text = value ? doc_json_text(value, 0) : NULL;
    json_decref(value);
    return text;
}

const char *scrim_link_read(scrim_link *link, const char *name, const char *id, scrim_status *status)
{
    return link_is_given(link, status) ? link_hand_out(&link->reading, text_of(read_named(link, name, id, status)))
                                       : NULL;
}

const char *scrim_link_get(scrim_link *link, const char *id, const char *component, const char *field,
                           scrim_status *status)
{
    const local_entity *subject = link_is_given(link, status) ? link_entity(link, id, status) : NULL;
    if (!subject)
        return NULL;
    json_t *whole = component ? reading_component(link, subject, component) : effective_entity(link, subject);
    json_t *value = json_incref(component && field && *field ? json_object_get(whole, field) : whole);
    if (!whole)
        status_set(status, "%s/%s: the entity has no such component", id, component);
    else if (!value)
        status_set(status, "%s/%s/%s: there is no such field", id, component, field);
    json_decref(whole);
    return link_hand_out(&link->value, text_of(value));
}
