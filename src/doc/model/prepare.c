/* What a document does for a component that prepares itself (ecs/prepare.h), and the prototypes that this brings.
 *
 * A prototype is a record whose id is "template/NAME", which no user's can be. It has its template's values for as long
 * as something mentions it, and is read into the world like any entity, but is not listed. */
#include "model/model.h"

#include <string.h>

#include "base/shared.h"
#include "doc/value.h"
#include "ecs/prepare.h"

#define PROTOTYPE_PREFIX "template/"

typedef struct preparation {
    ecs_preparer offered; /* first, so that it is the whole */
    document *self;
    record *subject;
    scrim_component component;
    problems *found;
    bool reviewing; /* so nothing may change */
} preparation;

bool prototype_is(const char *id)
{
    return text_starts_with(id, PROTOTYPE_PREFIX);
}

json_t *prototype_values(const document *self, const char *id)
{
    const record *own = map_get(&self->records, id);
    return own && own->in ? json_pack("{s:{ss}}", "from", "template", id + strlen(PROTOTYPE_PREFIX)) : NULL;
}

bool prototypes_touch(document *self)
{
    for (size_t i = 0; i < self->noted.count; i++) {
        record *each = self->noted.items[i];
        if (prototype_is(each->id) && !each->in != !each->values)
            record_touch(self, each, false);
    }
    return self->pending.count > 0;
}

static char *address_of(const preparation *work, const char *field)
{
    return text_format("%s/%s/%s", work->subject->id, ecs_type_of(work->self->world, work->component)->desc.name,
                       field);
}

static void complain(const ecs_preparer *offered, log_level level, const char *field, const char *message)
{
    const preparation *work = (const preparation *)offered;
    char *address = address_of(work, field);
    problems_add(work->found, level, "%s: %s", address, message);
    free(address);
}

static bool read_json(const ecs_preparer *offered, const char *field, const scrim_field *like, const ecs_place *place,
                      const char *json, ecs_value *value)
{
    const preparation *work = (const preparation *)offered;
    char *address = address_of(work, field);
    scrim_status status;
    json_t *given = doc_json_parse(json, strlen(json), address, &status);
    bool good = given && value_read_live(offered->world, like, place, given, address, value, &status);
    if (!good)
        problems_add(work->found, LOG_ERROR, "%s", status.message);
    json_decref(given);
    free(address);
    return good;
}

static scrim_entity ask_for_prototype(const ecs_preparer *offered, const char *field, const char *template_name)
{
    const preparation *work = (const preparation *)offered;
    const scrim_component_desc *desc = &ecs_type_of(offered->world, work->component)->desc;
    const scrim_field *naming = ecs_field_find(desc->fields, desc->field_count, field);
    char *address = address_of(work, field), *id = text_format(PROTOTYPE_PREFIX "%s", template_name);
    templates_find_named(&work->self->templates, address, template_name, work->found);
    mention like = {.from = work->subject, .component = work->component, .top = naming, .leaf = naming};
    scrim_entity prototype = work->reviewing ? (scrim_entity){0} : record_mention(work->self, like, id)->entity;
    free(address);
    free(id);
    return prototype;
}

void prepare_component(document *self, record *subject, scrim_component component, void *value, problems *found)
{
    ecs_prepare *prepare = ecs_type_of(self->world, component)->prepare;
    /* Nothing in a prototype acts, and one that asked for itself would never be let go. */
    if (!prepare || prototype_is(subject->id))
        return;
    preparation work = {{self->world, complain, read_json, ask_for_prototype}, self, subject, component, found};
    *(const void **)value = prepare(value, &work.offered);
}

void prepare_review(const document *self, const record *subject, scrim_component component, problems *found)
{
    ecs_prepare *prepare = ecs_type_of(self->world, component)->prepare;
    const void *value = scrim_get(self->world, subject->entity, component);
    preparation work = {{self->world, complain, read_json, ask_for_prototype},
                        (document *)self,
                        (record *)subject,
                        component,
                        found,
                        true};
    if (prepare && value)
        shared_release(prepare(value, &work.offered));
}
