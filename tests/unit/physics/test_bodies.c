/* Bodies against the textbook. */
#include "lab.h"

#include "base/text.h"

static void a_fall_is_exact_at_any_frame_rate(void **state)
{
    (void)state;
    static const double rates[] = {30, 25, 24000 / 1001.0, 60, 240};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        lab it = lab_start("'show': {'timeline': {'fps': %.3f}}, 'a': {'body': {'mass': 7, 'velocity': [2, 0, 0]}}",
                           rates[i]);
        for (int frame = 1; frame <= 60; frame++) {
            lab_run(&it, 1);
            const double t = frame / rates[i];
            assert_no_further(lab_body(&it, "a")->position[1], -G * t * t / 2, G * t * t / 2 * 1e-4);
            assert_no_further(lab_body(&it, "a")->velocity[1], -G * t, G * t * 1e-4);
            assert_no_further(lab_body(&it, "a")->position[0], 2 * t, 1e-4);
        }
        lab_finish(&it);
    }
}

static void gravity_damping_and_spin_are_as_given(void **state)
{
    (void)state;
    lab it =
        lab_start("'show': {'physics': {'gravity': [0, 0, 0]}}, 'a': {'body': {'velocity': [1, 0, 0], 'damping': 1}},"
                  "'b': {'body': {'spin': [0, 60, 0]}, 'transform': {'position': [0, 5, 0]}},"
                  "'c': {'body': {'spin': [0, 0, 90], 'spin_damping': 2}, 'transform': {'position': [0, 9, 0]}}");
    lab_run(&it, 30);
    assert_no_further(lab_body(&it, "a")->velocity[0], exp(-1), 1e-4);
    assert_no_further(lab_body(&it, "b")->own_rotation[1], 60, 0.01);
    assert_no_further(lab_body(&it, "c")->spin[2], 90 * exp(-2), 0.01);
    lab_finish(&it);
}

static void a_box_on_a_slope_sticks_or_slides_as_its_friction_says(void **state)
{
    (void)state;
    const double slope = 30 * M_PI / 180;
    for (int yaw = 0; yaw <= 45; yaw += 45)
        for (int tenths = 3; tenths <= 6; tenths += 3) {
            const double mu = tenths / 10.0;
            lab it = lab_start("'tilt': {'transform': {'rotation': [0, %d, 30]}},"
                               "'ramp': {'body': {'kind': 'static', 'size': [40, 1, 9], 'friction': %g},"
                               "         'transform': {'parent': 'tilt', 'position': [0, -0.5, 0]}},"
                               "'a': {'body': {'size': [1, 0.2, 1], 'friction': %g},"
                               "      'transform': {'parent': 'tilt', 'position': [0, 0.0995, 0]}}",
                               yaw, mu, mu);
            lab_run(&it, 60);
            const double wanted = 2 * G * fmax(sin(slope) - mu * cos(slope), 0);
            assert_no_further(length_of(lab_body(&it, "a")->velocity), wanted, 0.02 * wanted + 0.001);
            assert_no_further(lab_body(&it, "a")->own_position[0], -wanted, 0.02 * wanted + 0.01);
            lab_finish(&it);
        }
}

static void a_ball_comes_back_to_the_square_of_its_bounce(void **state)
{
    (void)state;
    for (int tenths = 0; tenths <= 8; tenths += 4) {
        lab it = lab_start(
            FLOOR ", 'a': {'body': {'shape': 'sphere', 'bounce': 0.%d}, 'transform': {'position': [0, 3.5, 0]}}",
            tenths);
        lab_run(&it, 24);
        double highest = 0;
        for (int frame = 0; frame < 40; frame++) {
            lab_run(&it, 1);
            highest = fmax(highest, lab_body(&it, "a")->position[1] - 0.5);
        }
        assert_no_further(highest, 3 * tenths * tenths / 100.0, 0.08);
        lab_finish(&it);
    }
}

static void a_stack_stands_sleeps_and_still_shows_its_loads(void **state)
{
    (void)state;
    lab it = lab_start(FLOOR ", 'a': {'body': {'mass': 10}, 'transform': {'position': [0, 0.5, 0]}},"
                             "'b': {'body': {'mass': 20}, 'transform': {'position': [0.1, 1.5, 0]}},"
                             "'c': {'body': {'mass': 5}, 'transform': {'position': [0, 2.5, 0]}},"
                             "'late': {'body': {'mass': 15, 'release': 90}, 'transform': {'position': [0, 3.7, 0]}}");
    lab_run(&it, 90);
    assert_true(lab_body(&it, "a")->flags & BODY_ASLEEP);
    assert_true(lab_body(&it, "late")->flags & BODY_HELD);
    assert_no_further(lab_body(&it, "late")->position[1], 3.7, 1e-6);
    assert_no_further(lab_body(&it, "c")->position[1], 2.5, 0.003);
    assert_no_further(lab_body(&it, "c")->load, 5 * G, 0.1 * G);
    assert_no_further(lab_body(&it, "b")->load, 25 * G, 0.25 * G);
    const physics_frame *frame = simulation_frame(it.running);
    double on_floor = 0;
    for (uint32_t i = 0; i < frame->contact_count; i++)
        on_floor +=
            &frame->bodies[frame->contacts[i].bodies[1]] == lab_body(&it, "floor") ? frame->contacts[i].force[1] : 0;
    assert_no_further(on_floor, 35 * G, 0.35 * G);

    lab_run(&it, 90);
    assert_no_further(lab_body(&it, "late")->position[1], 3.5, 0.005);
    assert_no_further(lab_body(&it, "floor")->load, 50 * G, 0.5 * G);
    lab_finish(&it);
}

static void a_driven_lift_wakes_and_carries_its_load_both_ways(void **state)
{
    (void)state;
    lab it = lab_start(
        "'lift': {'body': {'kind': 'driven', 'size': [4, 1, 4]}},"
        "'move': {'animate': {'target': 'lift'}, 'layer': {'start': 60, 'duration': 120}, 'keys': {"
        "  'transform/position': [[0, [0, 0, 0], 'ease_in_out'], [60, [0, -1, 0], 'ease_in_out'], [120, [1, 1, 0]]]}},"
        "'a': {'body': {}, 'transform': {'position': [0, 1, 0]}}");
    lab_run(&it, 59);
    assert_true(lab_body(&it, "a")->flags & BODY_ASLEEP);
    for (int frame = 0; frame < 130; frame++) {
        lab_run(&it, 1);
        assert_no_further(lab_body(&it, "a")->position[1], lab_body(&it, "lift")->position[1] + 1, 0.003);
    }
    assert_no_further(lab_body(&it, "a")->position[0], 1, 0.01);
    assert_int_equal(lab_body(&it, "lift")->flags, 0);
    lab_finish(&it);
}

static void a_held_body_follows_its_keys_and_is_let_go_at_their_speed(void **state)
{
    (void)state;
    lab it = lab_start(
        "'a': {'body': {'release': 40, 'velocity': [0, 0, 1]}, 'keys': {'transform/position/x': [[0, 0], [90, 6]]}}");
    lab_restart(&it, 10);
    lab_run(&it, 30);
    assert_no_further(lab_body(&it, "a")->position[1], 0, 0);
    lab_run(&it, 30);
    assert_no_further(lab_body(&it, "a")->position[0], 70 / 15.0, 1e-3);
    assert_no_further(lab_body(&it, "a")->position[1], -G / 2, 1e-3);
    assert_no_further(lab_body(&it, "a")->position[2], 1, 1e-3);
    lab_finish(&it);
}

static void static_children_are_parts_with_their_own_shape_and_mass(void **state)
{
    (void)state;
    lab it =
        lab_start(FLOOR ", 'top': {'body': {'size': [3, 0.1, 1], 'mass': 2}, 'transform': {'position': [0, 2, 0]}},"
                        "'left': {'body': {'kind': 'static', 'size': [0.2, 1, 1], 'mass': 1}, 'transform': {'parent': "
                        "'top', 'position': [-1, -0.5, 0]}},"
                        "'right': {'body': {'kind': 'static', 'size': [0.2, 1, 1], 'mass': 5}, 'transform': {'parent': "
                        "'top', 'position': [1, -0.5, 0]}}");
    lab_run(&it, 60);
    assert_no_further(lab_body(&it, "top")->position[1], 1, 0.002);
    assert_no_further(lab_body(&it, "right")->position[1], 0.5, 0.002);
    assert_no_further(lab_body(&it, "floor")->load, 8 * G, 0.4 * G);
    assert_true(lab_body(&it, "right")->load > 2 * lab_body(&it, "left")->load);
    lab_finish(&it);
}

static void a_shape_fits_what_is_seen_with_its_scale_and_parents(void **state)
{
    (void)state;
    static const struct {
        const char *components;
        body_shape shape;
        double height;
    } cases[] = {
        {"'prop': {}", COLLIDER_BOX, 1},
        {"'screen': {'size': [2, 1.5]}, 'transform': {'rotation': [90, 0, 0]}", COLLIDER_BOX, 0.01},
        {"'prop': {}, 'transform': {'scale': [-1, -0.25, 1]}", COLLIDER_BOX, 0.25},
        {"'prop': {}, 'model': {'shape': 'sphere', 'size': [0.5, 0.5, 0.5]}", COLLIDER_SPHERE, 0.5},
        {"'prop': {}, 'model': {'shape': 'sphere', 'size': [1, 0.4, 1]}", COLLIDER_HULL, 0.4},
        {"'prop': {}, 'model': {'shape': 'capsule', 'size': [0.3, 1, 0.3]}, 'transform': {'rotation': [0, 0, 90]}",
         COLLIDER_CAPSULE, 0.3},
        {"'prop': {}, 'model': {'shape': 'cylinder', 'size': [1, 0.6, 1]}", COLLIDER_HULL, 0.6},
        {"'prop': {}, 'model': {'file': 'tray'}", COLLIDER_HULL, 0.5},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lab it =
            lab_start("'floor': {'screen': {'size': [40, 40]}, 'body': {'kind': 'static'}, 'transform': {'rotation': "
                      "[-90, 0, 0]}},"
                      "'group': {'transform': {'position': [3, 1.05, 0], 'rotation': [0, 20, 0], 'scale': [2, 2, 2]}},"
                      "'a': {'body': {}, %s}",
                      cases[i].components);
        rig_edit(it.show, "'a': {'transform': {'parent': 'group'}}");
        lab_restart(&it, 0);
        lab_run(&it, 60);
        assert_int_equal(simulation_setup(it.running)->bodies.items[1].given.shape, cases[i].shape);
        assert_no_further(lab_body(&it, "a")->position[1], cases[i].height, 0.005);
        assert_no_further(lab_body(&it, "a")->own_position[1], (cases[i].height - 1.05) / 2, 0.003);
        lab_finish(&it);
    }
}

/* The top of each base is at y = 0. The mesh is a tray, whose hull would hold things a metre higher. What lands on a
 * flat base is tilted and off centre, and what lands on a round one has to balance. */
static void every_shape_comes_to_rest_on_every_other(void **state)
{
    (void)state;
    static const char *const shapes[] = {"box", "sphere", "capsule", "hull", "mesh"};
    static const char *const bases[] = {
        "'size': [4, 1, 4]}, 'transform': {'position': [0, -0.5, 0]}",
        "'size': [8, 8, 8]}, 'transform': {'position': [0, -4, 0]}",
        "'size': [8, 12, 8]}, 'transform': {'position': [0, -4, 0], 'rotation': [90, 0, 0]}",
        "'size': [4, 1, 4]}, 'model': {'shape': 'cylinder'}, 'transform': {'position': [0, -0.5, 0]}",
        "'size': [0, 0, 0]}, 'model': {'file': 'tray'}"};
    int wrong = 0;
    for (size_t pair = 0; pair < COUNT_OF(shapes) * COUNT_OF(shapes); pair++) {
        const size_t base = pair / COUNT_OF(shapes), top = pair % COUNT_OF(shapes);
        const bool flat = base != 1 && base != 2, lies = top == 2;
        lab it = lab_start(
            "'show': {'physics': {'sleeping': false}}, 'base': {'body': {'kind': 'static', 'shape': '%s', %s},"
            "'a': {'body': {'shape': '%s', 'mass': 10, 'spin_damping': %d, 'size': [1, %d, 1]},"
            "      'model': {'file': 'cube'}, 'transform': {'position': [%g, 1.2, %g], 'rotation': [0, 25, %d]}}",
            shapes[base], bases[base], shapes[top], top == 1 || lies || !flat ? 6 : 0, 1 + lies, flat * 0.13,
            flat * 0.21, lies * 90 + flat * 7);
        lab_run(&it, 60);
        const body_record *rested = lab_body(&it, "a");
        if (fabs(rested->position[1] - 0.5) > 0.005 || length_of(rested->velocity) > 0.01 ||
            length_of(rested->spin) > 1 || fabs(rested->load / (10 * G) - 1) > 0.02 ||
            hypotf(rested->position[0], rested->position[2]) > 0.6) {
            print_error("%s on %s is %g high, at %g m/s and %g degrees/s, with %g N\n", shapes[top], shapes[base],
                        rested->position[1], length_of(rested->velocity), length_of(rested->spin), rested->load);
            wrong++;
        }
        lab_finish(&it);
    }
    assert_int_equal(wrong, 0);
}

static void nothing_small_thin_or_fast_passes_through_a_thin_floor(void **state)
{
    (void)state;
    static const char *const things[] = {
        "'body': {'shape': 'sphere', 'size': [0.05, 0.05, 0.05], 'velocity': [0, -40, 0]}",
        "'body': {'shape': 'hull'}, 'model': {'size': [0.1, 0.1, 0.1]}, 'transform': {'position': [0, 9, 0]}",
        "'body': {}, 'screen': {}, 'transform': {'position': [0, 9, 0], 'rotation': [88, 0, 0]}",
        "'body': {}, 'screen': {'size': [4, 6]}, 'transform': {'position': [0, 0, 0], 'rotation': [10, 0, 0]}"};
    static const double heights[] = {0.025, 0.05, 0.01, 0.01};
    for (size_t i = 0; i < 2 * COUNT_OF(things); i++) {
        lab it = lab_start("'floor': {'body': {'kind': 'static', 'shape': '%s'}, 'prop': {}, 'model': {'shape': "
                           "'plane', 'size': [40, 40, 1]},"
                           "          'transform': {'position': [0, -3, 0], 'rotation': [-90, 0, 0]}}, 'a': {%s}",
                           i % 2 ? "mesh" : "box", things[i / 2]);
        lab_run(&it, 150);
        assert_no_further(lab_body(&it, "a")->position[1], heights[i / 2] - 3, 0.002);
        lab_finish(&it);
    }
}

static void things_slide_over_the_seams_of_a_mesh(void **state)
{
    (void)state;
    for (const char *const *shape = SCRIM_NAMES("box", "sphere", "capsule", "hull", "mesh"); *shape; shape++)
        for (int yaw = 0; yaw < 90; yaw += 11) {
            lab it = lab_start(
                "'floor': {'body': {'kind': 'static', 'shape': 'mesh', 'friction': 0},"
                "          'model': {'shape': '%s', 'size': [9, 2, 9]}, 'transform': {'position': [0, -1, 0]}},"
                "'a': {'body': {'shape': '%s', 'size': [1, 1.2, 1], 'velocity': [3, 0, 0]}, 'model': {},"
                "      'transform': {'position': [-3, 0.6, 0.7], 'rotation': [0, %d, 0]}}",
                yaw % 2 ? "cylinder" : "box", *shape, yaw);
            lab_run(&it, 60);
            assert_no_further(lab_body(&it, "a")->position[0], 3, 0.06);
            assert_no_further(lab_body(&it, "a")->position[1], 0.6, 0.003);
            assert_no_further(lab_body(&it, "a")->position[2], 0.7, 0.02);
            lab_finish(&it);
        }
}

static void a_dynamic_tray_lands_and_keeps_what_rolls_in_it(void **state)
{
    (void)state;
    for (const char *const *shape = SCRIM_NAMES("box", "sphere", "capsule", "hull", "mesh"); *shape; shape++) {
        lab it = lab_start(
            FLOOR ", 'tray': {'body': {'shape': 'mesh', 'mass': 50}, 'model': {'file': 'tray'},"
                  "         'transform': {'position': [0, 0.5, 0], 'scale': [-1, 1, 1]}},"
                  "'a': {'body': {'shape': '%s', 'size': [0.5, 0.6, 0.5], 'velocity': [3, 0, 0.5], 'friction': 0.01},"
                  "      'model': {'file': 'cube'}, 'transform': {'position': [0, 0.9, 0]}}",
            *shape);
        lab_run(&it, 90);
        assert_no_further(lab_body(&it, "tray")->position[1], 0.25, 0.003);
        assert_no_further(lab_body(&it, "a")->position[1], 0.53, 0.05);
        assert_no_further(lab_body(&it, "a")->position[0], 0, 1.55);
        lab_finish(&it);
    }
}

static void hulls_rest_across_each_others_edges_and_flat_ones_get_a_thickness(void **state)
{
    (void)state;
    lab it = lab_start(
        "'beam': {'body': {'kind': 'static', 'shape': 'hull'}, 'model': {'size': [0.4, 1, 5]}},"
        "'plank': {'body': {'shape': 'hull'}, 'model': {'size': [5, 0.1, 0.4]}, 'transform': {'position': [0.1, 0.6, "
        "0]}},"
        "'sheet': {'body': {'shape': 'hull', 'mass': 0.1}, 'model': {'shape': 'plane', 'size': [0.3, 0.3, 1]},"
        "          'transform': {'position': [0, 0.7, 0], 'rotation': [90, 0, 0]}}");
    lab_run(&it, 90);
    assert_no_further(lab_body(&it, "plank")->own_rotation[2], 0, 0.2);
    assert_no_further(lab_body(&it, "sheet")->position[1], 0.61, 0.003);
    assert_true(lab_body(&it, "plank")->flags & BODY_ASLEEP);
    lab_finish(&it);
}

static void a_hull_that_is_scaled_to_nothing_is_a_small_box(void **state)
{
    (void)state;
    lab it = lab_start(
        "'tray': {'body': {'kind': 'static'}, 'model': {'file': 'tray'}},"
        "'a': {'body': {'shape': 'hull'}, 'model': {}, 'transform': {'position': [0, 0.1, 0], 'scale': [0, 0, 0]}}");
    lab_run(&it, 20);
    assert_no_further(lab_body(&it, "a")->position[1], BODY_FLAT_METRES / 2, 0.001);
    lab_finish(&it);
}

static void what_falls_off_the_stage_stops_far_below_and_is_no_blow_up(void **state)
{
    (void)state;
    lab it = lab_start("'show': {'physics': {'gravity': [0, -900, 0]}}, 'a': {'body': {}}");
    lab_run(&it, 300);
    assert_no_further(lab_body(&it, "a")->position[1], -10000, 50);
    lab_finish(&it);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fall_is_exact_at_any_frame_rate),
        cmocka_unit_test(gravity_damping_and_spin_are_as_given),
        cmocka_unit_test(a_box_on_a_slope_sticks_or_slides_as_its_friction_says),
        cmocka_unit_test(a_ball_comes_back_to_the_square_of_its_bounce),
        cmocka_unit_test(a_stack_stands_sleeps_and_still_shows_its_loads),
        cmocka_unit_test(a_driven_lift_wakes_and_carries_its_load_both_ways),
        cmocka_unit_test(a_held_body_follows_its_keys_and_is_let_go_at_their_speed),
        cmocka_unit_test(static_children_are_parts_with_their_own_shape_and_mass),
        cmocka_unit_test(a_shape_fits_what_is_seen_with_its_scale_and_parents),
        cmocka_unit_test(every_shape_comes_to_rest_on_every_other),
        cmocka_unit_test(nothing_small_thin_or_fast_passes_through_a_thin_floor),
        cmocka_unit_test(things_slide_over_the_seams_of_a_mesh),
        cmocka_unit_test(a_dynamic_tray_lands_and_keeps_what_rolls_in_it),
        cmocka_unit_test(hulls_rest_across_each_others_edges_and_flat_ones_get_a_thickness),
        cmocka_unit_test(a_hull_that_is_scaled_to_nothing_is_a_small_box),
        cmocka_unit_test(what_falls_off_the_stage_stops_far_below_and_is_no_blow_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
