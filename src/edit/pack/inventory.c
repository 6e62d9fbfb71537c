#include "pack/inventory.h"

#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/path.h"
#include "doc/paths.h"
#include "isf/isf_load.h"
#include "media/color.h"
#include "media/fonts.h"
#include "media/pattern.h"
#include "show/shaders.h"

enum { GLB_HEAD_BYTES = 20 };

bool place_is_outside(const char *place)
{
    return text_starts_with(place, "../");
}

/* Unless one has that place. With a null `place`, that is the way from the show's folder. */
static void inventory_add(inventory *self, const char *path, const char *place, bool spare)
{
    char *own = place ? text_copy(place) : path_relative(self->folder, path);
    const json_t *known = json_object_get(self->places, own);
    const size_t at = known ? (size_t)json_integer_value(known) : self->files.count;
    if (at < self->files.count) {
        self->files.items[at].spare &= spare;
        free(own);
        return;
    }
    json_object_set_new_nocheck(self->places, own, json_integer((json_int_t)at));
    ARRAY_PUSH(self->files, (needed_file){text_copy(path), own, spare});
}

/* A file or a folder that leads to others. */
typedef struct lead {
    inventory *all;
    const char *path;
    bool spare;
} lead;

static void add_led_to(void *context, const char *path)
{
    const lead *from = context;
    inventory_add(from->all, path, NULL, from->spare);
}

static char *percent_decoded(const char *text)
{
    text_buffer plain = {0};
    text_add(&plain, "");
    for (; *text; text++) {
        const bool escaped = *text == '%' && strspn(text + 1, "0123456789abcdefABCDEF") >= 2;
        const char byte = escaped ? (char)strtol((const char[]){text[1], text[2], 0}, NULL, 16) : *text;
        text_add_bytes(&plain, &byte, 1);
        text += escaped ? 2 : 0;
    }
    return text_take(&plain);
}

/* The JSON of a glTF or a GLB, or null. What follows it may be gigabytes, and is not read. */
static json_t *read_gltf_json(const char *path)
{
    FILE *file = file_stamp_of(path).regular ? fopen(path, "rbe") : NULL;
    if (!file)
        return NULL;
    char head[GLB_HEAD_BYTES + 1] = "";
    const bool binary = fread(head, 1, GLB_HEAD_BYTES, file) && text_starts_with(head, "glTF");
    const long start = binary ? GLB_HEAD_BYTES : text_starts_with(head, "\xEF\xBB\xBF") ? 3 : 0;
    json_t *root = fseek(file, start, SEEK_SET) == 0 ? json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    fclose(file);
    return root;
}

/* Of the files that a glTF or a GLB names, only its buffers are ever read. */
static void add_buffers(lead *from)
{
    json_t *root = read_gltf_json(from->path);
    const json_t *buffers = json_object_get(root, "buffers");
    char *folder = path_folder(from->path);
    for (size_t i = 0; i < json_array_size(buffers); i++) {
        const char *uri = json_string_value(json_object_get(json_array_get(buffers, i), "uri"));
        if (!uri || text_starts_with(uri, "data:"))
            continue;
        char *name = percent_decoded(uri), *decoded = path_join(folder, name), *as_is = path_join(folder, uri);
        add_led_to(from, file_stamp_of(as_is).exists ? as_is : decoded);
        free(as_is);
        free(decoded);
        free(name);
    }
    free(folder);
    json_decref(root);
}

static void add_written(inventory *self, const char *written, bool is_color_config, bool spare)
{
    char *path = path_join(self->folder, written), *place = path_relative(self->folder, path);
    json_object_set_new(self->written, written, json_string_nocheck(place));
    lead from = {self, path, spare};
    name_pattern numbered;
    if (!file_stamp_of(path).exists && pattern_find(path, &numbered))
        pattern_visit_files(&numbered, add_led_to, &from);
    else
        add_led_to(&from, path);
    if (is_color_config)
        color_config_visit_files(path, add_led_to, &from);
    else if (strcasecmp(path_extension(path), ".gltf") == 0 || strcasecmp(path_extension(path), ".glb") == 0)
        add_buffers(&from);
    free(place);
    free(path);
}

/* What lies in `effects` or `fonts` is found by its place there, even if that folder is a link. */
static void add_within(void *context, const char *path)
{
    const lead *from = context;
    const char *rest = text_starts_with(path, from->path) ? path + strlen(from->path) : "";
    char *place = *rest == '/' && !strstr(rest, "/../") ? text_format("%s%s", path_name(from->path), rest) : NULL;
    inventory_add(from->all, path, place, from->spare);
    free(place);
}

static void add_shader(void *context, const char *name)
{
    char *path = path_join(((const lead *)context)->path, name);
    if (isf_is_shader_name(name))
        isf_visit_files(path, add_within, context);
    free(path);
}

static void add_font(void *context, const char *name)
{
    char *path = path_join(((const lead *)context)->path, name);
    if (*name != '.' && file_stamp_of(path).regular)
        add_within(context, path);
    free(path);
}

static void add_folder(inventory *self, const char *name, void (*add)(void *context, const char *name))
{
    char *folder = path_join(self->folder, name);
    folder_list(folder, add, &(lead){self, folder, .spare = true}, NULL);
    free(folder);
}

inventory inventory_take(const document *doc)
{
    inventory self = {doc_folder(doc), .places = json_object(), .written = json_object()};
    json_t *color = json_object_get(json_object_get(doc_entities(doc), DOC_ROOT_ID), "color");
    json_t *named[] = {doc_paths(doc), doc_template_paths(doc)}, *users;
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        const char *written;
        json_object_foreach (named[i], written, users)
            add_written(&self, written, text_equal(written, json_string_value(json_object_get(color, "config"))),
                        i > 0);
        json_decref(named[i]);
    }
    add_folder(&self, ISF_FOLDER, add_shader);
    add_folder(&self, FONTS_FOLDER, add_font);
    return self;
}

void inventory_add_to_folder(inventory *self, const char *folder, const char *path)
{
    char *place = path_join(folder, path_name(path));
    inventory_add(self, path, place, false);
    free(place);
}

static void add_system_font(void *all, const char *path)
{
    inventory_add_to_folder(all, FONTS_FOLDER, path);
}

/* From the JSON, as a template that is not in use is in no world. */
static void note_fonts(const json_t *values, json_t *named)
{
    const json_t *keyed = json_object_get(json_object_get(values, "keys"), "text/font");
    for (size_t i = 0; i <= json_array_size(keyed); i++) {
        const json_t *font = i ? json_array_get(json_array_get(keyed, i - 1), 1)
                               : json_object_get(json_object_get(values, "text"), "font");
        if (json_is_string(font))
            json_object_set_new(named, json_string_value(font), json_true());
    }
}

void inventory_add_system_fonts(inventory *self, const document *doc)
{
    json_t *named = json_object(), *values;
    const char *name;
    json_object_foreach (doc_entities(doc), name, values)
        note_fonts(values, named);
    json_object_foreach ((json_t *)doc_templates(doc), name, values)
        note_fonts(values, named);
    font_set *fonts = font_set_create(doc_folder(doc));
    json_object_foreach (named, name, values)
        font_set_visit_system_files(fonts, name, add_system_font, self);
    font_set_destroy(fonts);
    json_decref(named);
}

void inventory_finish(inventory *self)
{
    ARRAY_EACH (each, self->files) {
        free(each->path);
        free(each->place);
    }
    ARRAY_FREE(self->files);
    json_decref(self->places);
    json_decref(self->written);
}
