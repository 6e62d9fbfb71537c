/* Renaming, copying and pasting: the edits that have to follow ids through values. */
#include <string.h>

#include "base/path.h"
#include "doc/edits.h"
#include "model/model.h"
#include "values/rewrite.h"

typedef struct relocation {
    const document *self;
    const json_t *new_ids;
    const char *old_folder; /* null if paths stay as they are */
    json_t *claimed;        /* null if unique texts stay as they are */
    const char *component;
} relocation;

static json_t *relocated_address(const json_t *new_ids, const char *address)
{
    size_t length = strcspn(address, "/");
    const char *id = json_string_value(json_object_getn(new_ids, address, length));
    return id ? json_sprintf("%s%s", id, address + length) : NULL;
}

static json_t *relocated_path(const relocation *move, const char *path)
{
    if (!move->old_folder || !*path || *path == '/')
        return NULL;
    char *whole = path_join(move->old_folder, path), *relative = path_relative(move->self->folder, whole);
    json_t *result = json_string(relative);
    free(whole);
    free(relative);
    return result;
}

/* "5" becomes "5.1", as the cue after it would be numbered. */
static json_t *unclaimed_text(const relocation *move, const scrim_field *field, const char *text)
{
    for (int n = 0;; n++) {
        json_t *candidate = n ? json_sprintf("%s.%d", text, n) : json_string(text);
        char *key = record_unique_key(move->component, field->name, json_string_value(candidate));
        bool taken = map_get(&move->self->records, key) || json_object_get(move->claimed, key);
        json_object_set_new(move->claimed, key, json_true());
        free(key);
        if (!taken)
            return candidate;
        json_decref(candidate);
    }
}

static json_t *relocate_leaf(const rewriter *self, const scrim_field *field, json_t *value)
{
    const relocation *move = self->context;
    const char *text = json_string_value(value);
    if (!text)
        return NULL;
    if (field->type == SCRIM_REFERENCE)
        return json_incref(json_object_get(move->new_ids, text));
    if (field->meaning == SCRIM_ADDRESS)
        return relocated_address(move->new_ids, text);
    if (field->meaning == SCRIM_PATH)
        return relocated_path(move, text);
    return field->unique && *text && move->claimed ? unclaimed_text(move, field, text) : NULL;
}

/* Appends the steps that relocate the values of the entity `id`. One that comes from a template becomes its own. */
static void add_relocation(relocation *move, json_t *steps, const char *id, json_t *values)
{
    rewriter through = {.world = move->self->world, .leaf = relocate_leaf, .context = move};
    json_t *relocated = json_object(), *fields;
    json_object_foreach (values, move->component, fields)
        json_object_set_new(relocated, move->component, rewrite_component(&through, move->component, fields));
    patch_add_entity_difference(steps, id, values, relocated);
    json_decref(relocated);
}

static bool is_lasting(const document *self, const char *id, scrim_status *status)
{
    if (text_equal(id, DOC_ROOT_ID))
        return status_fail(status, "\"%s\" is the show itself, which cannot be copied or renamed", id);
    return (id && json_object_get(self->entities, id)) ||
           status_fail(status, "there is no entity \"%s\"", id ? id : "");
}

bool doc_rename_steps(const document *self, const char *id, const char *new_id, json_t *steps, scrim_status *status)
{
    if (!is_lasting(self, id, status) || !patch_id_is_valid(new_id, status))
        return false;
    if (text_equal(id, new_id))
        return true;
    json_t *new_ids = json_pack("{ss}", id, new_id), *seen = json_object();
    relocation move = {.self = self, .new_ids = new_ids};
    /* A transient value may be hiding a lasting reference, so entities that have any are looked at too. */
    const char *author, *other;
    json_t *overlay, *unused;
    json_object_foreach (self->overlays, author, overlay)
        json_object_update(seen, overlay);
    for (const mention *each = ((const record *)map_get(&self->records, id))->in; each; each = each->next_in)
        if (!prototype_is(each->from->id)) /* a template's file is not the show's to change */
            json_object_set_new(seen, each->from->id, json_true());
    json_object_foreach (seen, other, unused) {
        json_t *values = doc_entity_values(self, other);
        add_relocation(&move, steps, other, values);
        json_decref(values);
    }
    patch_rename(steps, id, new_id);
    json_decref(seen);
    json_decref(new_ids);
    return true;
}

json_t *doc_copy(const document *self, const json_t *ids, scrim_status *status)
{
    for (size_t i = 0; i < json_array_size(ids); i++)
        if (!is_lasting(self, json_string_value(json_array_get(ids, i)), status))
            return NULL;
    json_t *waiting = json_copy((json_t *)ids), *entities = json_object(), *templates = json_object();
    for (size_t i = 0; i < json_array_size(waiting); i++) {
        const char *id = json_string_value(json_array_get(waiting, i));
        json_t *set = json_object_get(self->entities, id);
        if (!set || json_object_get(entities, id))
            continue;
        json_object_set(entities, id, set);
        json_t *template = templates_find(&self->templates, id, set, NULL);
        if (template)
            json_object_set(templates, templates_name_in(set), template);
        for (const mention *each = ((const record *)map_get(&self->records, id))->out; each; each = each->next_out)
            if (each->owned)
                json_array_append_new(waiting, json_string(each->to->id));
    }
    json_decref(waiting);
    char *folder = path_absolute(self->folder);
    json_t *clipboard = json_pack("{s:i, s:o, s:o, s:o*}", "scrim", self->format->version, "entities", entities,
                                  "templates", templates, "folder", json_string(folder));
    free(folder);
    return clipboard;
}

static bool is_taken(const document *self, const char *id, const json_t *taken)
{
    return json_object_get(self->entities, id) || json_object_get(taken, id) || text_equal(id, DOC_ROOT_ID);
}

/* `skips` has, for each id that a search has passed, the number where it ended. Without it, pasting "a-1" to "a-9999"
 * would try every number for each. */
static char *free_id(const document *self, const char *wanted, const json_t *taken, json_t *skips)
{
    if (!is_taken(self, wanted, taken))
        return text_copy(wanted);
    /* A copy of "intro-2" is "intro-3". */
    const char *dash = strrchr(wanted, '-');
    int64_t number;
    bool numbered = dash && dash != wanted && text_to_int(dash + 1, &number) && number > 0 && number < 1000000;
    int stem = (int)(numbered ? (size_t)(dash - wanted) : strlen(wanted));
    number = numbered ? number + 1 : 2;
    ARRAY(char *) passed = {0};
    char *id;
    while (is_taken(self, id = text_format("%.*s-%lld", stem, wanted, (long long)number), taken)) {
        const json_t *skip = json_object_get(skips, id);
        number = skip ? json_integer_value(skip) : number + 1;
        ARRAY_PUSH(passed, id);
    }
    ARRAY_EACH (each, passed) {
        json_object_set_new(skips, *each, json_integer(number));
        free(*each);
    }
    ARRAY_FREE(passed);
    return id;
}

char *doc_free_id(const document *self, const char *wanted, const json_t *taken)
{
    json_t *skips = json_object();
    char *id = free_id(self, wanted, taken, skips);
    json_decref(skips);
    return id;
}

static json_t *choose_ids(const document *self, json_t *entities)
{
    json_t *new_ids = json_object(), *taken = json_object(), *skips = json_object();
    const char **ids = doc_json_keys(entities);
    for (const char **id = ids; *id; id++) {
        char *chosen = free_id(self, *id, taken, skips);
        json_object_set_new(new_ids, *id, json_string(chosen));
        json_object_set_new(taken, chosen, json_true());
        free(chosen);
    }
    free(ids);
    json_decref(taken);
    json_decref(skips);
    return new_ids;
}

/* Where this show has no such template, or another of that name, the entity takes the template's values along. */
static void paste_entity(relocation *move, json_t *steps, const char *id, json_t *set, const json_t *templates)
{
    json_t *template = templates_name_in(set) ? json_object_get(templates, templates_name_in(set)) : NULL;
    json_t *values = project_merge(json_is_object(template) ? template : NULL, set);
    bool inlined = values != set && !json_equal(template, templates_find(&move->self->templates, id, set, NULL));
    if (inlined)
        json_object_del(values, "from");
    patch_create(steps, id, json_incref(inlined ? values : set));
    add_relocation(move, steps, id, values);
    json_decref(values);
}

json_t *doc_paste_steps(const document *self, json_t *clipboard, json_t *steps, scrim_status *status)
{
    json_t *own = json_deep_copy(clipboard), *new_ids = NULL, *set;
    int version = format_version_of(self->format, own, "entities", "the clipboard", status);
    if (version) {
        json_t *entities = json_object_get(own, "entities"), *templates = json_object_get(own, "templates");
        format_migrate(self->format, entities, version);
        format_migrate(self->format, templates, version);
        new_ids = choose_ids(self, entities);
        char *folder = path_absolute(self->folder);
        const char *old_folder = json_string_value(json_object_get(own, "folder")), *id;
        relocation move = {self, new_ids, text_equal(old_folder, folder) ? NULL : old_folder, json_object()};
        json_object_foreach (entities, id, set) {
            const char *new_id = json_string_value(json_object_get(new_ids, id));
            if (json_is_object(set))
                paste_entity(&move, steps, new_id, set, templates);
            else
                patch_create(steps, new_id, json_incref(set)); /* which will be refused, with the reason */
        }
        json_decref(move.claimed);
        free(folder);
    }
    json_decref(own);
    return new_ids;
}
