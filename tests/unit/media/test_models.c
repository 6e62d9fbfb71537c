#include "kit.h"

#include <cglm/vec3.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/shared.h"
#include "media/model_file.h"

#define assert_near(got, ...) assert_no_further(glm_vec3_distance((float *)(got), (vec3){__VA_ARGS__}), 0, 1e-4)

/* Each sample is a quad from the origin to (2, 1, 0) that faces +z, with the picture upright. */
#define OBJ_QUAD "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4"

typedef struct gltf_buffer {
    float positions[4][3], normals[4][3], uvs[4][2];
    uint16_t indices[6];
} gltf_buffer;

static const gltf_buffer gltf_quad = {{{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {0, 1, 0}},
                                      {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
                                      {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
                                      {0, 1, 2, 0, 2, 3}};

static char *gltf_text(const char *nodes, const char *uri)
{
    char *text = text_format(
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [%s],"
        "'meshes': [{'name': 'Quad', 'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2},"
        "                                            'indices': 3}]}],"
        "'buffers': [{%s'byteLength': 140}], 'bufferViews': [{'buffer': 0, 'byteLength': 140}], 'accessors': ["
        "{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},"
        "{'bufferView': 0, 'byteOffset': 48, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},"
        "{'bufferView': 0, 'byteOffset': 96, 'componentType': 5126, 'count': 4, 'type': 'VEC2'},"
        "{'bufferView': 0, 'byteOffset': 128, 'componentType': 5123, 'count': 6, 'type': 'SCALAR'}]}    ",
        nodes, uri);
    char *json = requoted(text);
    free(text);
    return json;
}

static void write_gltf(const char *nodes, const char *uri, const char *buffer_name, const gltf_buffer *buffer)
{
    char *member = text_format("'uri': '%s',", uri), *json = gltf_text(nodes, member);
    write_text("a.gltf", json);
    assert_true(file_replace(buffer_name, buffer, sizeof *buffer, NULL));
    free(member);
    free(json);
}

static void write_glb(const char *nodes)
{
    char *json = gltf_text(nodes, "");
    const uint32_t size = (uint32_t)strlen(json) & ~3U;
    text_buffer file = {0};
    text_add_bytes(&file, (uint32_t[]){0x46546C67, 2, 28 + size + sizeof gltf_quad, size, 0x4E4F534A}, 20);
    text_add_bytes(&file, json, size);
    text_add_bytes(&file, (uint32_t[]){sizeof gltf_quad, 0x004E4942}, 8);
    text_add_bytes(&file, &gltf_quad, sizeof gltf_quad);
    assert_true(file_replace("a.glb", file.data, file.size, NULL));
    free(file.data);
    free(json);
}

static void write_fbx(const char *settings, const char *properties)
{
    char *text = text_format(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXHeaderVersion: 1003\n FBXVersion: 7400\n}\n"
        "GlobalSettings: {\n Version: 1000\n Properties70: {\n%s }\n}\n"
        "Objects: {\n Geometry: 1, 'Geometry::Quad', 'Mesh' {\n"
        "  Vertices: *12 {\n a: 0,0,0,2,0,0,2,1,0,0,1,0\n }\n PolygonVertexIndex: *4 {\n a: 0,1,2,-4\n }\n"
        "  LayerElementUV: 0 {\n MappingInformationType: 'ByPolygonVertex'\n ReferenceInformationType: 'Direct'\n"
        "   UV: *8 {\n a: 0,0,1,0,1,1,0,1\n }\n }\n"
        "  Layer: 0 {\n LayerElement: {\n Type: 'LayerElementUV'\n TypedIndex: 0\n }\n }\n }\n"
        " Model: 2, 'Model::Flat', 'Mesh' {\n Version: 232\n Properties70: {\n%s }\n }\n}\n"
        "Connections: {\n C: 'OO',2,0\n C: 'OO',1,2\n}\n",
        settings, properties);
    char *quoted = requoted(text);
    write_text("a.fbx", quoted);
    free(quoted);
    free(text);
}

/* Checks where the picture's bottom left and top right corners are, and which way it faces. */
static void assert_quad(const char *path, model_choices choices, vec3 bottom_left, vec3 top_right, vec3 front)
{
    scrim_status status;
    const mesh *read = model_file_read(path, &choices, &status);
    if (!read) {
        fail_msg("%s: %s", path, status.message);
        return;
    }
    assert_true(read->has_uvs);
    assert_int_equal(read->vertex_count, 4);
    assert_int_equal(read->triangle_count, 2);
    int corners = 0;
    for (uint32_t i = 0; i < read->vertex_count; i++) {
        const float *wanted = read->uvs[i][0] == 0 ? bottom_left : top_right;
        assert_near(read->normals[i], front[0], front[1], front[2]);
        if (read->uvs[i][0] + read->uvs[i][1] == 1) {
            assert_near(read->positions[i], wanted[0], wanted[1], wanted[2]);
            corners++;
        }
    }
    assert_int_equal(corners, 2);
    vec3 sides[2], cross;
    for (int i = 0; i < 2; i++)
        glm_vec3_sub(read->positions[read->triangles[0][i + 1]], read->positions[read->triangles[0][0]], sides[i]);
    glm_vec3_cross(sides[0], sides[1], cross);
    assert_true(glm_vec3_dot(cross, front) > 0);
    shared_release(read);
}

static void assert_plain_quad(const char *path)
{
    assert_quad(path, (model_choices){0}, (vec3){0}, (vec3){2, 1, 0}, (vec3){0, 0, 1});
}

static void assert_refused(const char *path, const char *part, const char *cause)
{
    scrim_status status;
    assert_null(model_file_read(path, &(model_choices){.part = part}, &status));
    assert_contains(status.message, cause);
}

static void every_format_gives_the_same_quad(void **state)
{
    (void)state;
    write_text("a.obj", OBJ_QUAD "\n");
    assert_plain_quad("a.obj");
    write_gltf("{'mesh': 0}", "my%20set.bin", "my set.bin", &gltf_quad);
    assert_plain_quad("a.gltf");
    write_glb("{'mesh': 0}");
    assert_plain_quad("a.glb");
    write_fbx("P: 'UnitScaleFactor', 'double', 'Number', '', 100\n", "");
    assert_plain_quad("a.fbx");
}

static void a_file_as_people_save_it_is_a_clean_one(void **state)
{
    (void)state;
    write_text("Bühne 100%25.OBJ", "\xEF\xBB\xBF" OBJ_QUAD);
    assert_plain_quad("Bühne 100%25.OBJ");
    write_text("a.obj", "mtllib gone.mtl\r\nv 0 0 0\r\nv 2 0 0\r\nv 2 1 0\r\nv 0 1 0\r\nvt 0 0\r\nvt 1 0\r\nvt 1 1\r\n"
                        "vt 0 1\r\nusemtl paint\r\nf -4/-4 -3/-3 -2/-2 -1/-1\r\nl 1 3\r\n");
    assert_plain_quad("a.obj");
}

static void units_and_axes_are_the_files_unless_chosen(void **state)
{
    (void)state;
    write_fbx("P: 'UnitScaleFactor', 'double', 'Number', '', 2.54\nP: 'UpAxis', 'int', 'Integer', '', 2\n"
              "P: 'FrontAxis', 'int', 'Integer', '', 1\nP: 'FrontAxisSign', 'int', 'Integer', '', -1\n",
              "P: 'Lcl Translation', 'Lcl Translation', '', 'A', 0, 0, 100\n");
    assert_quad("a.fbx", (model_choices){0}, (vec3){0, 2.54F, 0}, (vec3){0.0508F, 2.54F, -0.0254F}, (vec3){0, 1, 0});
    assert_quad("a.fbx", (model_choices){1, 'y', "Flat"}, (vec3){0, 0, 100}, (vec3){2, 1, 100}, (vec3){0, 0, 1});
    write_text("a.obj", OBJ_QUAD);
    assert_quad("a.obj", (model_choices){0.01, 'z'}, (vec3){0}, (vec3){0.02F, 0, -0.01F}, (vec3){0, 1, 0});
}

static void nodes_place_their_meshes_and_mirrors_keep_their_fronts(void **state)
{
    (void)state;
    write_glb("{'name': 'Set', 'translation': [0, 0, 5], 'rotation': [0, 0.70710678, 0, 0.70710678],"
              " 'children': [1, 2]}, {'name': 'Left', 'mesh': 0, 'scale': [-1, 3, 1]},"
              "{'name': 'Right', 'translation': [1, 0, 0], 'children': [3]}, {'mesh': 0}");
    assert_quad("a.glb", (model_choices){.part = "Left"}, (vec3){0, 0, 5}, (vec3){0, 3, 7}, (vec3){1, 0, 0});
    assert_quad("a.glb", (model_choices){.part = "Right"}, (vec3){0, 0, 4}, (vec3){0, 1, 2}, (vec3){1, 0, 0});
    const mesh *whole = model_file_read("a.glb", &(model_choices){0}, NULL);
    assert_int_equal(whole->triangle_count, 4);
    shared_release(whole);
    assert_refused("a.glb", "Rihgt", "no part \"Rihgt\"; the nearest is \"Right\"");
}

static void a_concave_face_is_cut_along_its_outline(void **state)
{
    (void)state;
    write_text("a.obj", "o L\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n");
    const mesh *read = model_file_read("a.obj", &(model_choices){.part = "L"}, NULL);
    assert_false(read->has_uvs);
    assert_int_equal(read->crease_count, 6);
    for (uint32_t i = 0; i < read->vertex_count; i++)
        assert_near(read->normals[i], 0, 0, 1);
    shared_release(read);
}

static void what_is_unsound_is_refused_with_the_cause(void **state)
{
    (void)state;
    static const char *const samples[][2] = {
        {"v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n", "not a finite number"},
        {"v 0 0 0\nv 1e12 0 0\nv 0 1 0\nf 1 2 3\n", "1e+12 m from the origin"},
        {"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "out of range"},
        {"v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n", "no triangles"},
        {"", "model"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        write_text("a.obj", samples[i][0]);
        assert_refused("a.obj", NULL, samples[i][1]);
    }
    gltf_buffer bad = gltf_quad;
    bad.indices[5] = 40;
    write_gltf("{'mesh': 0}", "a.bin", "a.bin", &bad);
    assert_refused("a.gltf", NULL, "vertices that it does not have");
    assert_refused("gone.obj", NULL, "No such file");
    assert_refused("a.bin", NULL, ".obj, .gltf, .glb or .fbx");
    assert_int_equal(mkfifo("pipe.obj", 0600), 0);
    assert_refused("pipe.obj", NULL, "not an ordinary file");
    write_gltf("{'mesh': 0}", "gone.bin", "a.bin", &gltf_quad);
    assert_refused("a.gltf", NULL, "it needs gone.bin");
}

static void a_gltf_changes_with_its_buffer(void **state)
{
    (void)state;
    write_gltf("{'mesh': 0}", "a.bin", "a.bin", &gltf_quad);
    file_stamp before = model_file_stamp("a.gltf");
    assert_true(file_stamp_equal(before, model_file_stamp("a.gltf")));
    write_text("a.bin", "short");
    assert_false(file_stamp_equal(before, model_file_stamp("a.gltf")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(every_format_gives_the_same_quad),
        scratch_test(a_file_as_people_save_it_is_a_clean_one),
        scratch_test(units_and_axes_are_the_files_unless_chosen),
        scratch_test(nodes_place_their_meshes_and_mirrors_keep_their_fronts),
        scratch_test(a_concave_face_is_cut_along_its_outline),
        scratch_test(what_is_unsound_is_refused_with_the_cause),
        scratch_test(a_gltf_changes_with_its_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
