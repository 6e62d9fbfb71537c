#include "rig.h"

#include "show/compose.h"

static transform pose_of(const rig *show)
{
    transform pose;
    assert_true(LIVE_READ(rig_world(show), rig_entity(show, "a"), transform, rig_layer(show, "a")->keys, &pose));
    return pose;
}

static void release(rig *show, const char *address)
{
    show_input input = {INPUT_RELEASE};
    assert_int_equal(ecs_address_find(rig_world(show), address, &input.entity, &input.place, NULL, NULL), ECS_FOUND);
    ARRAY_PUSH(show->inputs, input);
    rig_tick(show, 1);
}

static void an_override_beats_an_axis_key_which_beats_a_vector_key(void **state)
{
    (void)state;
    rig *show = rig_create("'a': {'solid': {}, 'transform': {'position': [9, 9]},"
                           "'keys': {'transform/position/y': [[0, 2]], 'transform/position': [[0, [1, 1]]]}}");
    rig_do(show, "seek 0");
    assert_true(pose_of(show).position[0] == 1 && pose_of(show).position[1] == 2);
    rig_set(show, "a/transform/position", "[3, 3]", 0);
    rig_set(show, "a/transform/position/x", "4", 0);
    rig_tick(show, 1);
    rig_edit(show, "'a': {'transform': {'position': [8, 8]}}");
    rig_tick(show, 1);
    assert_true(pose_of(show).position[0] == 4 && pose_of(show).position[1] == 3);
    release(show, "a/transform/position/x");
    assert_true(pose_of(show).position[0] == 3);
    rig_set(show, "a/transform/position/1", "5", 0);
    release(show, "a/transform/position");
    assert_true(pose_of(show).position[0] == 1 && pose_of(show).position[1] == 2);
    rig_destroy(show);
}

static void a_fade_starts_from_what_is_showing(void **state)
{
    (void)state;
    rig *show = rig_create("'a': {'solid': {}, 'keys': {'transform/rotation/z': [[0, 10]]}}");
    rig_do(show, "seek 0");
    rig_set(show, "a/transform/rotation/z", "50", 4);
    rig_tick(show, 2);
    assert_no_further(pose_of(show).rotation[2], 30, 0);
    rig_set(show, "a/transform/rotation/z", "0", 3);
    rig_tick(show, 1);
    assert_no_further(pose_of(show).rotation[2], 20, 1e-5);
    rig_tick(show, 9);
    assert_no_further(pose_of(show).rotation[2], 0, 0);
    ARRAY_PUSH(show->inputs, (show_input){INPUT_RELEASE_ALL});
    rig_tick(show, 1);
    assert_no_further(pose_of(show).rotation[2], 10, 0);
    rig_destroy(show);
}

static void a_new_entity_does_not_inherit_the_override_of_a_deleted_one(void **state)
{
    (void)state;
    rig *show = rig_create("'a': {'solid': {}}");
    rig_set(show, "a/transform/scale", "[3, 3]", 0);
    rig_do(show, "seek 0");
    rig_edit(show, "'a': null");
    rig_edit(show, "'a': {'solid': {}}");
    rig_tick(show, 1);
    assert_no_further(pose_of(show).scale[0], 1, 0);
    rig_destroy(show);
}

static void the_plan_leaves_out_what_cannot_be_seen_and_shares_a_screen(void **state)
{
    (void)state;
    rig *show = rig_create(
        "'wall': {'screen': {}}, 'other': {'screen': {}}, 'left': {'output': {'screen': 'wall'}},"
        "'right': {'output': {'screen': 'wall'}}, 'seen': {'clip': {'media': '9@30'}},"
        "'clear': {'clip': {'media': '9@30'}, 'blend': {'opacity': 0}},"
        "'aside': {'clip': {'media': '9@30'}, 'transform': {'position': [2, 0]}},"
        "'flat': {'solid': {}, 'transform': {'scale': [0, 1]}},"
        "'away': {'solid': {}, 'route': {'to': 'other'}}, 'off': {'solid': {}, 'layer': {'enabled': false}}");
    rig_do(show, "seek 4");
    composition made = {0};
    uint32_t left = compose_view(&made, rig_world(show), show_run_scene(show->run), rig_entity(show, "left"));
    assert_int_equal(compose_view(&made, rig_world(show), show_run_scene(show->run), rig_entity(show, "right")), left);
    /* The screen, and for each output, a hold that draws nothing. */
    assert_true(made.plan.passes.count == 3 && made.plan.draws.count == 1 && made.orders.count == 1);
    assert_int_equal(made.orders.items[0].frame, 4);
    composition_finish(&made);
    rig_destroy(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_override_beats_an_axis_key_which_beats_a_vector_key),
        cmocka_unit_test(a_fade_starts_from_what_is_showing),
        cmocka_unit_test(a_new_entity_does_not_inherit_the_override_of_a_deleted_one),
        cmocka_unit_test(the_plan_leaves_out_what_cannot_be_seen_and_shares_a_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
