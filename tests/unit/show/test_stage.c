#include "rig.h"

#include <cglm/cglm.h>

#include "render/allocations.h"
#include "show/camera.h"
#include "show/stage_moment.h"
#include "show/stage_rays.h"

#define assert_near(got, ...) assert_no_further(glm_vec3_distance(got, (vec3){__VA_ARGS__}), 0, 1e-4)

static stage_state now_of(const rig *show)
{
    return (stage_state){rig_world(show)};
}

static stage_solid solid_of(const rig *show, const char *id)
{
    stage_solid placed;
    assert_true(stage_solid_of(now_of(show), rig_entity(show, id), &placed));
    return placed;
}

static void children_ride_on_their_parents(void **state)
{
    (void)state;
    rig *show =
        rig_create("'truss': {'transform': {'position': [0, 5, 0], 'rotation': [0, 90, 0]},"
                   "          'keys': {'transform/position/y': [[0, 5], [10, 3]]}},"
                   "'arm': {'transform': {'parent': 'truss', 'position': [1, 0, 0], 'scale': [2, 2, -2]}},"
                   "'wall': {'screen': {'size': [4, 2]}, 'transform': {'parent': 'arm', 'position': [0, 0, 1]}},"
                   "'lost': {'prop': {}, 'transform': {'parent': 'nobody', 'position': [7, 0, 0]}},"
                   "'show': {'timeline': {'duration': 99}}");
    rig_do(show, "seek 5");
    stage_solid wall = solid_of(show, "wall");
    vec3 corner;
    glm_mat4_mulv3(wall.matrix, (float *)wall.mesh->bounds[1], 1, corner);
    assert_near(corner, -2, 6, -5);
    assert_true(wall.mirrored && wall.visible);
    mat4 frame;
    stage_rigid_matrix(now_of(show), wall.entity, frame);
    assert_no_further(glm_mat4_det(frame), 1, 1e-5);
    assert_near(frame[1], 0, 1, 0);
    assert_near(frame[2], -1, 0, 0);
    assert_near(frame[3], -2, 4, -1);
    stage_solid lost = solid_of(show, "lost");
    assert_near(lost.matrix[3], 7, 0, 0);
    rig_destroy(show);
}

static void a_model_is_one_mesh_however_often_it_is_placed(void **state)
{
    (void)state;
    rig *show = rig_create("'ball': {'model': {'shape': 'sphere', 'size': [2, 2, 2]}},"
                           "'a': {'prop': {'model': 'ball'}}, 'b': {'screen': {'model': 'ball', 'size': [9, 9]}},"
                           "'own': {'screen': {}, 'model': {'shape': 'plane', 'size': [6, 3]}},"
                           "'unread': {'prop': {}, 'model': {'file': 'set.obj'}}, 'lost': {'screen': {'model': 'no'}}");
    assert_ptr_equal(solid_of(show, "a").mesh, solid_of(show, "b").mesh);
    assert_no_further(solid_of(show, "b").matrix[0][0], 1, 0);
    assert_no_further(solid_of(show, "own").mesh->bounds[1][0], 3, 0);
    assert_null(stage_mesh(rig_world(show), rig_entity(show, "unread")));
    assert_null(stage_mesh(rig_world(show), rig_entity(show, "lost")));
    const mesh *before = solid_of(show, "a").mesh;
    rig_edit(show, "'a': {'transform': {'position': [1, 0, 0]}}, 'ball': {'transform': {}}");
    assert_ptr_equal(solid_of(show, "a").mesh, before);
    rig_edit(show, "'ball': {'model': {'size': [4, 2, 2]}}");
    assert_no_further(solid_of(show, "b").mesh->bounds[1][0], 2, 1e-6);
    rig_destroy(show);
}

static void a_camera_has_the_same_view_by_ray_pixel_and_matrix(void **state)
{
    (void)state;
    rig *show =
        rig_create("'eye': {'camera': {'resolution': [200, 100], 'fov': 90, 'width': 8, 'near': 1, 'far': 50},"
                   "        'transform': {'position': [10, 1, 0], 'rotation': [0, 90, 0], 'scale': [3, 1, 2]}}");
    for (int parallel = 0; parallel < 2; parallel++) {
        camera_view view;
        assert_false(camera_view_of(now_of(show), rig_entity(show, "show"), parallel, NULL, &view));
        assert_true(camera_view_of(now_of(show), rig_entity(show, "eye"), parallel, NULL, &view));
        vec2 pixel;
        assert_true(camera_project(&view, (vec3){0, 2, -2}, pixel));
        assert_no_further(pixel[0], parallel ? 150 : 120, 1e-3);
        assert_no_further(pixel[1], parallel ? 25 : 40, 1e-3);
        ray through = camera_ray(&view, pixel);
        vec4 point = {0, 0, 0, 1}, clip_point;
        glm_vec3_copy(through.origin, point);
        glm_vec3_muladds(through.direction, through.near * 10, point);
        assert_near(point, 0, 2, -2);
        glm_vec3_muladds(through.direction, through.far - through.near * 10, point);
        glm_mat4_mulv(view.to_clip, point, clip_point);
        glm_vec3_divs(clip_point, clip_point[3], clip_point);
        assert_near(clip_point, pixel[0] / 100 - 1, 1 - pixel[1] / 50, 1);
        assert_false(camera_project(&view, (vec3){9.5F, 1, 0}, pixel) ||
                     camera_project(&view, (vec3){-41, 1, 0}, pixel));
    }
    rig_destroy(show);
}

static void a_ray_finds_the_nearest_visible_thing_where_it_is_now(void **state)
{
    (void)state;
    rig *show = rig_create("'wall': {'screen': {'size': [4, 2]}, 'transform': {'scale': [-1, 1, 0]}},"
                           "'crate': {'prop': {}, 'transform': {'position': [5, 0.5, 3], 'scale': [2, 1, 4]}},"
                           "'ghost': {'prop': {'visible': false}, 'transform': {'position': [1, 0.5, 7]}},"
                           "'in': {'layer': {'duration': 5}, 'animate': {'target': 'crate'},"
                           "       'keys': {'transform/position/x': [[0, 5], [4, 1.5]]}}");
    const ray along = {{1, 0.75F, 10}, {0, 0, -1}, 0, 100};
    stage_targets targets = {0};
    stage_targets_list(&targets, now_of(show));
    stage_hit hit;
    assert_true(stage_cast(&targets, &along, &hit));
    assert_int_equal(hit.entity.bits, rig_entity(show, "wall").bits);
    assert_near(hit.point, 1, 0.75F, 0);
    assert_near(hit.normal, 0, 0, 1);
    assert_near(hit.vertex_point, 2, 1, 0);
    assert_near(((vec3){hit.uv[0], hit.uv[1], hit.distance}), 0.25F, 0.125F, 10);
    assert_false(stage_cast(&targets, &(ray){{1, 0.75F, 10}, {0, 0, -1}, 0, 9.9F}, &hit));
    assert_false(stage_cast(&targets, &(ray){{2.1F, 0, 10}, {0, 0, -1}, 0, 100}, &hit));

    rig_do(show, "seek 4");
    stage_targets_list(&targets, now_of(show));
    assert_true(stage_cast(&targets, &along, &hit));
    assert_int_equal(hit.entity.bits, rig_entity(show, "crate").bits);
    assert_near(hit.point, 1, 0.75F, 5);
    assert_near(hit.vertex_point, 0.5F, 1, 5);
    ARRAY_FREE(targets);
    rig_destroy(show);
}

static void assert_moment_is_the_run(const rig *show, const stage_moment *moment)
{
    const stage_state copied = {ecs_run_world_snapshot(rig_world(show)), moment};
    for (const char *const *id = (const char *const[]){"still", "keyed", "moved", "child", "set", NULL}; *id; id++) {
        stage_solid live = solid_of(show, *id), again;
        assert_true(stage_solid_of(copied, live.entity, &again));
        assert_memory_equal(live.matrix, again.matrix, sizeof live.matrix);
        assert_int_equal(live.visible, again.visible);
    }
}

static void a_snapshot_and_a_moment_are_the_whole_stage(void **state)
{
    (void)state;
    rig *show = rig_create("'still': {'prop': {}, 'transform': {'position': [1, 2, 3]}}, 'set': {'screen': {}},"
                           "'keyed': {'prop': {}, 'keys': {'prop/visible': [[0, true], [3, false]],"
                           "                               'transform/rotation/y': [[0, 0], [9, 90]]}},"
                           "'moved': {'prop': {}}, 'child': {'prop': {}, 'transform': {'parent': 'moved'}},"
                           "'move': {'animate': {'target': 'moved'}, 'keys': {'transform/scale/x': [[0, 2], [9, 5]]}}");
    stage_recorder *recorder = stage_recorder_create(rig_world(show));
    stage_moment moment = {0};
    rig_set(show, "set/transform/position/z", "4", 3);
    rig_set(show, "moved/prop/visible", "false", 0);
    rig_do(show, "play");
    stage_recorder_take(recorder, &moment);
    size_t before = allocation_count();
    for (int i = 0; i < 5; i++) {
        rig_tick(show, 1);
        stage_recorder_take(recorder, &moment);
        assert_moment_is_the_run(show, &moment);
    }
    assert_int_equal(allocation_count(), before);
    assert_int_equal(moment.values.count, 5);

    rig_edit(show, "'keyed': {'keys': null}");
    rig_tick(show, 1);
    stage_recorder_take(recorder, &moment);
    assert_int_equal(moment.values.count, 3);
    assert_moment_is_the_run(show, &moment);
    stage_moment_finish(&moment);
    stage_recorder_destroy(recorder);
    rig_destroy(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_ride_on_their_parents),
        cmocka_unit_test(a_model_is_one_mesh_however_often_it_is_placed),
        cmocka_unit_test(a_camera_has_the_same_view_by_ray_pixel_and_matrix),
        cmocka_unit_test(a_ray_finds_the_nearest_visible_thing_where_it_is_now),
        cmocka_unit_test(a_snapshot_and_a_moment_are_the_whole_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
