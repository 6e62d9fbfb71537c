#include "model/templates.h"

#include "base/path.h"
#include "model/model.h"
#include "values/reader.h"
#include "values/rewrite.h"

enum { DEEPEST_TEMPLATE = 64 };

typedef struct from_component {
    const char *template;
} from_component;

typedef struct templates_component {
    scrim_list files;
} templates_component;

static const scrim_field from_fields[] = {
    SCRIM_FIELD(from_component, template, .help = "Its values stand wherever the entity sets none of its own."),
};

static const scrim_field templates_fields[] = {
    SCRIM_FIELD(templates_component, files, SCRIM_ITEMS(const char *, .meaning = SCRIM_PATH),
                .help = "Files of templates. A running show reads one again when it changes."),
};

void templates_install(scrim_world *world)
{
    static const scrim_component_desc descs[] = {
        SCRIM_COMPONENT(from_component, .name = "from", SCRIM_FIELDS(from_fields), .help = "Starts from a template."),
        SCRIM_COMPONENT(templates_component, .name = "templates", SCRIM_FIELDS(templates_fields),
                        .help = "Where the show's templates are."),
    };
    for (uint32_t i = 0; i < COUNT_OF(descs); i++) {
        ecs_type *type = value_type_create(world, &descs[i], NULL);
        type->built_in = true;
        type->show_wide = type->root_only = descs[i].fields == templates_fields;
        ecs_type_install(world, type, (scrim_component){DOC_COMPONENT_LIMIT - COUNT_OF(descs) + i}, NULL);
    }
}

json_t *templates_files(const document *self)
{
    return json_object_get(json_object_get(json_object_get(self->entities, DOC_ROOT_ID), "templates"), "files");
}

const json_t *doc_templates(const document *self)
{
    return self->templates.by_name;
}

const char *templates_name_in(const json_t *values)
{
    const char *name = json_string_value(json_object_get(json_object_get(values, "from"), "template"));
    return name && *name ? name : NULL;
}

static json_t *find_by_name(json_t *by_name, const char *who, const char *field, const char *name, problems *found)
{
    json_t *template = name ? json_object_get(by_name, name) : NULL, *each;
    if (template || !name || !found)
        return template;
    if (!problems_are_few(found)) {
        problems_add(found, LOG_WARNING, "%s%s: there is no template \"%s\"", who, field, name);
        return NULL;
    }
    text_guess guess = {.wanted = name};
    const char *known;
    json_object_foreach (by_name, known, each)
        text_guess_offer(&guess, known);
    if (guess.best)
        problems_add(found, LOG_WARNING, "%s%s: there is no template \"%s\"; the nearest is \"%s\"", who, field, name,
                     guess.best);
    else
        problems_add(found, LOG_WARNING, "%s%s: there is no template \"%s\"; %s/templates/files lists none", who, field,
                     name, DOC_ROOT_ID);
    return NULL;
}

json_t *templates_find(const template_set *set, const char *id, const json_t *values, problems *found)
{
    return find_by_name(set->by_name, id, "/from/template", templates_name_in(values), found);
}

json_t *templates_find_named(const template_set *set, const char *address, const char *name, problems *found)
{
    return find_by_name(set->by_name, address, "", name, found);
}

static void check_template(const scrim_world *world, const char *label, json_t *components, problems *found)
{
    reader in = {.world = world, .found = found};
    reader_enter(&in, label);
    const char *name;
    json_t *fields;
    json_object_foreach (components, name, fields) {
        const ecs_type *type = ecs_type_of(world, ecs_component_for_users(world, name));
        if (!type) {
            project_warn_of_unknown(world, label, name, found);
        } else if (type->show_wide || type->desc.passing) {
            problems_add(found, LOG_ERROR, "%s/%s: a template cannot have this, as it is %s", label, name,
                         type->show_wide ? "show-wide" : "state of a running show");
        } else {
            /* Rules across fields wait for the entity, which may set the rest. */
            ecs_type unchecked = *type;
            unchecked.desc.check = NULL;
            void *value = read_component(&in, &unchecked, fields);
            ecs_type_release_values(type, value);
            free(value);
        }
    }
    free(in.address.data);
}

static void add_file(const document *self, const char *path, json_t *as_written, problems *found)
{
    scrim_status status;
    json_t *root = format_read(self->format, path, "templates", &status), *components;
    if (!root)
        problems_add(found, LOG_ERROR, "%s/templates/files: %s", DOC_ROOT_ID, status.message);
    rewriter cleaner = rewriter_to_clean(self->world);
    const char *name;
    json_object_foreach (json_object_get(root, "templates"), name, components) {
        char *label = text_format("%s: %s", path, name);
        if (!json_is_object(components)) {
            problems_add(found, LOG_ERROR, "%s: a template must be an object of components", label);
        } else if (json_object_get(as_written, name)) {
            problems_add(found, LOG_ERROR, "%s: an earlier file has a template of this name", label);
        } else {
            json_object_set_new(as_written, name, rewrite_entity(&cleaner, components));
            check_template(self->world, label, json_object_get(as_written, name), found);
        }
        free(label);
    }
    json_decref(root);
}

static json_t *flatten(json_t *as_written, const char *name, problems *found)
{
    json_t *at = json_object_get(as_written, name), *values = json_incref(at);
    for (int depth = 0;
         (at = find_by_name(as_written, name, "/from/template", templates_name_in(at), depth ? NULL : found));
         depth++) {
        if (depth == DEEPEST_TEMPLATE) {
            problems_add(found, LOG_ERROR,
                         "%s/from/template: the templates that this one comes from make a cycle, or are more than %d",
                         name, DEEPEST_TEMPLATE);
            break;
        }
        json_t *deeper = project_merge(at, values);
        json_decref(values);
        values = deeper;
    }
    return values;
}

static file_stamp stamp_of(const template_set *set, size_t index, const char *folder, char **path)
{
    const char *name = json_string_value(json_array_get(set->files, index));
    *path = name ? path_join(folder, name) : NULL;
    return name ? file_stamp_of(*path) : (file_stamp){0};
}

template_set templates_load(const document *self, problems *found)
{
    template_set set = {.files = json_incref(templates_files(self)), .by_name = json_object()};
    set.stamps = memory_zeroed(json_array_size(set.files) * sizeof *set.stamps);
    json_t *as_written = json_object(), *components;
    for (size_t i = 0; i < json_array_size(set.files); i++) {
        char *path;
        set.stamps[i] = stamp_of(&set, i, self->folder, &path);
        if (path)
            add_file(self, path, as_written, found);
        free(path);
    }
    const char *name;
    json_object_foreach (as_written, name, components)
        json_object_set_new(set.by_name, name, flatten(as_written, name, found));
    json_decref(as_written);
    return set;
}

bool templates_changed_on_disk(template_set *set, const char *folder)
{
    bool changed = false;
    for (size_t i = 0; i < json_array_size(set->files); i++) {
        char *path;
        file_stamp now = stamp_of(set, i, folder, &path);
        changed |= !file_stamp_equal(now, set->stamps[i]);
        set->stamps[i] = now;
        free(path);
    }
    return changed;
}

void templates_finish(template_set *set)
{
    json_decref(set->files);
    json_decref(set->by_name);
    free(set->stamps);
    *set = (template_set){0};
}
