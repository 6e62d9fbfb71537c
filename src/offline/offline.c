#include "offline.h"

#include <scrim/show.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/shared.h"
#include "doc/value.h"
#include "ecs/names.h"
#include "ecs/places.h"
#include "rules/operations.h"
#include "rules/rules.h"

/* Takes over the reference. Null gives null. */
static const char *hand_out_json(scrim_offline *self, json_t *value)
{
    char *text = value ? doc_json_text(value, 0) : NULL;
    json_decref(value);
    free(self->text);
    return self->text = text;
}

static bool create_file(const document *empty, const char *path, scrim_status *status)
{
    char *text = doc_text(empty, doc_entities(empty));
    bool good = file_create(path, text, strlen(text), status);
    free(text);
    return good;
}

static bool load(scrim_offline *self, const char *path, int32_t mode, scrim_status *status)
{
    if (mode == SCRIM_OPEN_CREATE && !create_file(self->doc, path, status))
        return false;
    if (mode == SCRIM_OPEN_READ)
        store_read(self->doc, path, &self->warnings);
    else
        self->file = store_open(self->doc, path, &self->warnings);
    if (!problems_pass(&self->warnings, status))
        return false;
    doc_set_recorder(self->doc, (doc_recorder){0});
    self->on_disk = json_copy(doc_entities(self->doc));
    rules_review(self->doc, &self->warnings);
    chain_reviewer_update(self->chains, &self->warnings);
    return true;
}

scrim_offline *scrim_offline_open(const char *path, int32_t mode, scrim_status *status)
{
    scrim_offline *self = NEW(scrim_offline);
    char *folder = path_folder(path);
    self->doc = rules_document_create(folder);
    free(folder);
    self->indexer = schedule_indexer_create(doc_world(self->doc));
    self->chains = chain_reviewer_create(doc_world(self->doc));
    self->bake_files = json_object();
    if (load(self, path, mode, status))
        return self;
    scrim_offline_close(self);
    return NULL;
}

/* It cannot be undone. */
static bool become(document *doc, json_t *entities, scrim_status *status)
{
    patch difference = {.steps = json_array(), .exact = true, .permanent = true};
    patch_add_difference(difference.steps, doc_entities(doc), entities);
    bool good = doc_apply(doc, &difference, NULL, status);
    json_decref(difference.steps);
    return good;
}

void scrim_offline_close(scrim_offline *self)
{
    /* A store clears its journal if the document equals the file, which edits that it never heard of can cause. */
    if (self->file && self->on_disk && !store_has_unsaved_edits(self->file))
        become(self->doc, self->on_disk, NULL);
    store_close(self->file);
    chain_reviewer_destroy(self->chains);
    schedule_indexer_destroy(self->indexer);
    doc_destroy(self->doc);
    json_decref(self->on_disk);
    json_decref(self->bake_files);
    problems_finish(&self->warnings);
    shared_release(self->lent);
    free(self->text);
    free(self);
}

bool scrim_offline_save(scrim_offline *self, scrim_status *status)
{
    if (!self->file)
        return status_fail(status, "the show was opened read-only, so it cannot be saved");
    if (!store_save(self->file, &self->warnings, status))
        return false;
    json_decref(self->on_disk);
    self->on_disk = json_copy(doc_entities(self->doc));
    return true;
}

/* Where a clip with no duration ends depends on its media. */
static bool knows_length(const document *doc, const char *id, scrim_status *status)
{
    json_t *values = id ? doc_entity_values(doc, id) : NULL;
    bool known = !(json_object_get(values, "clip") || json_object_get(values, "bake")) ||
                 json_object_get(json_object_get(values, "layer"), "duration");
    json_decref(values);
    return known || status_fail(status, "only a running show knows how long \"%s\" is; set %s/layer/duration", id, id);
}

static bool knows_lengths(const document *doc, const char *name, const json_t *arguments, scrim_status *status)
{
    if (text_equal(name, "trim") || text_equal(name, "split"))
        return knows_length(doc, json_string_value(json_object_get(arguments, "id")), status);
    const char *id;
    json_t *unused;
    json_object_foreach (text_starts_with(name, "ripple_") ? doc_entities(doc) : NULL, id, unused)
        if (!knows_length(doc, id, status))
            return false;
    return true;
}

static json_t *operate(scrim_offline *self, const char *name, const char *json, const patch *how, scrim_status *status)
{
    if (text_equal(name, "sample") && !offline_read_bakes(self, status))
        return NULL;
    json_t *arguments = doc_json_parse(json, strlen(json), name, status), *reply = NULL;
    if (!text_equal(name, "merge"))
        schedule_indexer_update(self->indexer);
    if (text_equal(name, "physics"))
        offline_read_kept_meshes(self);
    if (arguments && knows_lengths(self->doc, name, arguments, status))
        reply = operation_apply_to(self->doc, &stage_at_rest, name, arguments, how, &self->warnings, status);
    json_decref(arguments);
    return reply;
}

const char *scrim_offline_edit(scrim_offline *self, const char *name, const char *json, const char *group,
                               bool transient, scrim_status *status)
{
    bool good = true;
    json_t *reply = NULL;
    if (text_equal(name, "undo"))
        good = doc_undo(self->doc, NULL, status);
    else if (text_equal(name, "redo"))
        good = doc_redo(self->doc, NULL, status);
    else if (text_equal(name, "clear"))
        good = become(self->doc, reply = json_object(), status);
    else if (text_equal(name, "drop_transient"))
        doc_drop_transient(self->doc, NULL);
    else
        good = (reply = operate(self, name, json ? json : "{}", &(patch){.group = group, .transient = transient},
                                status)) != NULL;
    chain_reviewer_update(self->chains, &self->warnings);
    const char *text = hand_out_json(self, reply ? reply : json_object());
    return good ? text : NULL;
}

static json_t *list_ids(const scrim_world *world, const char *having)
{
    scrim_component wanted = having ? ecs_component_for_users(world, having) : ECS_NAME;
    json_t *ids = json_array();
    for (scrim_entity each = {0}; (each = ecs_name_next(world, each)).bits;)
        if (scrim_get(world, each, wanted))
            json_array_append_new(ids, json_string(ecs_name_of(world, each)));
    return ids;
}

static json_t *take_warnings(problems *warnings)
{
    json_t *texts = json_array();
    ARRAY_EACH (each, warnings->list)
        json_array_append_new(texts, doc_json_message(each->text));
    problems_finish(warnings);
    *warnings = (problems){0};
    return texts;
}

static json_t *read_entity(const document *doc, const char *id, bool only_set)
{
    if (!ecs_name_find(doc_world(doc), id).bits)
        return json_null();
    json_t *entity = only_set ? json_incref(json_object_get(doc_entities(doc), id)) : doc_effective_entity(doc, id);
    return entity ? entity : json_object();
}

static json_t *read_json(scrim_offline *self, const char *name, const char *argument, scrim_status *status)
{
    const document *doc = self->doc;
    if (text_equal(name, "entities"))
        return argument ? read_entity(doc, argument, false) : doc_effective_entities(doc);
    if (text_equal(name, "set"))
        return argument ? read_entity(doc, argument, true) : json_incref(doc_entities(doc));
    if (text_equal(name, "ids"))
        return list_ids(doc_world(doc), argument);
    if (text_equal(name, "schema"))
        return value_schema(doc_world(doc));
    if (text_equal(name, "warnings"))
        return take_warnings(&self->warnings);
    if (text_equal(name, "modified"))
        return json_boolean(!json_equal(self->on_disk, doc_entities(doc)));
    status_set(status, "there is no \"%s\" to read", name);
    return NULL;
}

const char *scrim_offline_read(scrim_offline *self, const char *name, const char *argument, scrim_status *status)
{
    return hand_out_json(self, read_json(self, name, argument, status));
}
