#include "glb.h"

#include <assert.h>
#include <cglm/box.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "arrays are written as they lie in memory");

enum { GLTF_UNSIGNED_INT = 5125, GLTF_FLOAT = 5126, GLTF_VERTICES = 34962, GLTF_INDICES = 34963 };

typedef struct column {
    const void *data;
    size_t count, item_bytes;
    const char *type;
} column;

/* With a point, though a host program may have set a locale that has a comma. */
static void add_number(text_buffer *json, float number, const char *after)
{
    char digits[40];
    snprintf(digits, sizeof digits, "%.17g", number);
    char *comma = strchr(digits, ',');
    if (comma)
        *comma = '.';
    text_add_format(json, "%s%s", digits, after);
}

/* Unlike the mesh's own bounds, these take in vertices that no triangle uses. */
static void add_bounds(text_buffer *json, const mesh *sealed)
{
    vec3 bounds[2];
    glm_aabb_invalidate(bounds);
    for (uint32_t i = 0; i < sealed->vertex_count; i++) {
        glm_vec3_minv(bounds[0], sealed->positions[i], bounds[0]);
        glm_vec3_maxv(bounds[1], sealed->positions[i], bounds[1]);
    }
    for (int end = 0; end < 2; end++) {
        text_add_format(json, ",\"%s\":[", end ? "max" : "min");
        for (int axis = 0; axis < 3; axis++)
            add_number(json, bounds[end][axis], axis < 2 ? "," : "]");
    }
}

/* Returns the size of the buffer. */
static size_t describe(text_buffer *json, const mesh *sealed, const column *columns, int count)
{
    text_add_format(json,
                    "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Scrim\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
                    "\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"indices\":0,"
                    "\"attributes\":{\"POSITION\":1,\"NORMAL\":2%s}}]}],\"accessors\":[",
                    sealed->has_uvs ? ",\"TEXCOORD_0\":3" : "");
    for (int i = 0; i < count; i++) {
        text_add_format(json, "%s{\"bufferView\":%d,\"componentType\":%d,\"count\":%zu,\"type\":\"%s\"", i ? "," : "",
                        i, i ? GLTF_FLOAT : GLTF_UNSIGNED_INT, columns[i].count, columns[i].type);
        if (columns[i].data == sealed->positions)
            add_bounds(json, sealed);
        text_add(json, "}");
    }
    text_add(json, "],\"bufferViews\":[");
    size_t offset = 0;
    for (int i = 0; i < count; i++) {
        const size_t bytes = columns[i].count * columns[i].item_bytes;
        text_add_format(json, "%s{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":%d}", i ? "," : "",
                        offset, bytes, i ? GLTF_VERTICES : GLTF_INDICES);
        offset += bytes;
    }
    text_add_format(json, "],\"buffers\":[{\"byteLength\":%zu}]}", offset);
    while (json->size % 4)
        text_add(json, " ");
    return offset;
}

static void add_word(text_buffer *file, size_t value)
{
    text_add_bytes(file, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
}

void glb_write(const mesh *sealed, text_buffer *file)
{
    enum { HEADERS_BYTES = 12 + 8 + 8 };
    const column columns[] = {{sealed->triangles, (size_t)sealed->triangle_count * 3, sizeof(uint32_t), "SCALAR"},
                              {sealed->positions, sealed->vertex_count, sizeof(vec3), "VEC3"},
                              {sealed->normals, sealed->vertex_count, sizeof(vec3), "VEC3"},
                              {sealed->uvs, sealed->vertex_count, sizeof(vec2), "VEC2"}};
    const int count = sealed->has_uvs ? 4 : 3;
    text_buffer json = {0};
    const size_t buffer_bytes = describe(&json, sealed, columns, count);
    text_add(file, "glTF");
    add_word(file, 2);
    add_word(file, HEADERS_BYTES + json.size + buffer_bytes);
    add_word(file, json.size);
    text_add(file, "JSON");
    text_add_bytes(file, json.data, json.size);
    add_word(file, buffer_bytes);
    text_add_bytes(file, "BIN", 4);
    for (int i = 0; i < count; i++)
        text_add_bytes(file, columns[i].data, columns[i].count * columns[i].item_bytes);
    free(json.data);
}
