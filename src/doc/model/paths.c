#include "doc/paths.h"

#include "model/model.h"
#include "values/rewrite.h"

typedef struct census {
    json_t *users; /* by path */
    const char *id;
} census;

static const char *path_in(const scrim_field *field, const json_t *value)
{
    return field->meaning == SCRIM_PATH && json_string_length(value) ? json_string_value(value) : NULL;
}

static json_t *count_leaf(const rewriter *self, const scrim_field *field, json_t *value)
{
    const census *count = self->context;
    const char *path = path_in(field, value);
    if (!path)
        return NULL;
    if (!json_object_get(count->users, path))
        json_object_set_new(count->users, path, json_array());
    json_t *ids = json_object_get(count->users, path);
    if (!text_equal(json_string_value(json_array_get(ids, json_array_size(ids) - 1)), count->id))
        json_array_append_new(ids, json_string(count->id));
    return NULL;
}

json_t *doc_paths(const document *self)
{
    census count = {json_object()};
    json_t *own;
    json_object_foreach (self->entities, count.id, own) {
        json_t *values = doc_entity_values(self, count.id);
        json_decref(rewrite_entity(&(rewriter){self->world, count_leaf, &count}, values));
        json_decref(values);
    }
    return count.users;
}

static json_t *relink_leaf(const rewriter *self, const scrim_field *field, json_t *value)
{
    const char *path = path_in(field, value);
    return path ? json_incref(json_object_get(self->context, path)) : NULL;
}

static bool gather_users(const document *self, json_t *new_paths, json_t *gathered, scrim_status *status)
{
    json_t *users = doc_paths(self), *new_path;
    const char *path;
    bool good = true;
    json_object_foreach (new_paths, path, new_path) {
        const json_t *ids = json_object_get(users, path);
        good = good && (ids || status_fail(status, "nothing in the show names the file \"%s\"", path)) &&
               (json_string_length(new_path) || status_fail(status, "\"%s\" needs a new path, as text", path));
        for (size_t i = 0; i < json_array_size(ids); i++)
            json_object_set_new(gathered, json_string_value(json_array_get(ids, i)), json_true());
    }
    json_decref(users);
    return good;
}

bool doc_relink_steps(const document *self, json_t *new_paths, json_t *steps, scrim_status *status)
{
    json_t *users = json_object(), *unused;
    const bool good = gather_users(self, new_paths, users, status);
    const char *id;
    json_object_foreach (good ? users : NULL, id, unused) {
        json_t *values = doc_entity_values(self, id);
        json_t *relinked = rewrite_entity(&(rewriter){self->world, relink_leaf, new_paths}, values);
        patch_add_entity_difference(steps, id, values, relinked);
        json_decref(relinked);
        json_decref(values);
    }
    json_decref(users);
    return good;
}
