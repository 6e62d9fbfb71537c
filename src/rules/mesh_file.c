#include "rules/mesh_file.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/shared.h"
#include "doc/json.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "GLB is little-endian, and arrays are copied as they lie");

#define FOLDER "meshes"
#define GENERATOR "Scrim"
#define LARGEST_BYTES ((size_t)UINT32_MAX)

enum { GLB_MAGIC = 0x46546c67, GLB_VERSION = 2, CHUNK_JSON = 0x4e4f534a, CHUNK_BINARY = 0x004e4942 };
enum { GLTF_UNSIGNED_INT = 5125, GLTF_FLOAT = 5126, GLTF_VERTEX_BUFFER = 34962, GLTF_INDEX_BUFFER = 34963 };

typedef struct chunk_head {
    uint32_t size, kind;
} chunk_head;

typedef struct file_head {
    uint32_t magic, version, size;
    chunk_head json;
} file_head;

/* One array of the binary chunk. They follow each other with no gaps, and each has the accessor of its own number. */
typedef struct part {
    const char *attribute, *type; /* no attribute for the triangles */
    void *data;
    size_t count, size;
} part;

enum { PART_POSITIONS, PART_TRIANGLES, MOST_PARTS = 4 };

static size_t list_parts(const mesh *self, bool with_normals, part parts[MOST_PARTS])
{
    size_t vertices = self->vertex_count, corners = 3 * (size_t)self->triangle_count, count = 0;
    parts[count++] = (part){"POSITION", "VEC3", self->positions, vertices, vertices * sizeof(vec3)};
    parts[count++] = (part){NULL, "SCALAR", self->triangles, corners, corners * sizeof(uint32_t)};
    if (with_normals)
        parts[count++] = (part){"NORMAL", "VEC3", self->normals, vertices, vertices * sizeof(vec3)};
    if (self->has_uvs)
        parts[count++] = (part){"TEXCOORD_0", "VEC2", self->uvs, vertices, vertices * sizeof(vec2)};
    return count;
}

/* glTF wants the bounds of every vertex, and a mesh's own leave out those that no triangle uses. */
static json_t *bound_json(const mesh *self, float sign)
{
    json_t *bound = json_array();
    for (int axis = 0; axis < 3; axis++) {
        float most = sign * self->positions[0][axis];
        for (uint32_t i = 1; i < self->vertex_count; i++)
            most = sign * self->positions[i][axis] > most ? sign * self->positions[i][axis] : most;
        json_array_append_new(bound, json_real(sign * most));
    }
    return bound;
}

static char *describe(const mesh *self, const part *parts, size_t count, size_t *binary_size)
{
    json_t *accessors = json_array(), *views = json_array(), *attributes = json_object();
    json_int_t offset = 0;
    for (size_t i = 0; i < count; offset += (json_int_t)parts[i++].size) {
        const part *each = &parts[i];
        json_array_append_new(views, json_pack("{s:i, s:I, s:I, s:i}", "buffer", 0, "byteOffset", offset, "byteLength",
                                               (json_int_t)each->size, "target",
                                               each->attribute ? GLTF_VERTEX_BUFFER : GLTF_INDEX_BUFFER));
        json_array_append_new(accessors, json_pack("{s:i, s:i, s:I, s:s}", "bufferView", (int)i, "componentType",
                                                   each->attribute ? GLTF_FLOAT : GLTF_UNSIGNED_INT, "count",
                                                   (json_int_t)each->count, "type", each->type));
        if (each->attribute)
            json_object_set_new(attributes, each->attribute, json_integer((json_int_t)i));
    }
    json_object_set_new(json_array_get(accessors, PART_POSITIONS), "min", bound_json(self, -1));
    json_object_set_new(json_array_get(accessors, PART_POSITIONS), "max", bound_json(self, 1));
    json_t *root =
        json_pack("{s:{s:s, s:s}, s:i, s:[{s:[i]}], s:[{s:i}], s:[{s:[{s:o, s:i}]}], s:o, s:o, s:[{s:I}]}", "asset",
                  "version", "2.0", "generator", GENERATOR, "scene", 0, "scenes", "nodes", 0, "nodes", "mesh", 0,
                  "meshes", "primitives", "attributes", attributes, "indices", PART_TRIANGLES, "accessors", accessors,
                  "bufferViews", views, "buffers", "byteLength", offset);
    char *text = doc_json_text(root, 0);
    json_decref(root);
    *binary_size = (size_t)offset;
    return text;
}

static text_buffer encode(const mesh *self, bool with_normals)
{
    part parts[MOST_PARTS];
    size_t count = list_parts(self, with_normals, parts), binary_size;
    char *json = describe(self, parts, count, &binary_size);
    size_t padding = -strlen(json) % 4, json_size = strlen(json) + padding;
    size_t size = sizeof(file_head) + json_size + sizeof(chunk_head) + binary_size;
    text_buffer out = {0};
    text_add_bytes(&out, &(file_head){GLB_MAGIC, GLB_VERSION, (uint32_t)size, {(uint32_t)json_size, CHUNK_JSON}},
                   sizeof(file_head));
    text_add(&out, json);
    text_add_bytes(&out, "   ", padding);
    text_add_bytes(&out, &(chunk_head){(uint32_t)binary_size, CHUNK_BINARY}, sizeof(chunk_head));
    for (size_t i = 0; i < count; i++)
        text_add_bytes(&out, parts[i].data, parts[i].size);
    free(json);
    return out;
}

static bool file_holds(const char *path, const text_buffer *bytes)
{
    text_buffer old = {0};
    bool same = file_read(path, bytes->size, &old, NULL) && old.size == bytes->size &&
                memcmp(old.data, bytes->data, old.size) == 0;
    free(old.data);
    return same;
}

char *mesh_file_keep(const char *show_folder, const mesh *sealed, bool with_normals, scrim_status *status)
{
    text_buffer bytes = encode(sealed, with_normals);
    char *name = text_format(FOLDER "/%016" PRIx64 ".glb", text_hash_bytes(bytes.data, bytes.size));
    char *folder = path_join(show_folder, FOLDER), *path = path_join(show_folder, name);
    bool good = file_holds(path, &bytes) ||
                (folder_create(folder, status) && file_replace(path, bytes.data, bytes.size, status));
    if (good)
        file_sync_folder_of(folder);
    free(folder);
    free(path);
    free(bytes.data);
    if (good)
        return name;
    free(name);
    return NULL;
}

/* `binary` is what follows the JSON and the head of its own chunk. */
static mesh *decode_parts(json_t *root, const char *binary, size_t size, bool *has_normals)
{
    const char *generator;
    json_t *attributes;
    json_int_t vertices, corners;
    if (json_unpack(root, "{s:{s:s}, s:[{s:[{s:o}]}], s:[{s:I}, {s:I}]}", "asset", "generator", &generator, "meshes",
                    "primitives", "attributes", &attributes, "accessors", "count", &vertices, "count", &corners) != 0 ||
        !text_equal(generator, GENERATOR) || vertices < 1 || vertices > MESH_MOST_VERTICES || corners < 3 ||
        corners > MESH_MOST_VERTICES)
        return NULL;
    *has_normals = json_object_get(attributes, "NORMAL") != NULL;
    const mesh counts = {(uint32_t)vertices, (uint32_t)(corners / 3),
                         .has_uvs = json_object_get(attributes, "TEXCOORD_0") != NULL};
    part parts[MOST_PARTS];
    size_t count = list_parts(&counts, *has_normals, parts), needed = 0;
    for (size_t i = 0; i < count; i++)
        needed += parts[i].size;
    if (needed != size)
        return NULL;

    mesh *self = mesh_create(counts.vertex_count, counts.triangle_count);
    self->has_uvs = counts.has_uvs;
    list_parts(self, *has_normals, parts);
    for (size_t i = 0; i < count; binary += parts[i++].size)
        memcpy(parts[i].data, binary, parts[i].size);
    return self;
}

static mesh *decode(const text_buffer *bytes, bool *has_normals)
{
    file_head head;
    if (bytes->size < sizeof head)
        return NULL;
    memcpy(&head, bytes->data, sizeof head);
    size_t binary_at = sizeof head + head.json.size + sizeof(chunk_head);
    if (head.magic != GLB_MAGIC || binary_at > bytes->size)
        return NULL;
    json_t *root = doc_json_parse(bytes->data + sizeof head, head.json.size, "", NULL);
    mesh *self = root ? decode_parts(root, bytes->data + binary_at, bytes->size - binary_at, has_normals) : NULL;
    json_decref(root);
    return self;
}

mesh *mesh_file_read(const char *path, bool *has_normals, scrim_status *status)
{
    text_buffer bytes = {0};
    bool read = file_read(path, LARGEST_BYTES, &bytes, status);
    mesh *self = read ? decode(&bytes, has_normals) : NULL;
    if (read && !self)
        status_set(status, "%s is damaged, or is not a mesh that Scrim wrote; only a running show reads other models",
                   path);
    free(bytes.data);
    return self;
}
