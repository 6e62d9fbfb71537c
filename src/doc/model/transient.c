/* Transient values: each author's lie over the lasting ones, and are in no file, journal or undo list. */
#include "model/model.h"

#include "model/steps.h"

static json_t *member_object(json_t *parent, const char *key)
{
    if (!json_object_get(parent, key))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

/* Null `components` takes the entity out. An author with nothing left is forgotten. */
static void put_overlay(document *self, const char *author, const char *id, json_t *components)
{
    json_t *overlay = member_object(self->overlays, author);
    record_touch(self, record_for(self, id), false);
    if (components)
        json_object_set(overlay, id, components);
    else
        json_object_del(overlay, id);
    if (!json_object_size(overlay))
        json_object_del(self->overlays, author);
}

void project_quietly(document *self)
{
    problems known = {0};
    project_pending(self, &known);
    problems_finish(&known);
}

static bool binds_entities(const scrim_field *field)
{
    for (uint32_t i = 0; i < field->field_count; i++)
        if (binds_entities(&field->fields[i]))
            return true;
    return field->unique || field->owned || field->acyclic;
}

/* A rule between entities has to hold without the transient values too, so they may not change what it reads. */
static bool may_be_transient(const scrim_world *world, const step *given, scrim_status *status)
{
    const ecs_type *type = ecs_type_of(world, ecs_component_for_users(world, given->component));
    bool binds = type && type->root_only;
    for (uint32_t i = 0; type && i < type->desc.field_count; i++) {
        const scrim_field *field = &type->desc.fields[i];
        bool named =
            given->field ? text_equal(given->field, field->name) : !!json_object_get(given->value, field->name);
        binds |= named && binds_entities(field);
    }
    return !binds ||
           status_fail(status, "%s/%s: this cannot be changed by a transient patch", given->id, given->component);
}

/* `next` holds the author's new overlay for each entity that the patch names; null for one that has none. */
static bool run_transient_step(document *self, const char *author, const json_t *json, json_t *next,
                               scrim_status *status)
{
    step given;
    if (!step_parse(json, &given, status))
        return false;
    bool lasting = json_object_get(self->entities, given.id) || text_equal(given.id, DOC_ROOT_ID);
    if (given.kind == STEP_RENAME || (given.kind == STEP_DESTROY && lasting))
        return status_fail(status, "%s: a transient patch cannot delete or rename a lasting entity", given.id);
    if (lasting && given.kind == STEP_SET && !may_be_transient(self->world, &given, status))
        return false;

    json_t *current = json_object_get(next, given.id), *scratch = json_object();
    current = current ? current : json_object_get(json_object_get(self->overlays, author), given.id);
    if (json_is_object(current))
        json_object_set(scratch, given.id, current);
    else if (lasting)
        member_object(scratch, given.id);
    json_object_set(next, given.id, json_null()); /* so that the step need not copy what the last one made */
    rewriter cleaner = rewriter_to_clean(self->world);
    bool good = step_run(&(step_runner){.entities = scratch, .cleaner = &cleaner}, json, status);
    json_t *result = json_object_get(scratch, given.id);
    json_object_set(next, given.id, result ? result : json_null());
    json_decref(scratch);
    return good;
}

/* Exchanges the author's overlays with those in `others`. */
static void exchange(document *self, const char *author, json_t *others)
{
    const char *id;
    json_t *components;
    json_object_foreach (others, id, components) {
        json_t *old = json_incref(json_object_get(json_object_get(self->overlays, author), id));
        put_overlay(self, author, id, json_is_object(components) ? components : NULL);
        json_object_set_new(others, id, old ? old : json_null());
    }
}

static bool try_overlays(document *self, const char *author, json_t *next, problems *warnings, scrim_status *status)
{
    problems found = {0};
    exchange(self, author, next);
    project_pending(self, &found);
    bool good = problems_pass(&found, status);
    if (!good) {
        exchange(self, author, next);
        project_quietly(self);
    }
    problems_move(&found, good ? warnings : NULL);
    return good;
}

/* `rivals` gets, by author and id, the overlays of others without the fields that the step sets: the newest wins. */
static void outbid(const document *self, const char *author, const json_t *json, json_t *rivals)
{
    step given;
    if (!step_parse(json, &given, NULL) || given.kind != STEP_SET)
        return;
    const char *rival, *name;
    json_t *overlay, *value;
    json_object_foreach (self->overlays, rival, overlay) {
        const json_t *theirs = json_object_get(overlay, given.id);
        if (text_equal(rival, author) || !json_object_get(theirs, given.component))
            continue;
        json_t *rest = member_object(rivals, rival);
        if (!json_object_get(rest, given.id))
            json_object_set_new(rest, given.id, json_deep_copy(theirs));
        json_t *fields = json_object_get(json_object_get(rest, given.id), given.component);
        if (given.field)
            json_object_del(fields, given.field);
        else
            json_object_foreach ((json_t *)given.value, name, value)
                json_object_del(fields, name);
    }
}

static void exchange_all(document *self, json_t *by_author)
{
    const char *author;
    json_t *others;
    json_object_foreach (by_author, author, others)
        exchange(self, author, others);
}

static bool try_over_rivals(document *self, const patch *edit, json_t *next, problems *warnings, scrim_status *status)
{
    json_t *rivals = json_object();
    for (size_t i = 0; i < json_array_size(edit->steps); i++)
        outbid(self, edit->author, json_array_get(edit->steps, i), rivals);
    exchange_all(self, rivals);
    bool good = try_overlays(self, edit->author, next, warnings, status);
    if (!good) {
        exchange_all(self, rivals);
        project_quietly(self);
    }
    json_decref(rivals);
    return good;
}

bool transient_apply(document *self, const patch *edit, problems *warnings, scrim_status *status)
{
    json_t *next = json_object();
    bool good = limits_admit_steps(self, edit->steps, status);
    for (size_t i = 0; good && i < json_array_size(edit->steps); i++)
        good = run_transient_step(self, edit->author, json_array_get(edit->steps, i), next, status);
    good = good && try_over_rivals(self, edit, next, warnings, status);
    if (good)
        streams_end_named(self, edit);
    json_decref(next);
    record_collect(self);
    return good;
}

void transient_lift(document *self, const char *id, json_t *aside)
{
    const char *author;
    json_t *overlay;
    void *next;
    json_object_foreach_safe (self->overlays, next, author, overlay) {
        if (!json_object_get(overlay, id))
            continue;
        /* True marks the values of a lasting entity, which go when it does. */
        const record *known = map_get(&self->records, id);
        bool lasting = known && known->lasting;
        json_object_set_new(member_object(aside, author), id, json_pack("[Ob]", json_object_get(overlay, id), lasting));
        put_overlay(self, author, id, NULL);
    }
}

static bool try_quietly(document *self, const char *author, json_t *next)
{
    const bool good = try_overlays(self, author, next, NULL, NULL);
    json_decref(next);
    return good;
}

void transient_restore(document *self, json_t *aside, const char *except_author)
{
    const char *author, *id;
    json_t *lifted, *entry;
    json_object_foreach (aside, author, lifted) {
        if (text_equal(author, except_author))
            continue;
        json_t *kept = json_object();
        json_object_foreach (lifted, id, entry)
            if (json_is_false(json_array_get(entry, 1)) || json_object_get(self->entities, id))
                json_object_set(kept, id, json_array_get(entry, 0));
        /* One by one costs the square of their number, and is needed only to find those that no longer fit. */
        if (!try_quietly(self, author, json_copy(kept)))
            json_object_foreach (kept, id, entry)
                try_quietly(self, author, json_pack("{s:O}", id, entry));
        json_decref(kept);
    }
}

void doc_drop_transient(document *self, const char *author)
{
    author = author ? author : "";
    const char *id;
    json_t *components;
    json_object_foreach (json_object_get(self->overlays, author), id, components)
        record_touch(self, record_for(self, id), false);
    json_object_del(self->overlays, author);
    streams_end_all(self, author);
    project_quietly(self);
    record_collect(self);
}
