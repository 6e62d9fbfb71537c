#include "doc/patch.h"

#include <string.h>

#include "ecs/names.h"

void patch_create(json_t *steps, const char *id, json_t *components)
{
    json_array_append_new(steps, json_pack("[sso]", "create", id, components));
}

void patch_destroy(json_t *steps, const char *id)
{
    json_array_append_new(steps, json_pack("[ss]", "destroy", id));
}

void patch_rename(json_t *steps, const char *id, const char *new_id)
{
    json_array_append_new(steps, json_pack("[sss]", "rename", id, new_id));
}

void patch_set(json_t *steps, const char *id, const char *component, const char *field, json_t *value)
{
    json_array_append_new(steps, json_pack("[ssss?o]", "set", id, component, field, value));
}

void patch_unset(json_t *steps, const char *id, const char *component, const char *field)
{
    json_array_append_new(steps, json_pack("[ssss?]", "unset", id, component, field));
}

static void add_component_difference(json_t *steps, const char *id, const char *component, json_t *from, json_t *to)
{
    if (!json_is_object(from) || !json_is_object(to)) {
        patch_set(steps, id, component, NULL, json_incref(to));
        return;
    }
    const char *field;
    json_t *value;
    json_object_foreach (from, field, value)
        if (!json_object_get(to, field))
            patch_unset(steps, id, component, field);
    json_object_foreach (to, field, value)
        if (!json_equal(json_object_get(from, field), value))
            patch_set(steps, id, component, field, json_incref(value));
}

void patch_add_entity_difference(json_t *steps, const char *id, json_t *from, json_t *to)
{
    const char *component;
    json_t *value;
    json_object_foreach (from, component, value)
        if (!json_object_get(to, component))
            patch_unset(steps, id, component, NULL);
    json_object_foreach (to, component, value)
        if (!json_equal(json_object_get(from, component), value))
            add_component_difference(steps, id, component, json_object_get(from, component), value);
}

void patch_add_difference(json_t *steps, json_t *from, json_t *to)
{
    const char *id;
    json_t *entity;
    json_object_foreach (from, id, entity)
        if (!json_is_object(json_object_get(to, id)))
            patch_destroy(steps, id);
    json_object_foreach (to, id, entity) {
        json_t *old = json_object_get(from, id);
        if (!old || !json_is_object(entity))
            patch_create(steps, id, json_incref(entity));
        else if (old != entity)
            patch_add_entity_difference(steps, id, old, entity);
    }
}

bool patch_id_is_valid(const char *id, scrim_status *status)
{
    if (!id || !*id)
        return status_fail(status, "an entity's id cannot be empty");
    if (strlen(id) > ECS_LONGEST_ID)
        return status_fail(status, "an entity's id can have at most %d bytes", ECS_LONGEST_ID);
    if (!text_is_utf8(id, strlen(id)))
        return status_fail(status, "an entity's id must be UTF-8");
    return !strchr(id, '/') || status_fail(status, "\"%s\": an entity's id cannot have a '/'", id);
}
