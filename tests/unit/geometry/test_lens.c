#include "kit.h"

#include <math.h>

#include "geometry/lens.h"
#include "geometry/pose.h"

static void a_point_lands_where_the_formula_says(void **state)
{
    (void)state;
    const lens glass = {1000, 500, 2, {0.1, 0.2}, {0.4, 0.8}};
    double pixel[2];
    assert_true(lens_project(&glass, (double[]){0.6, 0.8, -2}, pixel));
    assert_true(fabs(pixel[0] - (2000 * 1.15 * 0.3 + 400)) < 1e-9 && fabs(pixel[1] - (350 - 2000 * 1.15 * 0.4)) < 1e-9);
    assert_false(lens_project(&glass, (double[]){0, 0, 1}, pixel));
}

static void a_pixel_leads_back_to_its_direction_up_to_the_fold(void **state)
{
    (void)state;
    const double distortions[][2] = {{0, 0}, {-0.3, 0}, {0.3, 0}, {-0.12, 0.03}, {0.2, -0.4}, {-0.9, 0.2}};
    for (size_t i = 0; i < sizeof distortions / sizeof *distortions; i++) {
        const lens glass = {1920, 1080, 0.6, {0.1, -0.4}, {distortions[i][0], distortions[i][1]}};
        const double reach = fmin(sqrt(lens_fold_squared(&glass)), 3);
        for (int step = 0; step < 100; step++) {
            double direction[2] = {0.006 * step * reach, -0.008 * step * reach}, pixel[2], found[2];
            lens_pixel_of_direction(&glass, direction, pixel);
            assert_true(lens_direction_of_pixel(&glass, pixel, found));
            assert_true(hypot(found[0] - direction[0], found[1] - direction[1]) < 1e-8);
        }
    }
}

static void no_light_leaves_beyond_the_fold(void **state)
{
    (void)state;
    const lens barrel = {100, 100, 1, .distortion = {-1.0 / 3, 0}};
    double out[2];
    assert_true(lens_project(&barrel, (double[]){0.99, 0, -1}, out));
    assert_false(lens_project(&barrel, (double[]){1.01, 0, -1}, out));
    assert_false(lens_direction_of_pixel(&barrel, (double[]){50 + 67, 50}, out));
}

static void a_pose_scales_rolls_pitches_yaws_and_moves(void **state)
{
    (void)state;
    mat4 matrix;
    pose_matrix((float[]){1, 2, 3}, (float[]){90, 90, 90}, (float[]){2, 3, 4}, matrix);
    const mat4 expected = {{2, 0, 0, 0}, {0, 0, 3, 0}, {0, -4, 0, 0}, {1, 2, 3, 1}};
    for (int i = 0; i < 16; i++)
        assert_true(fabsf(matrix[i / 4][i % 4] - expected[i / 4][i % 4]) < 1e-6);
}

static void degrees_give_back_their_rotation_even_straight_down(void **state)
{
    (void)state;
    for (int i = 0; i < 12 * 12 * 12; i++) {
        const int steps[3] = {i % 12, i / 12 % 12, i / 144};
        double turn[3][3], again[3][3], degrees[3];
        pose_turn((double[]){steps[0] * 30.0, steps[1] * 31.0, steps[2] * 29.0}, turn);
        pose_degrees(turn, degrees);
        pose_turn(degrees, again);
        for (int j = 0; j < 9; j++)
            assert_true(fabs(turn[j / 3][j % 3] - again[j / 3][j % 3]) < 1e-9);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_lands_where_the_formula_says),
        cmocka_unit_test(a_pixel_leads_back_to_its_direction_up_to_the_fold),
        cmocka_unit_test(no_light_leaves_beyond_the_fold),
        cmocka_unit_test(a_pose_scales_rolls_pitches_yaws_and_moves),
        cmocka_unit_test(degrees_give_back_their_rotation_even_straight_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
