#include "kit.h"

#include <cglm/cglm.h>

#include "base/memory.h"
#include "base/shared.h"
#include "geometry/pose.h"
#include "geometry/ray.h"

static float random_between(uint64_t *seed, float low, float high)
{
    return low + (high - low) * (float)random_below(seed, 1 << 20) / (1 << 20);
}

static mesh *soup(uint32_t count, float size, uint64_t *seed)
{
    mesh *made = mesh_create(3 * count, count);
    for (uint32_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            float centre = random_between(seed, -1, 1);
            for (uint32_t corner = 0; corner < 3; corner++)
                made->positions[3 * i + corner][axis] = centre + random_between(seed, -size, size);
            made->triangles[i][axis] = 3 * i + axis;
        }
    }
    return made;
}

/* By the triangle's plane and the side of each edge, which shares nothing with the code under test. */
static double meet_by_plane(const ray *along, const mesh *target, uint32_t triangle)
{
    double at[3][3], normal[3], rise = 0, height = 0;
    for (int i = 0; i < 9; i++)
        at[i / 3][i % 3] = target->positions[target->triangles[triangle][i / 3]][i % 3];
    for (int x = 0; x < 3; x++) {
        int y = (x + 1) % 3, z = (x + 2) % 3;
        normal[x] = (at[1][y] - at[0][y]) * (at[2][z] - at[0][z]) - (at[1][z] - at[0][z]) * (at[2][y] - at[0][y]);
        rise += normal[x] * along->direction[x];
        height += normal[x] * (at[0][x] - along->origin[x]);
    }
    double distance = height / rise;
    for (int side = 0; side < 3; side++) {
        const double *from = at[side], *to = at[(side + 1) % 3];
        double turn = 0, point[3];
        for (int x = 0; x < 3; x++)
            point[x] = along->origin[x] + distance * along->direction[x] - from[x];
        for (int x = 0; x < 3; x++) {
            int y = (x + 1) % 3, z = (x + 2) % 3;
            turn += normal[x] * ((to[y] - from[y]) * point[z] - (to[z] - from[z]) * point[y]);
        }
        if (!(turn >= 0))
            return INFINITY;
    }
    return distance >= along->near && distance <= along->far ? distance : INFINITY;
}

static void rays_agree_with_trying_every_triangle(void **state)
{
    (void)state;
    uint64_t seed = 1;
    int hits = 0, rays = 0;
    for (uint32_t count = 1; count < 3000; count = count * 3 + 1) {
        mesh *target = soup(count, count < 50 ? 1 : 0.2F, &seed);
        assert_true(mesh_seal(target, NULL));
        for (int i = 0; i < 400; i++, rays++) {
            ray along = {.near = i % 3 ? 0 : 0.4F, .far = i % 5 ? INFINITY : 1};
            for (int axis = 0; axis < 3; axis++) {
                along.origin[axis] = random_between(&seed, -1.5F, 1.5F);
                along.direction[axis] = i % 7 == axis ? 0 : random_between(&seed, -1, 1) - along.origin[axis];
            }
            double nearest = INFINITY;
            for (uint32_t triangle = 0; triangle < count; triangle++)
                nearest = fmin(nearest, meet_by_plane(&along, target, triangle));
            ray_hit hit;
            assert_int_equal(ray_cast(&along, target, &hit), nearest < INFINITY);
            if (nearest == INFINITY)
                continue;
            hits++;
            assert_no_further(hit.distance, nearest, 1e-5);
            vec3 point = {0};
            for (int corner = 0; corner < 3; corner++)
                glm_vec3_muladds(target->positions[target->triangles[hit.triangle][corner]], hit.weights[corner],
                                 point);
            for (int axis = 0; axis < 3; axis++)
                assert_no_further(point[axis], along.origin[axis] + nearest * along.direction[axis], 1e-4);
        }
        shared_release(target);
    }
    assert_in_range(hits, rays / 10, rays - rays / 10);
}

static void no_ray_slips_out_of_a_closed_shape(void **state)
{
    (void)state;
    for (mesh_shape shape = SHAPE_BOX; shape <= SHAPE_CYLINDER; shape++) {
        const mesh *closed = mesh_of_shape(shape, (float[3]){1, 3, 2});
        for (uint32_t i = 0; i < closed->edge_count; i++) {
            ray at_vertex = {.far = INFINITY}, at_edge = at_vertex;
            glm_vec3_copy(closed->positions[closed->edges[i][0]], at_vertex.direction);
            glm_vec3_center(at_vertex.direction, closed->positions[closed->edges[i][1]], at_edge.direction);
            ray_hit hit;
            assert_true(ray_cast(&at_vertex, closed, &hit) && ray_cast(&at_edge, closed, &hit));
        }
        shared_release(closed);
    }
}

static void triangles_in_one_place_or_at_every_scale_make_a_tree(void **state)
{
    (void)state;
    enum { COUNT = 400 };
    for (int spread = 0; spread < 2; spread++) {
        mesh *target = mesh_create(3 * COUNT, COUNT);
        for (uint32_t i = 0; i < 3 * COUNT; i++) {
            uint32_t triangle = i / 3;
            float z = spread ? 1e5F * powf(0.78F, (float)triangle) : 0;
            glm_vec3_copy((vec3){i % 3 == 1, i % 3 == 2, z}, target->positions[i]);
            target->triangles[triangle][i % 3] = i;
        }
        assert_true(mesh_seal(target, NULL));
        ray_hit hit;
        assert_true(ray_cast(&(ray){{0.2F, 0.2F, -1}, {0, 0, 1}, 0, INFINITY}, target, &hit));
        assert_no_further(hit.distance, 1, 1e-6);
        shared_release(target);
    }
}

static double volume_of(const mesh *closed)
{
    double volume = 0;
    for (uint32_t i = 0; i < closed->triangle_count; i++) {
        const uint32_t *corners = closed->triangles[i];
        vec3 cross;
        glm_vec3_cross(closed->positions[corners[1]], closed->positions[corners[2]], cross);
        volume += glm_vec3_dot(closed->positions[corners[0]], cross) / 6;
    }
    return volume;
}

static void uv_from_front(const mesh *target, float x, float y, vec2 uv)
{
    ray_hit hit;
    assert_true(ray_cast(&(ray){{x, y, 9}, {0, 0, -1}, 0, 99}, target, &hit));
    glm_vec2_zero(uv);
    for (int corner = 0; corner < 3; corner++)
        glm_vec2_muladds(target->uvs[target->triangles[hit.triangle][corner]], hit.weights[corner], uv);
}

static void shapes_fill_their_size_and_face_outwards_with_an_upright_picture(void **state)
{
    (void)state;
    const float size[3] = {2, 5, 2};
    const double volumes[] = {20, 4 * M_PI / 3 * 2.5, 4 * M_PI / 3 + 3 * M_PI, 5 * M_PI, 0};
    const uint32_t creases[] = {12, 0, 0, 128, 4};
    for (mesh_shape shape = SHAPE_BOX; shape <= SHAPE_PLANE; shape++) {
        const mesh *made = mesh_of_shape(shape, size);
        assert_no_further(volume_of(made), volumes[shape], volumes[shape] * 0.005);
        for (int axis = 0; axis < (shape == SHAPE_PLANE ? 2 : 3); axis++) {
            assert_no_further(made->bounds[0][axis], -size[axis] / 2, 1e-6);
            assert_no_further(made->bounds[1][axis], size[axis] / 2, 1e-6);
        }
        for (uint32_t i = 0; i < made->vertex_count; i++)
            assert_true(glm_vec3_dot(made->normals[i], made->positions[i]) > 0 || shape == SHAPE_PLANE);
        assert_int_equal(made->crease_count, creases[shape]);
        assert_int_equal(made->edge_count, shape == SHAPE_PLANE ? 5 : made->triangle_count * 3 / 2);
        vec2 middle, up_right;
        uv_from_front(made, 0, 0, middle);
        uv_from_front(made, 0.5F, 1, up_right);
        assert_true(made->has_uvs && glm_vec2_distance(middle, (vec2){0.5F, 0.5F}) < 1e-5);
        assert_true(up_right[0] > 0.55 && up_right[1] < 0.45);
        shared_release(made);
    }
}

static mesh *loose_without_normals(mesh_shape shape)
{
    const mesh *whole = mesh_of_shape(shape, (float[3]){1, 1, 1});
    mesh *loose = mesh_create(3 * whole->triangle_count, whole->triangle_count);
    for (uint32_t i = 0; i < loose->vertex_count; i++) {
        glm_vec3_adds(whole->positions[whole->triangles[i / 3][i % 3]], 0, loose->positions[i]);
        loose->triangles[i / 3][i % 3] = i;
    }
    shared_release(whole);
    return loose;
}

static void merging_joins_what_is_smooth_and_keeps_edges_sharp(void **state)
{
    (void)state;
    mesh *loose_box = loose_without_normals(SHAPE_BOX), *loose_ball = loose_without_normals(SHAPE_SPHERE);
    mesh *box = mesh_merged(loose_box, NULL), *ball = mesh_merged(loose_ball, NULL);
    assert_true(mesh_seal(box, NULL) && mesh_seal(ball, NULL));
    assert_int_equal(box->vertex_count, 24);
    for (uint32_t i = 0; i < box->vertex_count; i++)
        assert_no_further(glm_vec3_dot(box->normals[i], box->positions[i]), 0.5, 1e-6);
    assert_int_equal(ball->vertex_count, ball->triangle_count / 2 + 2);
    for (uint32_t i = 0; i < ball->vertex_count; i++)
        assert_no_further(glm_vec3_dot(ball->normals[i], ball->positions[i]), 0.5, 1e-3);
    shared_release(loose_box);
    shared_release(loose_ball);
    shared_release(box);
    shared_release(ball);
}

static void unsound_meshes_are_refused_with_the_cause(void **state)
{
    (void)state;
    const char *const causes[] = {"position of vertex 4", "vertex 4 is 1e+09 m", "UV of vertex 4", "uses vertex 6",
                                  "no triangles"};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        uint64_t seed = 2;
        mesh *bad = soup(i == 4 ? 0 : 2, 1, &seed);
        if (i < 2)
            bad->positions[4][1] = i ? -1e9F : NAN;
        if (i == 2)
            bad->uvs[4][0] = INFINITY;
        if (i == 3)
            bad->triangles[1][2] = 6;
        scrim_status status;
        assert_null(mesh_merged(bad, NULL));
        assert_false(mesh_seal(bad, &status));
        assert_contains(status.message, causes[i]);
        shared_release(bad);
    }
}

static void a_matrix_gives_back_its_pose_unless_it_shears(void **state)
{
    (void)state;
    uint64_t seed = 3;
    mat4 matrix, again;
    float pose[3][3];
    for (int i = 0; i < 500; i++) {
        for (int axis = 0; axis < 3; axis++) {
            pose[0][axis] = random_between(&seed, -20, 20);
            pose[1][axis] = i % 2 ? random_between(&seed, -180, 180) : 90 * (float)random_below(&seed, 4);
            pose[2][axis] = random_between(&seed, 0.1F, 3) * (random_below(&seed, 3) ? 1.0F : -1.0F);
        }
        pose_matrix(pose[0], pose[1], pose[2], matrix);
        assert_true(pose_of_matrix(matrix, pose[0], pose[1], pose[2]));
        pose_matrix(pose[0], pose[1], pose[2], again);
        for (int at = 0; at < 16; at++)
            assert_no_further(again[at / 4][at % 4], matrix[at / 4][at % 4], 1e-4);
    }
    glm_vec3_muladds(matrix[0], 0.01F, matrix[1]);
    assert_false(pose_of_matrix(matrix, pose[0], pose[1], pose[2]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_agree_with_trying_every_triangle),
        cmocka_unit_test(no_ray_slips_out_of_a_closed_shape),
        cmocka_unit_test(triangles_in_one_place_or_at_every_scale_make_a_tree),
        cmocka_unit_test(shapes_fill_their_size_and_face_outwards_with_an_upright_picture),
        cmocka_unit_test(merging_joins_what_is_smooth_and_keeps_edges_sharp),
        cmocka_unit_test(unsound_meshes_are_refused_with_the_cause),
        cmocka_unit_test(a_matrix_gives_back_its_pose_unless_it_shears),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
