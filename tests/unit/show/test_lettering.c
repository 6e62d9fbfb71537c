#include "rig.h"

#include "base/text.h"
#include "show/compose.h"

#define WALL "'wall': {'screen': {'resolution': [64, 32]}},"

static void compose(composition *composed, const rig *show)
{
    composition_clear(composed);
    compose_view(composed, rig_world(show), show_run_scene(show->run), rig_entity(show, "wall"));
    compose_texts_ahead(composed, rig_world(show), show_run_scene(show->run));
}

/* In milliseconds, or -1. */
static int due_of(const rig *show, const char *text)
{
    composition composed = {0};
    compose(&composed, show);
    int due = -1;
    ARRAY_EACH (each, composed.texts.needs) {
        int own = (int)(each->due_seconds * 1000 + 0.5);
        if (text_equal(each->style.text, text) && (due < 0 || own < due))
            due = own;
    }
    composition_finish(&composed);
    return due;
}

static void texts_that_may_come_next_are_ordered_before_they_are_due(void **state)
{
    (void)state;
    rig *show = rig_create(WALL "'show': {'timeline': {'fps': 10}},"
                                "'a': {'text': {}, 'keys': {'text/text': [[0, 'now'], [2, 'keyed']]}},"
                                "'b': {'text': {'text': 'soon'}, 'layer': {'start': 20}},"
                                "'c': {'text': {'text': 'after the break'}, 'layer': {'start': 500}},"
                                "'d': {'text': {'text': 'far'}, 'layer': {'start': 900, 'duration': 9}},"
                                "'e': {'text': {'text': 'unseen'}, 'blend': {'opacity': 0}},"
                                "'f': {'text': {'text': 'elsewhere'}, 'route': {'to': 'side'}}, 'side': {'screen': {}},"
                                "'g': {'grid': {}, 'layer': {'start': 30}},"
                                "'x': {'break': {'frame': 500}}, 'q': {'cue': {'number': '7', 'frame': 900}},"
                                "'p': {'cue': {'number': '6', 'frame': 700}}");
    rig_do(show, "play");
    assert_int_equal(due_of(show, "now"), 0);
    assert_int_equal(due_of(show, "keyed"), 200);
    assert_int_equal(due_of(show, "soon"), 2000);
    assert_int_equal(due_of(show, "after the break"), 250);
    assert_int_equal(due_of(show, "unseen"), 100);
    assert_int_equal(due_of(show, "wall\n64 \u00d7 32"), 3000);
    assert_int_equal(due_of(show, "elsewhere"), -1);
    assert_int_equal(due_of(show, "far"), -1);
    rig_do(show, "standby 7");
    assert_int_equal(due_of(show, "far"), 250);
    rig_destroy(show);
}

static void a_title_that_moves_and_fades_orders_the_same_text(void **state)
{
    (void)state;
    rig *show = rig_create(WALL "'a': {'text': {'text': 'Hi'}, 'layer': {'duration': 99}, 'keys': {"
                                "'blend/opacity': [[0, 1], [9, 0]], 'transform/scale': [[0, [1, 1]], [9, [2, 2]]]}}");
    composition before = {0}, after = {0};
    rig_do(show, "play");
    compose(&before, show);
    rig_tick(show, 3);
    compose(&after, show);
    assert_int_equal(after.texts.draws.count, 1);
    assert_true(after.plan.draws.items[0].opacity < before.plan.draws.items[0].opacity);
    ARRAY_EACH (each, after.texts.needs)
        assert_true(lettering_same(each, before.texts.needs.items));
    rig_set(show, "a/text/wrap", "false", 0);
    rig_tick(show, 1);
    compose(&after, show);
    assert_false(lettering_same(after.texts.needs.items, before.texts.needs.items));
    composition_finish(&before);
    composition_finish(&after);
    rig_destroy(show);
}

static void a_pattern_is_drawn_again_only_if_it_changes(void **state)
{
    (void)state;
    rig *show =
        rig_create(WALL "'show': {'timeline': {'duration': 99}}, 'a': {'gradient': {}},"
                        "'b': {'noise': {'speed': 0, 'to': '#ffffff80'}}, "
                        "'c': {'noise': {}, 'blend': {'mode': 'add'}}, 'd': {'grid': {}, 'blend': {'mode': 'add'}}");
    composition before = {0}, after = {0};
    rig_do(show, "play");
    compose(&before, show);
    rig_tick(show, 1);
    compose(&after, show);
    for (size_t i = 0; i < 4; i++) {
        const uint32_t texture = after.plan.draws.items[i].index;
        assert_int_equal(after.plan.textures.items[texture] == before.plan.textures.items[texture], i != 2);
        assert_int_equal(after.plan.textures.items[texture]->opaque, i != 1);
    }
    composition_finish(&before);
    composition_finish(&after);
    rig_destroy(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texts_that_may_come_next_are_ordered_before_they_are_due),
        cmocka_unit_test(a_title_that_moves_and_fades_orders_the_same_text),
        cmocka_unit_test(a_pattern_is_drawn_again_only_if_it_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
