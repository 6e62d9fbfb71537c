#include "isf/shader_folder.h"

#include <string.h>

#include "base/path.h"
#include "base/shared.h"
#include "base/thread.h"
#include "isf/isf_load.h"
#include "show/shaders.h"

static const int64_t between_looks_ns = 250 * NS_PER_MS;

typedef struct shader_entry {
    shader_folder *owner;
    char *name; /* from the show's folder */
    char *component_name;
    scrim_component component; /* zero until a header has been good */
    const isf_file *file;      /* that gave the table */
    file_stamp known, seen;
    file_use *use;
    char *failure; /* of the newest version */
    bool told;     /* of that */
} shader_entry;

struct shader_folder {
    document *doc;
    file_library *files;
    bool live;
    ARRAY(shader_entry *) entries;
    int64_t next_look_ns;
};

static bool register_table(shader_entry *entry, const isf_file *file, scrim_status *status)
{
    scrim_component_desc desc = {.size = sizeof desc,
                                 .name = entry->component_name,
                                 .help = file->description,
                                 .bytes = file->program->uniform_count * sizeof(shader_value),
                                 .fields = file->fields,
                                 .field_count = file->program->uniform_count};
    shader_describe(file->program, &desc);
    scrim_component component = scrim_component_register(doc_world(entry->owner->doc), &desc, status);
    if (!component.id)
        return status_prefix(status, "%s:1", entry->name);
    entry->component = component;
    return true;
}

static void set_failure(shader_entry *entry, const char *failure)
{
    entry->told &= text_equal(entry->failure, failure);
    free(entry->failure);
    entry->failure = failure ? text_copy(failure) : NULL;
}

/* A table that is the same is left in place, and with it the live overrides. */
static void adopt(shader_entry *entry, const isf_file *file)
{
    scrim_status status;
    bool good = (entry->file && isf_file_same_table(entry->file, file)) || register_table(entry, file, &status);
    set_failure(entry, good ? NULL : status.message);
    if (!good)
        return;
    shared_release(entry->file);
    entry->file = shared_retain(file);
    const void **slot = ecs_index_slot(doc_world(entry->owner->doc), entry->component);
    shared_release(*slot);
    *slot = shared_retain(file->program);
}

/* Without a table, the world cannot say. */
static bool is_named(const document *doc, const char *component)
{
    bool named = false;
    const char *id;
    json_t *own;
    json_object_foreach (doc_entities(doc), id, own) {
        json_t *values = named ? NULL : doc_entity_values(doc, id);
        named |= json_object_get(values, component) != NULL;
        json_decref(values);
    }
    return named;
}

static void tell(shader_entry *entry, problems *found)
{
    if (!entry->failure || entry->told)
        return;
    const shader_folder *self = entry->owner;
    bool used = entry->use || (!entry->component.id && is_named(self->doc, entry->component_name));
    bool has_good = entry->file && entry->file->program->checked;
    problems_add(found, used ? file_library_failure_level(self->files) : LOG_WARNING, "%s%s", entry->failure,
                 has_good ? " (the last good version stays)" : "");
    entry->told = true;
}

static void take_attempt(void *context, scrim_entity nobody, problems *found)
{
    (void)nobody;
    shader_entry *entry = context;
    const isf_attempt *newest = file_use_block(entry->use);
    if (newest->file)
        adopt(entry, newest->file);
    else
        set_failure(entry, newest->failure);
    tell(entry, found);
}

/* Until a file is the same at two looks, it may be half written. */
static bool follow_header(shader_entry *entry, bool at_once)
{
    char *path = path_join(doc_folder(entry->owner->doc), entry->name);
    file_stamp now = file_stamp_of(path);
    bool reads = now.regular && !file_stamp_equal(now, entry->known) && (at_once || file_stamp_equal(now, entry->seen));
    entry->seen = now;
    if (reads) {
        entry->known = now;
        scrim_status status;
        isf_file *file = isf_read(path, &status);
        if (file)
            adopt(entry, file);
        else
            set_failure(entry, status.message);
        shared_release(file);
    }
    free(path);
    return reads;
}

static void notice_file(void *context, const char *name)
{
    shader_folder *self = context;
    if (!isf_is_shader_name(name))
        return;
    char *component = text_format("isf.%.*s", (int)(path_extension(name) - name), name);
    ARRAY_EACH (each, self->entries) {
        if (text_equal((*each)->component_name, component)) {
            free(component);
            return;
        }
    }
    shader_entry *entry = NEW(shader_entry);
    *entry = (shader_entry){self, text_format(ISF_FOLDER "/%s", name), component};
    ARRAY_PUSH(self->entries, entry);
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp((*(shader_entry *const *)a)->name, (*(shader_entry *const *)b)->name);
}

static void list_files(shader_folder *self)
{
    char *folder = path_join(doc_folder(self->doc), ISF_FOLDER);
    folder_list(folder, notice_file, self, NULL);
    free(folder);
    ARRAY_SORT(self->entries, compare_entries);
}

shader_folder *shader_folder_create(document *doc, file_library *files, bool live)
{
    shader_folder *self = NEW(shader_folder);
    *self = (shader_folder){doc, files, live};
    list_files(self);
    ARRAY_EACH (each, self->entries)
        follow_header(*each, true);
    return self;
}

void shader_folder_destroy(shader_folder *self)
{
    if (!self)
        return;
    ARRAY_EACH (each, self->entries) {
        shader_entry *entry = *each;
        file_use_end(self->files, entry->use);
        shared_release(entry->file);
        free(entry->name);
        free(entry->component_name);
        free(entry->failure);
        free(entry);
    }
    ARRAY_FREE(self->entries);
    free(self);
}

void shader_folder_follow(shader_folder *self, problems *found)
{
    if (!self || clock_now_ns() < self->next_look_ns)
        return;
    list_files(self);
    ARRAY_EACH (each, self->entries) {
        shader_entry *entry = *each;
        if (entry->use || !follow_header(entry, false))
            continue;
        tell(entry, found);
        if (!entry->failure)
            problems_add(found, LOG_INFO, "%s is read, as %s", entry->name, entry->component_name);
    }
    self->next_look_ns = clock_now_ns() + between_looks_ns;
}

void shader_folder_review(shader_folder *self, problems *found)
{
    for (size_t i = 0; self && i < self->entries.count; i++) {
        self->entries.items[i]->told = false;
        tell(self->entries.items[i], found);
    }
}

void shader_folder_update(shader_folder *self)
{
    for (size_t i = 0; self && i < self->entries.count; i++) {
        shader_entry *entry = self->entries.items[i];
        if (!entry->use && entry->component.id && scrim_component_count(doc_world(self->doc), entry->component))
            entry->use = file_use_begin(self->files, &(file_wish){&isf_reader, entry->name, self->live ? "live" : ""},
                                        &(file_user){.take = take_attempt, .context = entry});
    }
}
