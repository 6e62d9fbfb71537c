/* The passes that layers and their effects come to, counted without a pixel. */
#include "rig.h"

#include "base/shared.h"
#include "base/text.h"
#include "plan/filters.h"
#include "render/allocations.h"
#include "show/effects/kind.h"

#define WALL "'wall': {'screen': {'resolution': [64, 32]}}, "
#define BLURRED "'a': {'solid': {}, 'chain': {'nodes': ['e']}}, 'e': {'fx.blur': {'radius': 2}}, "

typedef struct studio {
    rig *show;
    composition frame;
} studio;

static void compose_views(studio *self)
{
    entity_list views = {0};
    views_presented(rig_world(self->show), &views);
    ARRAY_EACH (view, views)
        compose_view(&self->frame, rig_world(self->show), show_run_scene(self->show->run), *view);
    ARRAY_FREE(views);
    const frame_plan *plan = &self->frame.plan;
    for (size_t i = 0; i < plan->passes.count; i++)
        for (size_t k = 0; k < i; k++)
            assert_int_not_equal(plan->passes.items[i].key, plan->passes.items[k].key);
}

static void compose(studio *self)
{
    composition_clear(&self->frame);
    compose_views(self);
}

static studio studio_create(const char *entities)
{
    studio self = {rig_create(entities)};
    rig_do(self.show, "play");
    compose(&self);
    return self;
}

static void studio_finish(studio *self)
{
    composition_finish(&self->frame);
    rig_destroy(self->show);
}

/* Null if there are not that many. */
static const plan_pass *nth_pass(const studio *self, pass_kind kind, size_t n)
{
    ARRAY_EACH (each, self->frame.plan.passes)
        if (each->kind == kind && !n--)
            return each;
    return NULL;
}

static size_t count_passes(const studio *self, pass_kind kind)
{
    size_t count = 0;
    while (nth_pass(self, kind, count))
        count++;
    return count;
}

static float first_detail(const studio *self, const plan_pass *pass)
{
    float value; /* each kind's details begin with their own kind */
    memcpy(&value, self->frame.plan.details.items + pass->details.first + sizeof(int32_t), sizeof value);
    return value;
}

static size_t passes_of(const char *entities, pass_kind kind)
{
    studio made = studio_create(entities);
    const size_t count = count_passes(&made, kind);
    studio_finish(&made);
    return count;
}

static void effects_at_their_neutral_values_add_no_pass(void **state)
{
    (void)state;
    static const char *const kinds[] = {"'fx.invert': {'amount': 0}",
                                        "'fx.brightness_contrast': {}",
                                        "'fx.levels': {}",
                                        "'fx.hue_saturation': {'hue': 360}",
                                        "'fx.crop': {}",
                                        "'fx.vignette': {'amount': 0}",
                                        "'fx.blur': {}",
                                        "'fx.sharpen': {'amount': 0}",
                                        "'fx.edge': {'amount': 0}",
                                        "'fx.pixelate': {'size': 1}",
                                        "'fx.chromatic_aberration': {'amount': 0}",
                                        "'fx.mix': {'amount': 0}",
                                        "'fx.mask': {'amount': 0}",
                                        "'fx.displace': {'amount': [0, 0]}",
                                        "'fx.edge': {}, 'effect': {'enabled': false}",
                                        "'effect': {}"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        char *entities = text_format(WALL "'a': {'solid': {}, 'chain': {'nodes': ['e']}}, 'e': {%s}", kinds[i]);
        studio made = studio_create(entities);
        assert_int_equal(made.frame.plan.passes.count, 1);
        assert_int_equal(made.frame.plan.draws.count, 1);
        studio_finish(&made);
        free(entities);
    }
}

#define NODES "'x': {'fx.invert': {}}, 'idle': {'fx.blur': {}}, 'y': {'fx.crop': {'top': 1}}, 'm': {'fx.mix': {}}, "
#define GRAPH(wires) \
    WALL NODES "'a': {'solid': {}, 'chain': {'nodes': ['x', 'idle', 'y', 'm'], 'connections': [" wires "]}}"

static void neighbours_share_a_pass_unless_another_effect_reads_the_first(void **state)
{
    (void)state;
    assert_int_equal(passes_of(GRAPH(""), PASS_RECOLOR), 1);
    assert_int_equal(passes_of(GRAPH("[null, 'x'], ['x', 'idle'], ['idle', 'y'], ['y', 'm', 'b']"), PASS_RECOLOR), 1);
    assert_int_equal(
        passes_of(GRAPH("[null, 'x'], ['x', 'idle'], ['idle', 'y'], ['y', 'm', 'b'], ['x', 'm']"), PASS_RECOLOR), 2);
    assert_int_equal(
        passes_of(GRAPH("[null, 'x'], ['x', 'idle'], ['idle', 'y'], ['y', 'm', 'b'], ['idle', 'm']"), PASS_RECOLOR), 2);
    assert_int_equal(passes_of(GRAPH("[null, 'x'], ['x', 'y'], [null, 'm']"), PASS_RECOLOR), 0);
}

static void a_layer_on_several_screens_is_worked_out_once_for_each_size(void **state)
{
    (void)state;
#define THREE WALL "'twin': {'screen': {'resolution': [64, 32]}}, 'small': {'screen': {'resolution': [8, 8]}}, "
    assert_int_equal(passes_of(THREE BLURRED "'z': {}", PASS_SMOOTH), 2);
    assert_int_equal(passes_of(THREE "'a': {'clip': {'media': 'still'}, 'chain': {'nodes': ['e']}},"
                                     "'e': {'fx.blur': {'radius': 2}}",
                               PASS_SMOOTH),
                     1);
}

static void a_screen_that_shows_only_an_opaque_result_is_not_a_copy_of_it(void **state)
{
    (void)state;
#define MOVED(how) WALL "'a': {'solid': {}, 'chain': {'nodes': ['e']}, " how "}, 'e': {'fx.invert': {}}"
    assert_int_equal(passes_of(MOVED("'blend': {}"), PASS_COMPOSITE), 1);
    assert_int_equal(passes_of(MOVED("'blend': {'opacity': 0.9}"), PASS_COMPOSITE), 2);
    assert_int_equal(passes_of(MOVED("'transform': {'scale': [-1, 1]}"), PASS_COMPOSITE), 2);
    assert_int_equal(passes_of(MOVED("'transform': {'scale': [1.01, 1.01]}"), PASS_COMPOSITE), 2);
}

static void a_covered_layer_is_left_out_with_its_effects(void **state)
{
    (void)state;
#define HALF(id, x) "'" id "': {'solid': {}, 'transform': {'scale': [0.5, 1], 'position': [" x ", 0]}}"
    static const struct {
        const char *above;
        bool hides;
    } cases[] = {
        {"'b': {'solid': {}}", true},
        {"'b': {'gradient': {}}", true},
        {"'b': {'clip': {'media': 'still', 'fit': 'cover', 'alpha': 'ignore'}}", true},
        {"'b': {'solid': {}, 'transform': {'scale': [3, 3], 'rotation': [0, 0, 30]}}", true},
        {"'b': {'solid': {}, 'chain': {'nodes': ['f']}}, 'f': {'fx.invert': {}}", true},
        {HALF("b", "-0.5") "," HALF("c", "0.5"), true},
        {HALF("b", "-0.49") "," HALF("c", "0.5"), false},
        {HALF("b", "-0.5"), false},
        {"'b': {'solid': {}, 'transform': {'rotation': [0, 0, 1]}}", false},
        {"'b': {'solid': {}, 'blend': {'opacity': 0.999}}", false},
        {"'b': {'solid': {}, 'blend': {'mode': 'multiply'}}", false},
        {"'b': {'solid': {'color': '#fffffffe'}}", false},
        {"'b': {'solid': {}, 'chain': {'nodes': ['f']}}, 'f': {'fx.luma_key': {}}", false},
        {"'b': {'solid': {}, 'chain': {'nodes': ['f']}}, 'f': {'fx.mix': {}}", false},
        {"'b': {'text': {'text': 'W'}}", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *entities = text_format(WALL BLURRED "%s", cases[i].above);
        if (passes_of(entities, PASS_SMOOTH) == cases[i].hides)
            fail_msg("%s should %shide a layer", cases[i].above, cases[i].hides ? "" : "not ");
        free(entities);
    }
    studio made = studio_create(
        WALL "'a': {'noise': {}, 'transform': {'scale': [0.2, 0.2], 'position': [0.5, 0]}}, " HALF("b", "0.5"));
    assert_int_equal(made.frame.plan.draws.count, 1);
    assert_int_equal(made.frame.plan.textures.count, 0);
    studio_finish(&made);
}

static void a_clip_that_lacks_its_frame_covers_nothing(void **state)
{
    (void)state;
    studio made = studio_create(WALL BLURRED "'b': {'clip': {'media': 'still', 'fit': 'stretch', 'alpha': 'ignore'}}");
    assert_true(composition_start_over(&made.frame));
    compose_views(&made);
    assert_int_equal(count_passes(&made, PASS_SMOOTH), 1);
    assert_false(composition_start_over(&made.frame));

    compose(&made);
    picture *frame = picture_create(PICTURE_RGBA8, 1, 1);
    frame->opaque = true;
    made.frame.plan.textures.items[0] = frame;
    assert_false(composition_start_over(&made.frame));
    assert_int_equal(count_passes(&made, PASS_SMOOTH), 0);
    studio_finish(&made);
}

#define KEYED                                                                                       \
    WALL "'a': {'solid': {}, 'layer': {'start': -10, 'duration': 99}, 'chain': {'nodes': ['e']}}, " \
         "'e': {'fx.blur': {}, 'keys': {'fx.blur/radius': [[0, 0], [100, 100]]}}, "                 \
         "'q': {'cue': {'number': '1', 'frame': 40, 'fade': 3}}"

static void in_a_dissolve_each_picture_has_its_own_times_and_keeps_its_own_passes(void **state)
{
    (void)state;
    studio made = studio_create(KEYED);
    const uint64_t first = nth_pass(&made, PASS_SMOOTH, 0)->key;
    uint64_t second = 0;
    rig_say(made.show, "cue 1");
    for (int frame = 0; frame < 3; frame++) {
        rig_tick(made.show, 1);
        compose(&made);
        const plan_pass *old = nth_pass(&made, PASS_SMOOTH, 0), *new = nth_pass(&made, PASS_SMOOTH, 1);
        assert_no_further(first_detail(&made, old), (float)(11 + frame), 1e-4);
        assert_no_further(first_detail(&made, new), (float)(50 + frame), 1e-4);
        second = frame ? second : new->key;
        assert_true(old->key == first && new->key == second);
    }
    rig_tick(made.show, 1);
    compose(&made);
    assert_int_equal(count_passes(&made, PASS_SMOOTH), 1);
    assert_int_equal(nth_pass(&made, PASS_SMOOTH, 0)->key, second);
    studio_finish(&made);
}

static void a_timeline_that_covers_a_dissolve_leaves_out_all_of_it(void **state)
{
    (void)state;
    studio made =
        studio_create(KEYED ", 'top': {'timeline': {}}, 'slide': {'solid': {}, 'layer': {'timeline': 'top'}}");
    rig_say(made.show, "play@top");
    rig_do(made.show, "cue 1");
    compose(&made);
    assert_int_equal(made.frame.plan.passes.count, 1);
    studio_finish(&made);
}

static void an_override_fades_from_where_the_keys_of_the_layer_are(void **state)
{
    (void)state;
    studio made = studio_create(KEYED);
    assert_int_equal(live_key_time(rig_world(made.show), rig_entity(made.show, "e")).frame, 10);
    rig_set(made.show, "e/fx.blur/radius", "500", 100000);
    rig_tick(made.show, 1);
    compose(&made);
    assert_no_further(first_detail(&made, nth_pass(&made, PASS_SMOOTH, 0)), 10.5, 0.6);
    rig_set(made.show, "e/effect/enabled", "false", 0);
    rig_tick(made.show, 1);
    compose(&made);
    assert_int_equal(count_passes(&made, PASS_SMOOTH), 0);
    studio_finish(&made);
}

static uint32_t add_clock(const effect_call *call)
{
    const uint32_t pass = plan_add_pass(call->plan, PASS_EDGES, call->key, call->size);
    plan_add_details(call->plan, (float[]){0, (float)call->ticks / (float)call->fps.num}, sizeof(float[2]));
    return pass;
}

static void a_source_made_of_passes_is_a_layer_like_any_other(void **state)
{
    (void)state;
    static const effect_kind kind = {add_clock};
    studio made = studio_create(WALL "'twin': {'screen': {'resolution': [64, 32]}}");
    const scrim_component_desc desc = {sizeof desc, "clock", .implements = SCRIM_ROLES({"pass_source", &kind})};
    scrim_component_register(doc_world(made.show->doc), &desc, NULL);
    rig_edit(made.show,
             "'a': {'clock': {}, 'layer': {'start': -15}, 'chain': {'nodes': ['e']}}, 'e': {'fx.invert': {}}");
    rig_do(made.show, "seek 0");
    compose(&made);
    const plan_pass *drawn = nth_pass(&made, PASS_EDGES, 0);
    assert_true(drawn->width == 64 && drawn->height == 32 && first_detail(&made, drawn) == 0.5F);
    assert_int_equal(count_passes(&made, PASS_RECOLOR), 1);
    assert_int_equal(made.frame.plan.passes.count, 4);
    studio_finish(&made);
}

static void a_steady_frame_allocates_nothing(void **state)
{
    (void)state;
    studio made = studio_create(GRAPH(""));
    long before = 0;
    for (int frame = 0; frame < 6; frame++) {
        before = frame == 3 ? allocation_count() : before;
        rig_tick(made.show, 1);
        composition_clear(&made.frame);
        compose_view(&made.frame, rig_world(made.show), show_run_scene(made.show->run), rig_entity(made.show, "wall"));
    }
    assert_int_equal(allocation_count(), before);
    studio_finish(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(effects_at_their_neutral_values_add_no_pass),
        cmocka_unit_test(neighbours_share_a_pass_unless_another_effect_reads_the_first),
        cmocka_unit_test(a_layer_on_several_screens_is_worked_out_once_for_each_size),
        cmocka_unit_test(a_screen_that_shows_only_an_opaque_result_is_not_a_copy_of_it),
        cmocka_unit_test(a_covered_layer_is_left_out_with_its_effects),
        cmocka_unit_test(a_clip_that_lacks_its_frame_covers_nothing),
        cmocka_unit_test(in_a_dissolve_each_picture_has_its_own_times_and_keeps_its_own_passes),
        cmocka_unit_test(a_timeline_that_covers_a_dissolve_leaves_out_all_of_it),
        cmocka_unit_test(an_override_fades_from_where_the_keys_of_the_layer_are),
        cmocka_unit_test(a_source_made_of_passes_is_a_layer_like_any_other),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
