#include "model/steps.h"

#include "doc/limits.h"
#include "values/reader.h"

bool step_value_is_shallow(const char *id, const json_t *value, int levels_above, scrim_status *status)
{
    return !doc_json_is_deeper(value, DOC_DEEPEST_ENTITY - levels_above) ||
           status_fail(status, "%s: a value can be nested at most %d deep", id, DOC_DEEPEST_ENTITY);
}

bool step_parse(const json_t *json, step *result, scrim_status *status)
{
    static const char *const names[] = {"create", "destroy", "rename", "set", "unset", "tidy", NULL};
    static const size_t lengths[] = {3, 2, 3, 5, 4, 3};
    int kind = choice_index(names, json_string_value(json_array_get(json, 0)));
    if (kind < 0 || json_array_size(json) != lengths[kind])
        return status_fail(status, "a patch has a step that is not create, destroy, rename, set or unset");
    const char *third = json_string_value(json_array_get(json, 2));
    *result = (step){.kind = (step_kind)kind,
                     .id = json_string_value(json_array_get(json, 1)),
                     .new_id = kind == STEP_RENAME ? third : NULL,
                     .component = kind >= STEP_SET ? third : NULL,
                     .field = json_string_value(json_array_get(json, 3)),
                     .value = json_array_get(json, kind == STEP_CREATE ? 2 : 4)};
    if (!patch_id_is_valid(result->id, status) || (kind == STEP_RENAME && !patch_id_is_valid(third, status)))
        return false;
    if (!step_value_is_shallow(result->id, result->value, !!result->component + !!result->field, status))
        return false;
    return kind < STEP_SET || third || status_fail(status, "%s: a step names no component", result->id);
}

static json_t *clean_value(const step_runner *runner, const step *given)
{
    if (!runner->cleaner)
        return json_incref(given->value);
    if (given->kind == STEP_CREATE)
        return rewrite_entity(runner->cleaner, given->value);
    return given->field ? rewrite_field(runner->cleaner, given->component, given->field, given->value)
                        : rewrite_component(runner->cleaner, given->component, given->value);
}

/* An object that nothing but `parent` holds, and so may be changed. Copying it for every step would cost the square of
 * their number. */
static json_t *own_member(json_t *parent, const char *key)
{
    json_t *member = json_object_get(parent, key);
    if (!json_is_object(member) || __atomic_load_n(&member->refcount, __ATOMIC_ACQUIRE) > 1)
        json_object_set_new(parent, key, json_is_object(member) ? json_copy(member) : json_object());
    return json_object_get(parent, key);
}

static void note_change(json_t *steps, const step *at, json_t *value)
{
    if (steps && value)
        patch_set(steps, at->id, at->component, at->field, json_incref(value));
    else if (steps)
        patch_unset(steps, at->id, at->component, at->field);
}

/* Gives a component or a field a value, or none. Takes over its reference. */
static void change(const step_runner *runner, const step *at, json_t *entity, json_t *value)
{
    json_t *component = json_object_get(entity, at->component);
    json_t *old = at->field ? json_object_get(component, at->field) : component;
    if (old == value || json_equal(old, value)) {
        json_decref(value);
        return;
    }
    /* By the time this is undone, another author may have set something in the component that it brings. */
    bool brings_empty_component = !component && (at->field || (json_is_object(value) && !json_object_size(value)));
    if (runner->inverse && brings_empty_component)
        json_array_append_new(runner->inverse, json_pack("[sss]", "tidy", at->id, at->component));
    if (at->field || !brings_empty_component)
        note_change(runner->inverse, at, old);
    note_change(runner->done, at, value);
    json_t *holder = own_member(runner->entities, at->id);
    holder = at->field ? own_member(holder, at->component) : holder;
    const char *key = at->field ? at->field : at->component;
    if (value)
        json_object_set_new(holder, key, value);
    else
        json_object_del(holder, key);
}

static bool create(const step_runner *runner, const step *given, scrim_status *status)
{
    if (!json_is_object(given->value))
        return status_fail(status, "%s: an entity must be an object of components", given->id);
    if (json_object_get(runner->entities, given->id))
        return status_fail(status, "there is already an entity \"%s\"", given->id);
    json_t *components = clean_value(runner, given);
    json_object_set_new(runner->entities, given->id, components);
    if (runner->done)
        patch_create(runner->done, given->id, json_incref(components));
    if (runner->inverse)
        patch_destroy(runner->inverse, given->id);
    return true;
}

static void destroy(const step_runner *runner, const step *given, json_t *entity)
{
    if (runner->done)
        patch_destroy(runner->done, given->id);
    if (runner->inverse)
        patch_create(runner->inverse, given->id, json_incref(entity));
    json_object_del(runner->entities, given->id);
}

static bool rename_entity(const step_runner *runner, const step *given, json_t *entity, scrim_status *status)
{
    if (json_object_get(runner->entities, given->new_id))
        return status_fail(status, "there is already an entity \"%s\"", given->new_id);
    if (runner->done)
        patch_rename(runner->done, given->id, given->new_id);
    if (runner->inverse)
        patch_rename(runner->inverse, given->new_id, given->id);
    json_object_set(runner->entities, given->new_id, entity);
    json_object_del(runner->entities, given->id);
    return true;
}

bool step_run(const step_runner *runner, const json_t *json, scrim_status *status)
{
    step given;
    if (!step_parse(json, &given, status))
        return false;
    if (given.kind == STEP_CREATE)
        return create(runner, &given, status);
    json_t *entity = json_object_get(runner->entities, given.id);
    if (!json_is_object(entity))
        return runner->lenient || status_fail(status, "there is no entity \"%s\"", given.id);
    if (given.kind == STEP_RENAME)
        return rename_entity(runner, &given, entity, status);
    if (given.kind == STEP_DESTROY)
        destroy(runner, &given, entity);
    else if (given.kind != STEP_TIDY || !json_object_size(json_object_get(entity, given.component)))
        change(runner, &given, entity, given.kind == STEP_SET ? clean_value(runner, &given) : NULL);
    return true;
}

json_t *steps_reversed(const json_t *steps)
{
    json_t *reversed = json_array();
    for (size_t i = json_array_size(steps); i-- > 0;)
        json_array_append(reversed, json_array_get(steps, i));
    return reversed;
}
