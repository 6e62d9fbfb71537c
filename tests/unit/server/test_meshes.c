#include <math.h>

#include "base/file.h"
#include "base/shared.h"
#include "ecs/names.h"
#include "show/stage.h"
#include "venue.h"

static const char show[] = "'wall': {'screen': {'resolution': [4, 2], 'model': 'form'}},"
                           "'form': {'model': {'shape': 'box', 'unit': 'cm', 'up': 'z'}}";
static const scrim_request_desc streamed = {sizeof streamed, .transient = true};

static const float positions[] = {0, 0, 0, 2, 0, 0, 2, 3, 0, 0, 3, 0}, uvs[] = {0, 1, 1, 1, 1, 0.25F, 0, 0.25F};
static const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
static const scrim_mesh quad = {sizeof quad, 4, 2, positions, NULL, uvs, triangles};
static const scrim_mesh half = {sizeof half, 3, 1, positions, NULL, NULL, triangles};

enum { BOX_TRIANGLES = 12 };

static uint32_t triangles_of(scrim_link *link)
{
    scrim_mesh got = {sizeof got};
    return scrim_link_get_mesh(link, "form", &got, NULL) ? got.triangle_count : 0;
}

static uint32_t triangles_on_stage(const venue *hall)
{
    const scrim_world *world = engine_snapshot(hall->running);
    const mesh *shape = stage_mesh(world, ecs_name_find(world, "wall"));
    const uint32_t count = shape ? shape->triangle_count : 0;
    shared_release(world);
    return count;
}

static void a_streamed_mesh_ends_with_its_peer(void **state)
{
    (void)state;
    venue hall = {0};
    venue_start(&hall, show);
    scrim_link *a = venue_join(&hall), *b = venue_join(&hall);
    flags_of(b, "form");
    assert_string_equal(outcome(a, scrim_link_set_mesh(a, "form", &quad, &streamed, NULL)), "");
    assert_int_equal(triangles_on_stage(&hall), 2);
    catch_up(b);
    assert_int_equal(flags_of(b, "form"), SCRIM_PIXELS_UPDATED);
    scrim_mesh got = {sizeof got};
    AWAIT(b, scrim_link_get_mesh(b, "form", &got, NULL));
    assert_memory_equal(got.positions, positions, sizeof positions);
    assert_memory_equal(got.uvs, uvs, sizeof uvs);
    assert_memory_equal(got.triangles, triangles, sizeof triangles);
    assert_no_further(got.normals[2], 1, 1e-6);

    must(a, "drop_transient", NULL);
    AWAIT(b, triangles_of(b) == BOX_TRIANGLES);
    scrim_link_set_mesh(a, "form", &half, &streamed, NULL);
    AWAIT(b, triangles_of(b) == 1);
    scrim_link_close(a);
    AWAIT(b, triangles_of(b) == BOX_TRIANGLES && triangles_on_stage(&hall) == BOX_TRIANGLES);
    assert_false(file_stamp_of("linked").exists);
    scrim_link_close(b);
    venue_stop(&hall);
}

static void a_lasting_mesh_is_undone_and_outlasts_the_server(void **state)
{
    (void)state;
    venue hall = {0};
    venue_start(&hall, show);
    scrim_link *link = venue_join(&hall);
    AWAIT(link, triangles_of(link) == BOX_TRIANGLES);
    assert_string_equal(outcome(link, scrim_link_set_mesh(link, "form", &quad, NULL, NULL)), "");
    assert_int_equal(triangles_of(link), 2);
    assert_int_equal(triangles_on_stage(&hall), 2);
    must(link, "undo", NULL);
    AWAIT(link, triangles_of(link) == BOX_TRIANGLES);
    must(link, "redo", NULL);
    assert_string_equal(outcome(link, scrim_link_set_mesh(link, "form", &half, &streamed, NULL)), "");
    assert_int_equal(triangles_of(link), 1);

    venue_stop(&hall);
    venue_start(&hall, NULL);
    AWAIT(link, triangles_of(link) == 2);
    scrim_mesh got = {sizeof got};
    assert_true(scrim_link_get_mesh(link, "form", &got, NULL));
    for (size_t i = 0; i < COUNT_OF(triangles); i++) {
        const size_t read = got.triangles[i], written = triangles[i];
        for (size_t axis = 0; axis < 3; axis++)
            assert_no_further(got.positions[3 * read + axis], positions[3 * written + axis], 1e-6);
        assert_no_further(got.uvs[2 * read + 1], uvs[2 * written + 1], 1e-6);
    }
    scrim_link_close(link);
    venue_stop(&hall);
}

static void a_faulty_mesh_is_refused_by_name(void **state)
{
    (void)state;
    venue hall = {0};
    venue_start(&hall, show);
    scrim_link *link = venue_join(&hall);
    const float not_a_number[9] = {[4] = NAN}, far[9] = {[8] = 1e9F};
    const struct {
        scrim_mesh mesh;
        const char *says;
    } wrong[] = {{{sizeof quad, 3, 2, positions, NULL, NULL, triangles}, "form/model: triangle 1 uses vertex 3"},
                 {{sizeof quad, 3, 1, not_a_number, NULL, NULL, triangles}, "position of vertex 1"},
                 {{sizeof quad, 3, 1, positions, NULL, not_a_number, triangles}, "UV of vertex 2"},
                 {{sizeof quad, 3, 1, far, NULL, NULL, triangles}, "from the origin"}};
    for (size_t i = 0; i < 2 * COUNT_OF(wrong); i++)
        assert_contains(
            outcome(link, scrim_link_set_mesh(link, "form", &wrong[i / 2].mesh, i % 2 ? &streamed : NULL, NULL)),
            wrong[i / 2].says);
    scrim_status status;
    assert_false(scrim_link_set_mesh(link, "form", &(scrim_mesh){sizeof quad, 3, 0, positions}, NULL, &status));
    assert_contains(status.message, "no triangles");
    assert_false(
        scrim_link_set_mesh(link, "form", &(scrim_mesh){sizeof quad, UINT32_MAX, 1, positions}, NULL, &status));
    assert_contains(status.message, "limit");
    assert_false(scrim_link_get_mesh(link, "wall", &(scrim_mesh){sizeof quad}, &status));
    assert_contains(status.message, "wall/model");
    assert_int_equal(triangles_on_stage(&hall), BOX_TRIANGLES);
    assert_false(file_stamp_of("linked").exists);
    scrim_link_close(link);
    venue_stop(&hall);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_streamed_mesh_ends_with_its_peer),
        scratch_test(a_lasting_mesh_is_undone_and_outlasts_the_server),
        scratch_test(a_faulty_mesh_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
