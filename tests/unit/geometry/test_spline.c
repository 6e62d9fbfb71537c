#include "kit.h"

#include <cglm/vec3.h>

#include "base/memory.h"
#include "base/shared.h"
#include "geometry/spline.h"

static void assert_at(const spline *line, double progress, vec3 point, vec3 ahead)
{
    vec3 got_point, got_ahead;
    spline_at(line, progress, got_point, got_ahead);
    assert_no_further(glm_vec3_distance(got_point, point), 0, 1e-5);
    assert_no_further(glm_vec3_distance(got_ahead, ahead), 0, 1e-5);
}

static void a_straight_one_is_measured_along_its_sides(void **state)
{
    (void)state;
    const vec3 points[] = {{0, 0, 0}, {3, 0, 0}, {3, 0, 0}, {3, 4, 0}, {0, 0, 0}};
    const spline *open = spline_create(points, 4, false, false), *closed = spline_create(points, 5, false, true);
    assert_no_further(spline_length(open), 7, 1e-6);
    assert_at(open, 5.0 / 7, (vec3){3, 2, 0}, (vec3){0, 1, 0});
    assert_at(open, -1, (vec3){0, 0, 0}, (vec3){1, 0, 0});
    assert_at(open, 2, (vec3){3, 4, 0}, (vec3){0, 1, 0});
    assert_no_further(spline_length(closed), 12, 1e-6);
    assert_at(closed, 2 + 9.5 / 12, (vec3){1.5F, 2, 0}, (vec3){-0.6F, -0.8F, 0});
    assert_at(closed, -11.0 / 12, (vec3){1, 0, 0}, (vec3){1, 0, 0});
    shared_release(open);
    shared_release(closed);
}

static void a_smooth_one_passes_its_points_at_an_even_pace_without_corners(void **state)
{
    (void)state;
    enum { STEPS = 4000 };
    const vec3 points[] = {{0, 0, 0}, {0.5F, 0.2F, 0}, {6, 0, 1}, {7, 3, -2}, {1, 4, 0}, {-2, 2, 0}};
    for (int closed = 0; closed < 2; closed++) {
        const spline *line = spline_create(points, COUNT_OF(points), true, closed);
        double step = spline_length(line) / STEPS;
        vec3 last, last_ahead, point, ahead;
        spline_at(line, 0, last, last_ahead);
        size_t passed = 0;
        for (int i = 1; i <= STEPS; i++) {
            spline_at(line, (double)i / STEPS, point, ahead);
            assert_no_further(glm_vec3_distance(point, last) / step, 1, 2e-3);
            assert_true(glm_vec3_dot(ahead, last_ahead) > 0.995);
            glm_vec3_muladds(last_ahead, (float)step, last);
            assert_true(glm_vec3_distance(point, last) < step / 10);
            passed += passed < COUNT_OF(points) && glm_vec3_distance(point, (float *)points[passed]) < 1.1 * step;
            glm_vec3_copy(point, last);
            glm_vec3_copy(ahead, last_ahead);
        }
        assert_int_equal(passed, COUNT_OF(points));
        shared_release(line);
    }
}

static void one_with_no_length_stands_still(void **state)
{
    (void)state;
    const vec3 points[] = {{1, 2, 3}, {1, 2, 3}, {1, 2, 3}};
    for (size_t count = 0; count <= COUNT_OF(points); count++) {
        const spline *line = spline_create(points, count, true, count & 1);
        assert_at(line, 0.3, count ? (vec3){1, 2, 3} : (vec3){0}, (vec3){0});
        shared_release(line);
    }
}

static void one_that_turns_straight_back_always_has_a_way_ahead(void **state)
{
    (void)state;
    const spline *line = spline_create((const vec3[]){{0, 0, 0}, {1, 0, 0}, {0, 0, 0}}, 3, true, false);
    for (int i = 0; i <= 200; i++) {
        vec3 point, ahead;
        spline_at(line, i / 200.0, point, ahead);
        assert_no_further(point[0], 1 - fabs(i / 100.0 - 1), 1e-3);
        assert_no_further(fabsf(ahead[0]), 1, 1e-6);
    }
    shared_release(line);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_one_is_measured_along_its_sides),
        cmocka_unit_test(a_smooth_one_passes_its_points_at_an_even_pace_without_corners),
        cmocka_unit_test(one_with_no_length_stands_still),
        cmocka_unit_test(one_that_turns_straight_back_always_has_a_way_ahead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
