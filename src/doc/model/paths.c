#include "doc/paths.h"

#include "base/path.h"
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

json_t *doc_template_paths(const document *self)
{
    census count = {json_object()};
    json_t *values;
    json_object_foreach (self->templates.by_name, count.id, values)
        json_decref(rewrite_entity(&(rewriter){self->world, count_leaf, &count}, values));
    return count.users;
}

const json_t *doc_template_files(const document *self)
{
    return templates_files(self);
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

static json_t *relinked_members(const document *self, json_t *members, json_t *new_paths)
{
    const rewriter cleaner = rewriter_to_clean(self->world);
    json_t *relinked = json_object(), *values;
    const char *name;
    json_object_foreach (members, name, values) {
        json_t *clean = rewrite_entity(&cleaner, values);
        json_object_set_new(relinked, name, rewrite_entity(&(rewriter){self->world, relink_leaf, new_paths}, clean));
        json_decref(clean);
    }
    return relinked;
}

char *doc_relinked_text(const document *self, json_t *new_paths)
{
    json_t *entities = relinked_members(self, self->entities, new_paths);
    char *text = doc_text(self, entities);
    json_decref(entities);
    return text;
}

char *doc_relinked_templates(const document *self, const char *file, json_t *new_paths, scrim_status *status)
{
    char *path = path_join(doc_folder(self), file);
    json_t *root = format_read(self->format, path, "templates", status);
    free(path);
    if (!root)
        return NULL;
    json_object_set_new(root, "scrim", json_integer(self->format->version));
    json_object_set_new(root, "templates", relinked_members(self, json_object_get(root, "templates"), new_paths));
    text_buffer text = {0};
    doc_json_write(&text, root, 3, 0);
    text_add(&text, "\n");
    json_decref(root);
    return text_take(&text);
}
