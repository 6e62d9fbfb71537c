#include "kit.h"

#include <math.h>

#include "geometry/beam.h"
#include "geometry/pose.h"

static const lens glass = {1920, 1080, 1.2, {0.1, 0.3}, {-0.12, 0.03}};

static double between(uint64_t *seed, double low, double high)
{
    return low + (high - low) * random_below(seed, 1 << 20) / (1 << 20);
}

static beam beam_at(float x, float yaw)
{
    mat4 pose;
    beam made;
    pose_matrix((float[]){x, 1, 6}, (float[]){-5, yaw, 8}, (float[]){1, 1, 1}, pose);
    beam_make(&made, &glass, pose, 0.1F, 20);
    return made;
}

static void a_residual_takes_its_values_at_its_points_and_stays_near_them_between(void **state)
{
    (void)state;
    uint64_t seed = 1;
    double pixels[RESIDUAL_MOST_POINTS][2], offsets[RESIDUAL_MOST_POINTS][2], got[2];
    residual field = {0};
    for (int i = 0; i < RESIDUAL_MOST_POINTS; i++) {
        for (int axis = 0; axis < 2; axis++) {
            pixels[i][axis] = i % 2 ? pixels[i - 1][axis] + 2 : between(&seed, 0, 1000); /* close pairs disagree */
            offsets[i][axis] = between(&seed, -1, 1);
        }
        residual_add(&field, pixels[i], offsets[i]);
        residual_add(&field, pixels[i], (double[]){50, 50});
    }
    residual_solve(&field, 600);
    for (int i = 0; i < RESIDUAL_MOST_POINTS; i++) {
        residual_offset(&field, pixels[i], got);
        assert_no_further(hypot(got[0] - offsets[i][0], got[1] - offsets[i][1]), 0, 1e-3);
    }
    for (int i = 0; i < 5000; i++) {
        residual_offset(&field, (double[]){between(&seed, -600, 1600), between(&seed, -600, 1600)}, got);
        assert_no_further(got[0], 0, 2);
    }
    residual_offset(&field, (double[]){1603, 500}, got);
    assert_true(got[0] == 0 && got[1] == 0);
}

static void a_warped_beam_lights_each_pin_from_its_pixel(void **state)
{
    (void)state;
    uint64_t seed = 2;
    beam light = beam_at(0, 3);
    beam_pin pins[12];
    double point[3], pixel[2], direction[2];
    for (int i = 0; i < 12; i++) {
        for (int axis = 0; axis < 3; axis++)
            pins[i].world[axis] = (float)between(&seed, -1.5, 1.5);
        beam_point(&light, pins[i].world, point);
        assert_true(lens_project(&glass, (double[]){point[0], -point[1], -point[2]}, pixel));
        for (int axis = 0; axis < 2; axis++)
            pins[i].pixel[axis] = (float)(pixel[axis] + between(&seed, -3, 3));
    }
    beam_warp(&light, pins, 12);
    for (int i = 0; i < 12; i++) {
        beam_point(&light, pins[i].world, point);
        assert_true(
            optics_direction_of_pixel(&light.optics, (double[]){pins[i].pixel[0], pins[i].pixel[1]}, direction));
        assert_no_further(hypot(direction[0] - point[0] / point[2], direction[1] - point[1] / point[2]), 0, 1e-6);
    }
}

static void a_beams_plain_lens_takes_in_all_of_its_pixels(void **state)
{
    (void)state;
    const beam light = beam_at(0, 0);
    const lens plain = beam_plain_lens(&light, 300, 200);
    for (int y = 0; y <= 1080; y += 27)
        for (int x = 0; x <= 1920; x += 48) {
            double direction[2], pixel[2];
            assert_true(optics_direction_of_pixel(&light.optics, (double[]){x, y}, direction));
            lens_pixel_of_direction(&plain, direction, pixel);
            assert_true(pixel[0] > 0 && pixel[0] < 300 && pixel[1] > 0 && pixel[1] < 200);
        }
}

static void beams_that_face_apart_do_not_meet(void **state)
{
    (void)state;
    const beam left = beam_at(-2, 40), right = beam_at(2, -40), crossing = beam_at(2, 60);
    assert_false(beam_may_meet(&left, &right));
    assert_true(beam_may_meet(&left, &crossing));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_residual_takes_its_values_at_its_points_and_stays_near_them_between),
        cmocka_unit_test(a_warped_beam_lights_each_pin_from_its_pixel),
        cmocka_unit_test(a_beams_plain_lens_takes_in_all_of_its_pixels),
        cmocka_unit_test(beams_that_face_apart_do_not_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
