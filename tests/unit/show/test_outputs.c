/* The passes of outputs. */
#include "rig.h"

#include "plan/warp.h"
#include "render/allocations.h"
#include "show/compose.h"
#include "show/surface.h"

#define WALL "'wall': {'screen': {'resolution': [64, 32]}}, 'out': {'output': {'screen': 'wall'}}"
#define SURFACE(id, output, gamma) "'" id "': {'surface': {'output': '" output "', 'gamma': " #gamma "}}"

static const plan_pass *compose(rig *show, composition *composed, const char *id)
{
    rig_tick(show, 1);
    composition_clear(composed);
    uint32_t pass = compose_view(composed, rig_world(show), show_run_scene(show->run), rig_entity(show, id));
    return &composed->plan.passes.items[pass];
}

static plan_surface surface_of(const composition *composed, const plan_pass *pass, size_t index)
{
    plan_surface found;
    assert_int_equal(pass->kind, PASS_WARP);
    memcpy(&found, composed->plan.details.items + pass->details.first + sizeof(warp_tone) + index * sizeof found,
           sizeof found);
    return found;
}

/* The gammas of an output's surfaces in the order of drawing, as the digits of a number. */
static int gammas(rig *show, composition *composed, const char *id)
{
    const plan_pass *pass = compose(show, composed, id);
    int digits = 0;
    for (size_t i = 0; i < pass->inputs.count; i++)
        digits = 10 * digits + (int)surface_of(composed, pass, i).gamma;
    return digits;
}

static void a_plain_output_is_its_screens_own_pass(void **state)
{
    (void)state;
    rig *show = rig_create(WALL);
    composition composed = {0};
    const plan_pass *pass = compose(show, &composed, "out");
    assert_ptr_equal(pass, composed.plan.passes.items);
    assert_int_equal(composed.plan.passes.count, 2);
    assert_int_equal(pass[1].kind, PASS_HOLD);
    composition_finish(&composed);
    rig_destroy(show);
}

static void surfaces_are_drawn_by_id_and_follow_edits(void **state)
{
    (void)state;
    rig *show = rig_create(WALL ", 'other': {'output': {'screen': 'wall'}}, " SURFACE("d", "out", 4) ", " SURFACE(
        "b", "out", 2) ", " SURFACE("c", "other", 3));
    composition composed = {0};
    assert_int_equal(gammas(show, &composed, "out"), 24);
    rig_edit(show, SURFACE("a", "out", 1) ", " SURFACE("c", "out", 3));
    assert_int_equal(gammas(show, &composed, "out"), 1234);
    assert_false(output_has_surfaces(rig_world(show), rig_entity(show, "other")));
    rig_edit(show, "'b': null, 'd': {'surface': {'visible': false}}");
    assert_int_equal(gammas(show, &composed, "out"), 13);
    composition_finish(&composed);
    rig_destroy(show);
}

static void overridden_corners_are_composed_without_allocating(void **state)
{
    (void)state;
    rig *show = rig_create(WALL ", " SURFACE("s", "out", 2));
    composition composed = {0};
    assert_true(surface_of(&composed, compose(show, &composed, "out"), 0).exact);
    rig_set(show, "s/surface/corners", "[0, 0, 0.5, 0, 0.5, 1, 0, 1]", 0);
    rig_set(show, "s/surface/corners/3/y", "0.5", 4);
    compose(show, &composed, "out");
    const long before = allocation_count();
    rig_tick(show, 4);
    const plan_surface drawn = surface_of(&composed, compose(show, &composed, "out"), 0);
    assert_int_equal(allocation_count(), before);
    assert_memory_equal(drawn.corners, ((float[8]){0, 0, 0.5F, 0, 0.5F, 1, 0, 0.5F}), sizeof drawn.corners);
    assert_false(drawn.exact);
    composition_finish(&composed);
    rig_destroy(show);
}

static void a_panic_fades_a_frozen_picture_to_black(void **state)
{
    (void)state;
    rig *show = rig_create(WALL);
    rig_edit(show, "'out': {'output': {'freeze': true}}");
    composition composed = {0};
    assert_int_equal(compose(show, &composed, "out")->kind, PASS_HOLD);
    ARRAY_PUSH(show->inputs, (show_input){INPUT_PANIC, .on = true});
    const plan_pass *fade = compose(show, &composed, "out");
    const plan_input *mixed = composed.plan.inputs.items + fade->inputs.first;
    assert_int_equal(fade->kind, PASS_MIX);
    assert_int_equal(composed.plan.passes.items[mixed[0].index].kind, PASS_HOLD);
    assert_int_equal(composed.plan.passes.items[mixed[1].index].draw_count, 0);
    composition_finish(&composed);
    rig_destroy(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_output_is_its_screens_own_pass),
        cmocka_unit_test(surfaces_are_drawn_by_id_and_follow_edits),
        cmocka_unit_test(overridden_corners_are_composed_without_allocating),
        cmocka_unit_test(a_panic_fades_a_frozen_picture_to_black),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
