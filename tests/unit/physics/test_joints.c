/* Joints and cables against the textbook. */
#include "lab.h"

#include "base/text.h"

#define SCREEN "'s': {'screen': {'size': [4, 2]}, 'body': {'mass': 80}}"

/* From the crossings of x = 0, over ten seconds. */
static double period_of(lab *it, const char *id, double *last_reach)
{
    double first = -1, last = 0, before = lab_body(it, id)->position[0];
    int crossings = 0;
    *last_reach = 0;
    for (int frame = 0; frame < 300; frame++) {
        lab_run(it, 1);
        const double x = lab_body(it, id)->position[0];
        if ((x > 0) != (before > 0)) {
            last = (frame + before / (before - x)) / 30;
            first = crossings++ ? first : last;
        }
        *last_reach = frame > 200 ? fmax(*last_reach, x) : 0;
        before = x;
    }
    return 2 * (last - first) / (crossings - 1);
}

static void a_pendulum_keeps_its_period_and_its_swing(void **state)
{
    (void)state;
    static const char *const ties[] = {"'joint': {'kind': 'ball', 'body': 'bob'}",
                                       "'joint': {'kind': 'hinge', 'axis': 'z', 'body': 'bob'}",
                                       "'cable': {'body': 'bob'}"};
    const double swing = 0.2, length = 2;
    for (size_t i = 0; i < COUNT_OF(ties); i++) {
        lab it = lab_start("'tie': {%s}, 'bob': {'body': {'shape': 'sphere', 'size': [0.05, 0.05, 0.05]}, 'transform': "
                           "{'position': [%f, %f, 0]}}",
                           ties[i], length * sin(swing), -length * cos(swing));
        double reach;
        const double wanted = 2 * M_PI * sqrt(length / G) * (1 + swing * swing / 16);
        assert_no_further(period_of(&it, "bob", &reach), wanted, wanted * 0.002);
        assert_no_further(reach, length * sin(swing), 0.005);
        lab_finish(&it);
    }
}

static void a_swinging_rod_has_the_period_of_its_inertia_whatever_its_shape(void **state)
{
    (void)state;
    for (const char *const *shape = SCRIM_NAMES("box", "hull", "mesh"); *shape; shape++) {
        lab it = lab_start(
            "'pin': {'joint': {'kind': 'hinge', 'axis': 'z', 'body': 'rod'}, 'transform': {'rotation': [0, 0, 3]}},"
            "'rod': {'body': {'shape': '%s'}, 'model': {'size': [0.5, 2, 0.1]}, 'transform': {'parent': 'pin', "
            "'position': [0, -1, 0]}}",
            *shape);
        double reach;
        const double wanted = 2 * M_PI * sqrt((1 + (4 + 0.25) / 12) / G);
        assert_no_further(period_of(&it, "rod", &reach), wanted, wanted * 0.002);
        lab_finish(&it);
    }
}

static void two_cables_share_a_screen_as_statics_says(void **state)
{
    (void)state;
    static const struct {
        double ties[2], tops[2], shares[2];
    } cases[] = {
        {{-2, 2}, {-2, 2}, {0.5, 0.5}}, {{-2, 1}, {-2, 1}, {1 / 3.0, 2 / 3.0}}, {{-2, 2}, {-5, 5}, {0.625, 0.625}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lab it = lab_start(
            SCREEN ", 'l': {'cable': {'body': 's', 'point': [%g, 1, 0]}, 'transform': {'position': [%g, 5, 0]}},"
                   "'r': {'cable': {'body': 's', 'point': [%g, 1, 0]}, 'transform': {'position': [%g, 5, 0]}}",
            cases[i].ties[0], cases[i].tops[0], cases[i].ties[1], cases[i].tops[1]);
        for (int round = 0; round < 3; round++) {
            lab_run(&it, round ? 40 : 1);
            assert_no_further(lab_joint(&it, "l")->force, cases[i].shares[0] * 80 * G, 2);
            assert_no_further(lab_joint(&it, "r")->force, cases[i].shares[1] * 80 * G, 2);
        }
        assert_no_further(lab_body(&it, "s")->position[1], 0, 0.001);
        assert_no_further(lab_joint(&it, "l")->end[1], 1, 0.001);
        lab_finish(&it);
    }
}

static void the_frame_of_a_release_has_the_whole_weight(void **state)
{
    (void)state;
    lab it = lab_start("'a': {'body': {'mass': 10, 'release': 3}},"
                       "'line': {'cable': {'body': 'a'}, 'transform': {'position': [0, 5, 0]}}");
    lab_run(&it, 4);
    assert_no_further(lab_joint(&it, "line")->force, 10 * G, G / 10);
    assert_no_further(lab_body(&it, "a")->load, 10 * G, G / 10);
    lab_finish(&it);
}

static void four_cables_share_evenly_though_three_would_do(void **state)
{
    (void)state;
    lab it =
        lab_start("'deck': {'body': {'size': [2, 0.2, 2], 'mass': 400}},"
                  "'a': {'cable': {'body': 'deck', 'point': [1, 0, 1]}, 'transform': {'position': [1, 5, 1]}},"
                  "'b': {'cable': {'body': 'deck', 'point': [1, 0, -1]}, 'transform': {'position': [1, 5, -1]}},"
                  "'c': {'cable': {'body': 'deck', 'point': [-1, 0, 1]}, 'transform': {'position': [-1, 5, 1]}},"
                  "'d': {'cable': {'body': 'deck', 'point': [-1, 0, -1]}, 'transform': {'position': [-1, 5, -1]}}");
    lab_run(&it, 20);
    for (const char *const *id = SCRIM_NAMES("a", "b", "c", "d"); *id; id++)
        assert_no_further(lab_joint(&it, *id)->force, 100 * G, G);
    assert_no_further(lab_body(&it, "deck")->load, 400 * G, G);
    lab_finish(&it);
}

static void a_heavy_load_hangs_true_from_a_light_hook(void **state)
{
    (void)state;
    lab it = lab_start("'hook': {'body': {'mass': 1, 'size': [0.1, 0.1, 0.1]}, 'transform': {'position': [0, 3, 0]}}, "
                       "'load': {'body': {'mass': 1000}},"
                       "'up': {'cable': {'body': 'hook'}, 'transform': {'position': [0, 6, 0]}},"
                       "'down': {'cable': {'body': 'load', 'to': 'hook'}, 'transform': {'position': [0, 3, 0]}}");
    lab_run(&it, 60);
    assert_no_further(lab_joint(&it, "up")->force, 1001 * G, 10 * G);
    assert_no_further(lab_body(&it, "load")->position[1], 0, 0.01);
    lab_finish(&it);
}

static void a_chain_of_light_links_swings_a_heavy_end_without_flying_apart(void **state)
{
    (void)state;
    text_buffer links = {0};
    for (int i = 1; i <= 20; i++)
        text_add_format(
            &links,
            ", 'l%d': {'body': {'size': [0.2, 0.04, 0.04], 'mass': %g}, 'transform': {'position': [%g, 0, 0]}},"
            "'j%d': {'joint': {'kind': 'ball', 'body': 'l%d', 'to': 'l%d'}, 'transform': {'position': [%g, 0, 0]}}",
            i, i < 20 ? 0.2 : 10, 0.2 * i - 0.1, i, i, i - 1, 0.2 * i - 0.2);
    lab it = lab_start("'l0': {'body': {'kind': 'static', 'shape': 'none'}}%s", links.data);
    double farthest = 0;
    for (int frame = 0; frame < 150; frame++) {
        lab_run(&it, 1);
        assert_true(length_of(lab_body(&it, "l20")->position) < 4);
        farthest = fmin(farthest, lab_body(&it, "l20")->position[0]);
    }
    assert_true(farthest < -3.5);
    free(links.data);
    lab_finish(&it);
}

static void a_slack_cable_does_nothing_until_it_is_taut(void **state)
{
    (void)state;
    lab it = lab_start("'a': {'body': {'velocity': [0, 3, 0]}}, 'c': {'cable': {'body': 'a', 'length': 4}, "
                       "'transform': {'position': [0, 2, 0]}}");
    for (int frame = 1; frame <= 60; frame++) {
        lab_run(&it, 1);
        const double t = frame / 30.0, flight = 3 * t - G * t * t / 2;
        assert_no_further(lab_body(&it, "a")->position[1], fmax(flight, -2), 0.002);
        if (flight > -2)
            assert_no_further(lab_joint(&it, "c")->force, 0, 0);
    }
    assert_no_further(lab_joint(&it, "c")->force, G, 0.01);
    lab_finish(&it);
}

static void a_winch_wakes_its_load_and_adds_its_acceleration_to_the_tension(void **state)
{
    (void)state;
    lab it =
        lab_start("'a': {'body': {'mass': 10}}, 'c': {'cable': {'body': 'a'}, 'transform': {'position': [0, 6, 0]},"
                  " 'keys': {'cable/length': [[60, 6, 'ease_in'], [120, 2]]}}");
    lab_run(&it, 60);
    assert_true(lab_body(&it, "a")->flags & BODY_ASLEEP);
    lab_run(&it, 30);
    assert_no_further(lab_body(&it, "a")->position[1], 1, 0.002);
    assert_no_further(lab_joint(&it, "c")->value, 5, 1e-5);
    assert_no_further(lab_joint(&it, "c")->speed, -2, 0.04);
    assert_no_further(lab_joint(&it, "c")->force, 10 * (G + 2), 1);
    lab_run(&it, 36); /* the winch has stopped dead, and the load flies on */
    assert_no_further(lab_joint(&it, "c")->force, 0, 0);
    assert_true(lab_body(&it, "a")->position[1] > 4.4);
    lab_finish(&it);
}

static void a_cable_follows_its_own_keys_or_a_driven_body(void **state)
{
    (void)state;
    lab it = lab_start(
        "'a': {'body': {}}, 'c': {'cable': {'body': 'a'}, 'transform': {'position': [0, 3, 0]},"
        " 'keys': {'transform/position/y': [[0, 3], [60, 4]]}},"
        "'b': {'body': {}, 'transform': {'position': [5, 0, 0]}},"
        "'hoist': {'body': {'kind': 'driven', 'shape': 'none'}, 'keys': {'transform/position/y': [[0, 0], [60, 1]]}},"
        "'d': {'cable': {'body': 'b', 'to': 'hoist'}, 'transform': {'position': [5, 3, 0]}}");
    lab_run(&it, 30);
    assert_no_further(lab_body(&it, "a")->position[1], 0.5, 0.001);
    assert_no_further(lab_body(&it, "b")->position[1], 0.5, 0.001);
    assert_no_further(lab_joint(&it, "c")->position[1], 3.5, 1e-5);
    assert_no_further(lab_joint(&it, "d")->position[1], 3.5, 1e-5);
    lab_finish(&it);
}

static void a_hinge_never_passes_its_limit_however_fast_it_comes(void **state)
{
    (void)state;
    static const char *const ends[] = {"'body': 'flap', 'min': -40", "'body': 'post', 'to': 'flap', 'max': 40"};
    for (int i = 0; i < 4; i++) {
        lab it = lab_start(
            "'post': {'body': {'kind': 'static', 'shape': 'none'}}, 'h': {'joint': {'kind': 'hinge', 'axis': 'z', %s}},"
            "'flap': {'body': {'size': [2, 0.1, 1], 'mass': 20, 'velocity': [0, %d, 0]}, 'transform': "
            "{'position': [1, 0, 0]}}",
            ends[i % 2], i / 2 * -12);
        for (int frame = 0; frame < 60; frame++) {
            lab_run(&it, 1);
            assert_true(lab_body(&it, "flap")->own_rotation[2] > -40.2);
        }
        assert_no_further(lab_joint(&it, "h")->value, i % 2 ? 40 : -40, 0.05);
        assert_no_further(lab_joint(&it, "h")->force, 20 * G, 0.5);
        assert_no_further(lab_joint(&it, "h")->torque, 20 * G * cos(40 * M_PI / 180), 0.5);
        lab_finish(&it);
    }
}

static void sliders_and_balls_stop_at_their_limits_and_a_fixed_joint_holds(void **state)
{
    (void)state;
    lab it =
        lab_start("'a': {'body': {'velocity': [1, 0, 0]}}, 'rail': {'joint': {'kind': 'slider', 'axis': 'y', 'body': "
                  "'a', 'min': -1.5, 'max': 1}},"
                  "'b': {'body': {}, 'transform': {'position': [6, 0, 0]}},"
                  "'cup': {'joint': {'kind': 'ball', 'body': 'b', 'max': 25}, 'transform': {'position': [5, 0, 0]}},"
                  "'c': {'body': {'mass': 3}, 'transform': {'position': [12, 0, 0]}},"
                  "'weld': {'joint': {'body': 'c'}, 'transform': {'position': [10, 0, 0]}}");
    lab_run(&it, 60);
    assert_no_further(lab_joint(&it, "rail")->value, -1.5, 0.001);
    assert_no_further(lab_body(&it, "a")->position[0], 0, 0.001);
    assert_no_further(lab_joint(&it, "cup")->value, 25, 0.1);
    assert_no_further(lab_body(&it, "b")->position[1], -sin(25 * M_PI / 180), 0.002);
    assert_no_further(lab_body(&it, "c")->position[1], 0, 0.001);
    assert_no_further(lab_joint(&it, "weld")->torque, 6 * G, 0.1);
    lab_finish(&it);
}

static void motors_follow_their_keys_as_far_as_their_strength_goes(void **state)
{
    (void)state;
    lab it =
        lab_start("'a': {'body': {}}, 'spin': {'joint': {'kind': 'hinge', 'axis': 'y', 'body': 'a', 'motor': 'speed', "
                  "'target': 200, 'max': 500}},"
                  "'b': {'body': {'mass': 10}, 'transform': {'position': [5, 0, 0]}},"
                  "'ram': {'joint': {'kind': 'slider', 'axis': 'y', 'body': 'b', 'motor': 'position'},"
                  "        'keys': {'joint/target': [[0, 0, 'ease_in_out'], [60, 2]]}},"
                  "'c': {'body': {'mass': 10}, 'transform': {'position': [9, 0, 0]}},"
                  "'weak': {'joint': {'kind': 'slider', 'axis': 'y', 'body': 'c', 'motor': 'speed', 'strength': 88.1}},"
                  "'d': {'body': {}, 'transform': {'position': [14, 0, 0]}},"
                  "'servo': {'joint': {'kind': 'hinge', 'body': 'd', 'motor': 'position', 'target': -270}, "
                  "'transform': {'position': [14, 0, 0]}}");
    lab_run(&it, 30);
    assert_no_further(lab_joint(&it, "spin")->speed, 200, 0.1);
    assert_no_further(lab_body(&it, "a")->spin[1], 200, 0.1);
    assert_no_further(lab_body(&it, "b")->position[1], 1, 0.002);
    assert_no_further(lab_joint(&it, "weak")->speed, -1, 0.05);
    lab_run(&it, 60);
    assert_no_further(lab_joint(&it, "spin")->value, 500, 0.1);
    assert_no_further(lab_joint(&it, "ram")->value, 2, 0.001);
    assert_no_further(lab_joint(&it, "servo")->value, -270, 0.1);
    lab_finish(&it);
}

static void a_hand_wakes_a_body_and_pulls_it_but_not_through_its_cable(void **state)
{
    (void)state;
    lab it = lab_start(FLOOR ", 'a': {'body': {'mass': 40}, 'transform': {'position': [0, 0.5, 0]}},"
                             "'leash': {'cable': {'body': 'a', 'length': 5}}");
    lab_run(&it, 60);
    assert_false(simulation_grab(it.running, rig_entity(it.show, "floor"), (float[]){0, 0, 0}));
    assert_true(simulation_grab(it.running, rig_entity(it.show, "a"), (float[]){0, 1, 0}));
    simulation_drag(it.running, (float[]){2, 3, 0});
    simulation_drag(it.running, (float[]){NAN, 0, 0});
    lab_run(&it, 120);
    assert_no_further(lab_body(&it, "a")->position[0], 2, 0.05);
    assert_no_further(lab_body(&it, "a")->position[1], 2.5, 0.1);
    simulation_drag(it.running, (float[]){0, 1e30F, 0});
    lab_run(&it, 60);
    assert_no_further(length_of(lab_body(&it, "a")->position), 5, 0.02);
    simulation_let_go(it.running);
    lab_run(&it, 120);
    assert_no_further(lab_body(&it, "a")->position[1], 0.5, 0.01);
    lab_finish(&it);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_keeps_its_period_and_its_swing),
        cmocka_unit_test(a_swinging_rod_has_the_period_of_its_inertia_whatever_its_shape),
        cmocka_unit_test(two_cables_share_a_screen_as_statics_says),
        cmocka_unit_test(the_frame_of_a_release_has_the_whole_weight),
        cmocka_unit_test(four_cables_share_evenly_though_three_would_do),
        cmocka_unit_test(a_heavy_load_hangs_true_from_a_light_hook),
        cmocka_unit_test(a_chain_of_light_links_swings_a_heavy_end_without_flying_apart),
        cmocka_unit_test(a_slack_cable_does_nothing_until_it_is_taut),
        cmocka_unit_test(a_winch_wakes_its_load_and_adds_its_acceleration_to_the_tension),
        cmocka_unit_test(a_cable_follows_its_own_keys_or_a_driven_body),
        cmocka_unit_test(a_hinge_never_passes_its_limit_however_fast_it_comes),
        cmocka_unit_test(sliders_and_balls_stop_at_their_limits_and_a_fixed_joint_holds),
        cmocka_unit_test(motors_follow_their_keys_as_far_as_their_strength_goes),
        cmocka_unit_test(a_hand_wakes_a_body_and_pulls_it_but_not_through_its_cable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
