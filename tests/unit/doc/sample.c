#include "sample.h"

static const scrim_field point_fields[] = {SCRIM_FIELD(point, at, .initial = "[1, 2]"), SCRIM_FIELD(point, name)};
static const scrim_field setting_fields[] = {SCRIM_FIELD(setting, key), SCRIM_FIELD(setting, level, .max = 9)};

static const scrim_field thing_fields[] = {
    SCRIM_FIELD(thing, on, .live = true),
    SCRIM_FIELD(thing, mode, .choices = SCRIM_NAMES("slow", "fast"), .live = true),
    SCRIM_FIELD(thing, count, .max = 100),
    SCRIM_FIELD(thing, limit, .max = 100, .optional = true),
    SCRIM_FIELD(thing, level, .initial = "0.5", .max = 1, .live = true),
    SCRIM_FIELD(thing, size, .initial = "[1, 1, 1]", .flat = true, .live = true),
    SCRIM_FIELD(thing, color, .meaning = SCRIM_COLOR),
    SCRIM_FIELD(thing, rate, .initial = "30", .min = 1, .max = 1000),
    SCRIM_FIELD(thing, note, .live = true),
    SCRIM_FIELD(thing, file, .meaning = SCRIM_PATH),
    SCRIM_FIELD(thing, watch, .meaning = SCRIM_ADDRESS),
    SCRIM_FIELD(thing, code, .unique = true),
    SCRIM_FIELD(thing, extra, .meaning = SCRIM_JSON),
    SCRIM_FIELD(thing, home, SCRIM_FIELDS(point_fields)),
    SCRIM_FIELD(thing, points, SCRIM_ITEMS(point, SCRIM_FIELDS(point_fields))),
    SCRIM_FIELD(thing, settings, .meaning = SCRIM_MAP, SCRIM_ITEMS(setting, SCRIM_FIELDS(setting_fields))),
};

static const char *check_thing(const void *value, scrim_status *status)
{
    const thing *given = value;
    if (given->limit < 0 || given->count <= given->limit)
        return NULL;
    status_set(status, "must be within the limit");
    return "count";
}

const scrim_component_desc thing_desc =
    SCRIM_COMPONENT(thing, .name = "thing", SCRIM_FIELDS(thing_fields), .check = check_thing);

static const scrim_field node_fields[] = {
    SCRIM_FIELD(node, buddy, .target = "thing"),
    SCRIM_FIELD(node, parent, .acyclic = true),
    SCRIM_FIELD(node, parts, SCRIM_ITEMS(scrim_entity, .owned = true)),
};

static const scrim_field curves_fields[] = {
    {sizeof(scrim_field), "", .bytes = sizeof(scrim_list), .type = SCRIM_LIST, .meaning = ECS_CURVES},
};

document *sample_create(const doc_desc *desc)
{
    const scrim_component_desc descs[] = {
        thing_desc,
        SCRIM_COMPONENT(node, .name = "node", SCRIM_FIELDS(node_fields)),
        SCRIM_COMPONENT(scrim_list, .name = "curves", SCRIM_FIELDS(curves_fields)),
        {sizeof *descs, "shape", .is_interface = true, .exclusive = true, .needs = SCRIM_NAMES("thing")},
        {sizeof *descs, "square", .implements = SCRIM_ROLES({"shape"})},
        {sizeof *descs, "round", .implements = SCRIM_ROLES({"shape"})},
        {sizeof *descs, "timer", .passing = true},
    };
    document *doc = doc_create(desc ? desc : &(doc_desc){0});
    scrim_status status;
    for (size_t i = 0; i < COUNT_OF(descs); i++)
        if (!scrim_component_register(doc_world(doc), &descs[i], &status).id)
            fail_msg("%s", status.message);
    return doc;
}

json_t *sample_json(const char *text)
{
    char *quoted = requoted(text);
    scrim_status status;
    json_t *json = doc_json_parse(quoted, strlen(quoted), "test", &status);
    if (!json)
        fail_msg("%s", status.message);
    free(quoted);
    return json;
}

static json_t *object_of(const char *inside)
{
    char *text = text_format("{%s}", inside);
    json_t *json = sample_json(text);
    free(text);
    return json;
}

char *problems_text(problems *found)
{
    static const char *const levels[] = {"info", "warning", "error"};
    text_buffer text = {0};
    ARRAY_EACH (each, found->list)
        text_add_format(&text, "%s: %s\n", levels[each->level], each->text);
    problems_finish(found);
    return text_take(&text);
}

static document *load(const char *entities, char **said)
{
    document *doc = sample_create(NULL);
    json_t *root = json_pack("{s:o}", "entities", object_of(entities));
    problems found = {0};
    doc_load(doc, root, &found);
    json_decref(root);
    *said = problems_text(&found);
    return doc;
}

document *sample_load(const char *entities)
{
    char *said;
    document *doc = load(entities, &said);
    if (strstr(said, "error: "))
        fail_msg("%s", said);
    free(said);
    return doc;
}

char *sample_problems(const char *entities)
{
    char *said;
    doc_destroy(load(entities, &said));
    return said;
}

bool sample_try(document *doc, const char *merge, patch how, scrim_status *status)
{
    json_t *given = object_of(merge);
    how.steps = json_array();
    bool good = doc_merge_steps(doc, given, how.transient ? how.author : NULL, how.steps, status) &&
                doc_apply(doc, &how, NULL, status);
    json_decref(how.steps);
    json_decref(given);
    return good;
}

void sample_edit(document *doc, const char *merge)
{
    scrim_status status;
    if (!sample_try(doc, merge, (patch){0}, &status))
        fail_msg("%s", status.message);
}

void sample_apply(document *doc, json_t *steps)
{
    scrim_status status;
    if (!doc_apply(doc, &(patch){steps}, NULL, &status))
        fail_msg("%s", status.message);
    json_decref(steps);
}

static const void *component_of(const document *doc, const char *id, const char *name)
{
    const scrim_world *world = doc_world(doc);
    return scrim_get(world, ecs_name_find(world, id), scrim_component_find(world, name));
}

const thing *thing_of(const document *doc, const char *id)
{
    return component_of(doc, id, "thing");
}

const node *node_of(const document *doc, const char *id)
{
    return component_of(doc, id, "node");
}

char *sample_state(const document *doc)
{
    json_t *effective = doc_effective_entities(doc);
    char *file = doc_text(doc, doc_entities(doc)), *values = doc_text(doc, effective);
    char *state = text_format("%s%s", file, values);
    free(file);
    free(values);
    json_decref(effective);
    return state;
}

void assert_set(const document *doc, const char *entities)
{
    json_t *wanted = object_of(entities);
    char *got = doc_json_text(doc_entities(doc), 0), *want = doc_json_text(wanted, 0);
    assert_string_equal(got, want);
    free(got);
    free(want);
    json_decref(wanted);
}
