#include <string.h>

#include "doc/json.h"
#include "glb.h"

typedef struct file_head {
    char magic[4];
    uint32_t version, size, json_size, json_kind;
} file_head;

enum { CHUNK_HEAD_BYTES = 8 };

static const char *take(const char *binary, void *array, size_t size)
{
    memcpy(array, binary, size);
    return binary + size;
}

static mesh *read_arrays(json_t *root, const char *binary, size_t size)
{
    const char *generator;
    json_t *attributes;
    json_int_t corners, vertices;
    if (json_unpack(root, "{s:{s:s}, s:[{s:[{s:o}]}], s:[{s:I}, {s:I}]}", "asset", "generator", &generator, "meshes",
                    "primitives", "attributes", &attributes, "accessors", "count", &corners, "count", &vertices) != 0 ||
        !text_equal(generator, "Scrim") || vertices < 1 || vertices > MESH_MOST_VERTICES || corners < 3 ||
        corners > MESH_MOST_VERTICES || corners % 3)
        return NULL;
    const bool has_uvs = json_object_get(attributes, "TEXCOORD_0") != NULL;
    const size_t corner_bytes = (size_t)corners * sizeof(uint32_t), vector_bytes = (size_t)vertices * sizeof(vec3),
                 uv_bytes = has_uvs ? (size_t)vertices * sizeof(vec2) : 0;
    if (size != corner_bytes + 2 * vector_bytes + uv_bytes)
        return NULL;

    mesh *self = mesh_create((uint32_t)vertices, (uint32_t)(corners / 3));
    self->has_uvs = has_uvs;
    binary = take(binary, self->triangles, corner_bytes);
    binary = take(binary, self->positions, vector_bytes);
    binary = take(binary, self->normals, vector_bytes);
    take(binary, self->uvs, uv_bytes);
    return self;
}

mesh *glb_read(const text_buffer *file)
{
    file_head head;
    if (file->size < sizeof head)
        return NULL;
    memcpy(&head, file->data, sizeof head);
    const size_t binary_at = sizeof head + head.json_size + CHUNK_HEAD_BYTES;
    if (memcmp(head.magic, "glTF", sizeof head.magic) != 0 || binary_at > file->size)
        return NULL;
    json_t *root = doc_json_parse(file->data + sizeof head, head.json_size, "", NULL);
    mesh *self = root ? read_arrays(root, file->data + binary_at, file->size - binary_at) : NULL;
    json_decref(root);
    return self;
}
