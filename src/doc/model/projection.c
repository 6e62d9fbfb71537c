/* Reading entities' JSON into the world. */
#include "model/model.h"

#include <string.h>

#include "ecs/curves.h"
#include "ecs/names.h"
#include "values/reader.h"

typedef ARRAY(scrim_component) component_list;

typedef struct projection {
    document *self;
    reader in;
    record *subject;
    scrim_component reading;
    component_list wanted;
    bool crowded;
} projection;

json_t *project_merge(json_t *under, json_t *over)
{
    if (!under || !over)
        return json_incref(under ? under : over);
    json_t *merged = json_copy(under), *fields;
    const char *component;
    json_object_foreach (over, component, fields) {
        json_t *beneath = json_object_get(under, component);
        if (json_is_object(beneath) && json_is_object(fields)) {
            json_t *both = json_copy(beneath);
            json_object_update(both, fields);
            json_object_set_new(merged, component, both);
        } else {
            json_object_set(merged, component, fields);
        }
    }
    return merged;
}

static void lay_over(json_t **values, json_t *over)
{
    json_t *merged = project_merge(*values, over);
    json_decref(*values);
    *values = merged;
}

json_t *project_values(const document *self, const char *id, bool with_transient, problems *found)
{
    json_t *values = json_incref(text_equal(id, DOC_ROOT_ID) ? self->root_values : NULL), *overlay;
    if (prototype_is(id)) {
        values = prototype_values(self, id);
        found = NULL; /* whoever asks for it is told of a missing template */
    }
    lay_over(&values, json_object_get(self->entities, id));
    const char *author;
    json_object_foreach (self->overlays, author, overlay)
        if (with_transient)
            lay_over(&values, json_object_get(overlay, id));
    json_t *whole = project_merge(templates_find(&self->templates, id, values, found), values);
    json_decref(values);
    return whole;
}

static bool has(const component_list *list, scrim_component component)
{
    ARRAY_EACH (each, *list)
        if (each->id == component.id)
            return true;
    return false;
}

/* Adds a component, its interfaces, and all that they need. Passing ones are the run world's to add. */
static void want(const scrim_world *world, component_list *wanted, scrim_component component)
{
    const ecs_type *type = ecs_type_of(world, component);
    if (!type || type->desc.passing || has(wanted, component))
        return;
    ARRAY_PUSH(*wanted, component);
    for (const char *const *name = type->desc.needs; *name; name++)
        want(world, wanted, scrim_component_find(world, *name));
    for (const scrim_role *role = type->desc.implements; role->interface_name; role++)
        want(world, wanted, scrim_component_find(world, role->interface_name));
}

static void list_wanted(const scrim_world *world, json_t *values, component_list *wanted)
{
    wanted->count = 0;
    const char *name;
    json_t *fields;
    json_object_foreach (values, name, fields)
        want(world, wanted, ecs_component_for_users(world, name));
}

/* The most basic component that an entity has: entities that share it lie side by side. */
static scrim_component kind_of(const scrim_world *world, const component_list *wanted)
{
    scrim_component kind = {0};
    ARRAY_EACH (each, *wanted) {
        bool basic = each->id >= DOC_COMPONENT_LIMIT && !ecs_type_of(world, *each)->desc.is_interface;
        if (basic && (!kind.id || each->id < kind.id))
            kind = *each;
    }
    return kind;
}

static bool is_unchanged(const record *subject, const json_t *values, const char *name)
{
    const json_t *old = json_object_get(subject->values, name), *now = json_object_get(values, name);
    return !subject->stale && (old == now || json_equal(old, now));
}

void project_warn_of_unknown(const scrim_world *world, const char *id, const char *component, problems *found)
{
    problems_add(found, LOG_WARNING, "%s/%s: unknown component; the nearest is \"%s\"", id, component,
                 ecs_nearest_component(world, component));
}

static void check_names(const projection *work, json_t *values)
{
    const scrim_world *world = work->self->world;
    const char *name, *id = work->subject->id;
    json_t *fields;
    json_object_foreach (values, name, fields) {
        const ecs_type *type = ecs_type_of(world, ecs_component_for_users(world, name));
        if (!type && !is_unchanged(work->subject, values, name))
            project_warn_of_unknown(world, id, name, work->in.found);
        else if (type && type->desc.passing)
            problems_add(work->in.found, LOG_ERROR, "%s/%s: this is state of a running show, and cannot be set", id,
                         name);
        else if (type && type->fleeting && json_object_get(json_object_get(work->self->entities, id), name))
            problems_add(work->in.found, LOG_ERROR, "%s/%s: this is never saved, so only a transient patch can set it",
                         id, name);
        else if (type && type->root_only && !text_equal(id, DOC_ROOT_ID))
            problems_add(work->in.found, LOG_ERROR, "%s/%s: only the entity \"%s\" can have this", id, name,
                         DOC_ROOT_ID);
    }
}

static void check_exclusions(const projection *work)
{
    const scrim_world *world = work->self->world;
    ARRAY_EACH (role, work->wanted) {
        const scrim_component_desc *shared = &ecs_type_of(world, *role)->desc;
        const char *first = NULL;
        for (size_t i = 0; shared->exclusive && i < work->wanted.count; i++) {
            const ecs_type *type = ecs_type_of(world, work->wanted.items[i]);
            if (type->desc.is_interface || !ecs_type_implements(type, shared->name))
                continue;
            if (first)
                problems_add(work->in.found, LOG_ERROR, "%s/%s: cannot go with %s/%s, as an entity has only one %s",
                             work->subject->id, type->desc.name, work->subject->id, first, shared->name);
            first = first ? first : type->desc.name;
        }
    }
}

static void warn_of_idle_curves(const projection *work, const ecs_type *type, const void *value)
{
    for (uint32_t i = 0; i < type->desc.field_count; i++) {
        if (type->desc.fields[i].meaning != ECS_CURVES)
            continue;
        const scrim_list *list = (const scrim_list *)((const char *)value + type->desc.fields[i].offset);
        for (size_t k = 0; k < list->count; k++) {
            scrim_component keyed = ((const curve *)list->items)[k].place.component;
            if (!has(&work->wanted, keyed))
                problems_add(work->in.found, LOG_WARNING, "%s/%s: the entity has no %s, so those keys do nothing",
                             work->subject->id, type->desc.name, ecs_type_of(work->self->world, keyed)->desc.name);
        }
    }
}

void project_warn_of_idle_curves(const document *self, const record *subject, const ecs_type *type, const void *value,
                                 problems *found)
{
    if (!type->desc.field_count || type->desc.fields->meaning != ECS_CURVES)
        return;
    projection work = {.self = (document *)self, .in.found = found, .subject = (record *)subject};
    list_wanted(self->world, subject->values, &work.wanted);
    warn_of_idle_curves(&work, type, value);
    ARRAY_FREE(work.wanted);
}

static scrim_entity add_mention(void *context, const scrim_field *top, const scrim_field *leaf, const char *text)
{
    projection *work = context;
    scrim_status status;
    if (!work->crowded && !limits_admit_id(work->self, text, &status)) {
        problems_add(work->in.found, LOG_ERROR, "%s: %s", work->in.address.data, status.message);
        work->crowded = true;
    }
    if (work->crowded && !map_get(&work->self->records, text))
        return (scrim_entity){0};
    mention like = {.from = work->subject, .component = work->reading, .top = top, .leaf = leaf};
    return record_mention(work->self, like, text)->entity;
}

static void remove_unwanted(const projection *work)
{
    scrim_world *world = work->self->world;
    record *subject = work->subject;
    for (scrim_component each = {0}; (each = ecs_next_component(world, subject->entity, each)).id;) {
        if (ecs_type_of(world, each)->derived || has(&work->wanted, each))
            continue;
        record_drop_mentions(work->self, subject, each);
        scrim_remove(world, subject->entity, each);
        limits_note_change(work->self, each);
        subject->shrunk = true;
    }
}

static void project_component(projection *work, scrim_component component, const json_t *values)
{
    scrim_world *world = work->self->world;
    const ecs_type *type = ecs_type_of(world, component);
    record *subject = work->subject;
    if (type->desc.is_interface ||
        (scrim_get(world, subject->entity, component) && is_unchanged(subject, values, type->desc.name)))
        return;
    record_drop_mentions(work->self, subject, component);
    limits_note_change(work->self, component);
    work->reading = component;
    size_t errors = work->in.found->errors;
    void *value = read_component(&work->in, type, json_object_get(values, type->desc.name));
    if (work->in.found->errors == errors)
        prepare_component(work->self, subject, component, value, work->in.found);
    warn_of_idle_curves(work, type, value);
    ecs_type_assign(type, scrim_add(world, subject->entity, component), value);
    ecs_type_release_values(type, value);
    free(value);
}

static void check_together(const projection *work)
{
    ARRAY_EACH (component, work->wanted) {
        const ecs_type *type = ecs_type_of(work->self->world, *component);
        scrim_status status;
        const char *field =
            type->check_entity ? type->check_entity(work->self->world, work->subject->entity, &status) : NULL;
        if (field)
            problems_add(work->in.found, LOG_ERROR, "%s/%s/%s: %s", work->subject->id, type->desc.name, field,
                         status.message);
    }
}

/* Trades a reference to an entity's values for one that has the presets of its components beneath them. */
static json_t *with_presets(const scrim_world *world, json_t *values)
{
    json_t *whole = json_incref(values), *fields;
    const char *name;
    json_object_foreach (values, name, fields) {
        const ecs_type *type = ecs_type_of(world, ecs_component_for_users(world, name));
        if (!type || !type->preset.component)
            continue;
        json_t *beneath = json_pack("{s:{s:s}}", type->preset.component, type->preset.field, type->preset.choice);
        lay_over(&beneath, whole);
        json_decref(whole);
        whole = beneath;
    }
    json_decref(values);
    return whole;
}

/* Takes over the reference to `values`. */
static void project_record(projection *work, record *subject, json_t *values)
{
    work->subject = subject;
    text_truncate(&work->in.address, 0);
    text_add(&work->in.address, subject->id);
    if (subject->stale)
        record_drop_mentions(work->self, subject, (scrim_component){0});
    list_wanted(work->self->world, values, &work->wanted);
    check_names(work, values);
    check_exclusions(work);
    remove_unwanted(work);
    ARRAY_EACH (component, work->wanted)
        project_component(work, *component, values);
    check_together(work);
    stream_lay_over(work->self, subject);
    ecs_name_set(work->self->world, subject->entity, subject->id, values && !prototype_is(subject->id));
    subject->shrunk |= subject->values && !values;
    json_decref(subject->values);
    subject->values = values;
    subject->lasting = json_object_get(work->self->entities, subject->id) != NULL;
    subject->pending = subject->stale = false;
    subject->reread = true;
}

void project_pending(document *self, problems *found)
{
    projection work = {.self = self, .in = {.world = self->world, .found = found, .link = add_mention}};
    work.in.context = &work;
    self->round++;

    /* All get their handles first, so that one that is referred to early is still put beside its own kind. */
    size_t count = self->pending.count;
    json_t **values = memory_zeroed(count * sizeof *values);
    for (size_t i = 0; i < count; i++) {
        record *each = self->pending.items[i];
        values[i] = with_presets(self->world, project_values(self, each->id, true, found));
        if (each->entity.bits)
            continue;
        list_wanted(self->world, values[i], &work.wanted);
        each->entity = scrim_entity_create(self->world, kind_of(self->world, &work.wanted));
    }
    for (size_t i = 0; i < count; i++)
        project_record(&work, self->pending.items[i], values[i]);
    rules_check(self, self->pending.items, count, work.crowded, found);
    limits_check_totals(self, found);
    self->pending.count = 0;

    free(values);
    ARRAY_FREE(work.wanted);
    free(work.in.address.data);
    if (prototypes_touch(self))
        project_pending(self, found);
}
