#include "doc/format.h"

#include <math.h>
#include <stdlib.h>

#include "base/file.h"

/* A new version adds its migration here, and a frozen show to tests/formats/. */
const file_format format_today = {.version = 1, .migrations = NULL};

int format_version_of(const file_format *known, json_t *root, const char *section, const char *name,
                      scrim_status *status)
{
    double version = json_number_value(json_object_get(root, "scrim"));
    if (version > known->version)
        return status_fail(status, "%s is from a newer Scrim: its format is %g, and this one reads up to %d", name,
                           version, known->version);
    if (version < 1 || version != floor(version))
        return status_fail(status, "%s is not a Scrim file: it must be an object that has \"scrim\": %d", name,
                           known->version);
    if (!json_object_get(root, section))
        json_object_set_new(root, section, json_object());
    if (!json_is_object(json_object_get(root, section)))
        return status_fail(status, "%s: \"%s\" must be an object in { }, by name", name, section);
    return (int)version;
}

void format_migrate(const file_format *known, json_t *section, int version)
{
    for (; version < known->version; version++) {
        const char *id;
        json_t *components;
        json_object_foreach (section, id, components)
            if (json_is_object(components))
                json_object_set_new(section, id, known->migrations[version - 1](id, components));
    }
}

json_t *format_parse(const file_format *known, const char *text, size_t size, const char *section, const char *name,
                     scrim_status *status)
{
    json_t *root = doc_json_parse(text, size, name, status);
    int version = root ? format_version_of(known, root, section, name, status) : 0;
    if (!version) {
        json_decref(root);
        return NULL;
    }
    format_migrate(known, json_object_get(root, section), version);
    return root;
}

json_t *format_read(const file_format *known, const char *path, const char *section, scrim_status *status)
{
    text_buffer text = {0};
    json_t *root = NULL;
    if (file_read(path, FORMAT_LARGEST_FILE_BYTES, &text, status))
        root = format_parse(known, text.data, text.size, section, path, status);
    free(text.data);
    return root;
}

char *format_write(const file_format *known, const json_t *entities, const json_t *others)
{
    text_buffer out = {0};
    text_add_format(&out, "{\n  \"scrim\": %d,\n", known->version);
    const char **keys = doc_json_keys(others);
    for (const char **key = keys; *key; key++) {
        json_t *name = json_string(*key);
        text_add(&out, "  ");
        doc_json_write(&out, name, 0, 0);
        text_add(&out, ": ");
        doc_json_write(&out, json_object_get(others, *key), 0, 0);
        text_add(&out, ",\n");
        json_decref(name);
    }
    free(keys);
    text_add(&out, "  \"entities\": ");
    doc_json_write(&out, entities, 2, 1);
    text_add(&out, "\n}\n");
    return text_take(&out);
}
