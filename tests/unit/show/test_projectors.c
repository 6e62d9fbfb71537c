/* The passes that projectors and thrown routings ask for. */
#include "rig.h"

#include "render/allocations.h"
#include "show/wear.h"

#define STAGE                                                                                               \
    "'wall': {'screen': {}}, 'flown': {'screen': {}, 'keys': {'transform/position/z': [[0, 1], [50, 2]]}}," \
    "'a': {'projector': {}, 'transform': {'position': [-1, 0, 6]}},"                                        \
    "'b': {'projector': {}, 'transform': {'position': [1, 0, 6]}},"                                         \
    "'c': {'projector': {}, 'transform': {'position': [0, 1, 6]}},"                                         \
    "'eye': {'camera': {}, 'transform': {'position': [0, 0, 9]}},"                                          \
    "'throw': {'routing': {'kind': 'perspective', 'camera': 'eye', 'screens': ['wall', 'flown']}},"         \
    "'thrown': {'solid': {}, 'route': {'to': 'throw'}, 'layer': {'track': 1}}"

static void compose_all(composition *made, const rig *show)
{
    composition_clear(made);
    for (const char *id = "abc"; *id; id++)
        compose_view(made, rig_world(show), show_run_scene(show->run), rig_entity(show, (char[]){*id, 0}));
}

static int count_of(const composition *made, pass_kind kind)
{
    int count = 0;
    ARRAY_EACH (pass, made->plan.passes)
        count += pass->kind == kind;
    return count;
}

static void projectors_share_their_shadows_and_a_thrown_canvas(void **state)
{
    (void)state;
    rig *show = rig_create(STAGE);
    composition made = {0};
    rig_do(show, "play");
    compose_all(&made, show);
    assert_int_equal(count_of(&made, PASS_PROJECT), 3);
    assert_int_equal(count_of(&made, PASS_DEPTH), 3);
    assert_int_equal(count_of(&made, PASS_COMPOSITE), 1);

    rig_edit(show, "'flown': {'screen': {'visible': false}}");
    rig_tick(show, 1);
    compose_all(&made, show);
    assert_int_equal(count_of(&made, PASS_DEPTH), 0);
    composition_finish(&made);
    rig_destroy(show);
}

static void a_screen_wears_its_coats_in_layer_order(void **state)
{
    (void)state;
    rig *show = rig_create(STAGE ", 'under': {'solid': {}}, 'also': {'solid': {}, 'blend': {'mode': 'screen'}},"
                                 "'over': {'solid': {}, 'layer': {'track': 2}, 'blend': {'mode': 'add'}}");
    composition made = {0};
    coat_list coats = {0};
    rig_do(show, "play");
    compose_wear(&made, rig_world(show), show_run_scene(show->run), rig_entity(show, "wall"), &coats);
    assert_int_equal(coats.count, 3);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(coats.items[i].thrown, i == 1);
        assert_int_equal(coats.items[i].mode, i == 2 ? BLEND_ADD : BLEND_NORMAL);
        assert_no_further(coats.items[i].share, i == 0, 0);
    }
    ARRAY_FREE(coats);
    composition_finish(&made);
    rig_destroy(show);
}

static void a_steady_frame_allocates_nothing_and_no_two_passes_have_one_key(void **state)
{
    (void)state;
    rig *show = rig_create(STAGE ", 'under': {'solid': {}}");
    composition made = {0};
    rig_do(show, "play");
    long before = 0;
    for (int frame = 0; frame < 8; frame++) {
        before = frame == 3 ? allocation_count() : before;
        rig_tick(show, 1);
        compose_all(&made, show);
        compose_view(&made, rig_world(show), show_run_scene(show->run), rig_entity(show, "wall"));
    }
    assert_int_equal(allocation_count(), before);
    ARRAY_EACH (pass, made.plan.passes)
        for (const plan_pass *other = made.plan.passes.items; other < pass; other++)
            assert_true(other->key != pass->key);
    composition_finish(&made);
    rig_destroy(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(projectors_share_their_shadows_and_a_thrown_canvas),
        cmocka_unit_test(a_screen_wears_its_coats_in_layer_order),
        cmocka_unit_test(a_steady_frame_allocates_nothing_and_no_two_passes_have_one_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
