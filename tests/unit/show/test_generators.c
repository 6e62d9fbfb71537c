#include "rig.h"

#include "base/shared.h"
#include "doc/value.h"
#include "generators/generated.h"
#include "show/compose.h"

/* A generator whose image is its state, so that a test can read back all that it was given. */
typedef struct probe {
    int32_t gain;
    const char *caption;
} probe;

typedef struct trace {
    int64_t steps, gains, presses, level, draws;
    uint64_t seed;
} trace;

static int64_t draw_count, step_count;

static void start_probe(const scrim_generator_call *now)
{
    ((trace *)now->state)->seed = now->seed;
}

static void step_probe(const scrim_generator_call *now)
{
    trace *state = now->state;
    assert_int_equal(++state->steps, now->ticks);
    state->gains += ((const probe *)now->values)->gain;
    state->presses += now->presses[1];
    step_count++;
}

static void measure_probe(const scrim_generator_call *now, int32_t size[2])
{
    size[0] = ((const probe *)now->values)->gain < 0 ? 0 : size[0];
}

static void draw_probe(const scrim_generator_call *now, const scrim_image *image)
{
    assert_memory_equal(image->pixels, &(trace){0}, sizeof(trace));
    trace shown = now->state ? *(const trace *)now->state : (trace){.steps = now->ticks};
    shown.level = (int64_t)now->controls[1];
    shown.draws = ++draw_count;
    memcpy(image->pixels, &shown, sizeof shown);
}

static const scrim_field probe_fields[] = {SCRIM_FIELD(probe, gain, .initial = "1", .live = true),
                                           SCRIM_FIELD(probe, caption, .live = true)};

#define PROBE(...)                                                      \
    {                                                                   \
        sizeof(scrim_generator), draw_probe, measure_probe, __VA_ARGS__ \
    }
static const scrim_generator game = PROBE(sizeof(trace), start_probe, step_probe, 10, SCRIM_NAMES("left", "fire"));
static const scrim_generator wave = PROBE(.controls = SCRIM_NAMES("left", "fire"));
static const scrim_generator card = PROBE(.still = true);

static void register_probe(scrim_world *world, const char *name, const scrim_generator *table)
{
    scrim_component_desc desc = SCRIM_COMPONENT(probe, .name = name, SCRIM_FIELDS(probe_fields),
                                                .implements = SCRIM_ROLES({"generator", table}));
    assert_int_not_equal(scrim_component_register(world, &desc, NULL).id, 0);
}

static rig *open_rig(const char *entities)
{
    rig *self = rig_create("'wall': {'screen': {'resolution': [16, 4]}}, 'show': {'timeline': {'guard': 0}}");
    register_probe(doc_world(self->doc), "game", &game);
    register_probe(doc_world(self->doc), "wave", &wave);
    register_probe(doc_world(self->doc), "card", &card);
    doc_follow_tables(self->doc, &(problems){0});
    rig_edit(self, entities);
    draw_count = step_count = 0;
    return self;
}

/* What the wall's textures hold, in the order of drawing. Returns how many there are. */
static size_t look(const rig *self, const char *view, trace seen[2])
{
    composition made = {0};
    compose_view(&made, rig_world(self), show_run_scene(self->run), rig_entity(self, view));
    size_t count = made.plan.draws.count;
    assert_int_equal(made.orders.count, 0);
    for (size_t i = 0; i < MIN(count, 2); i++)
        memcpy(&seen[i], made.plan.textures.items[made.plan.draws.items[i].index]->planes[0], sizeof *seen);
    composition_finish(&made);
    return count;
}

static trace shown(const rig *self)
{
    trace seen[2] = {0};
    assert_int_equal(look(self, "wall", seen), 1);
    return seen[0];
}

static void send(rig *self, const char *control, double value)
{
    show_input input;
    assert_int_equal(generator_input(rig_world(self), "g", control, value, &input, NULL), ECS_FOUND);
    ARRAY_PUSH(self->inputs, input);
}

static void a_generator_is_a_source(void **state)
{
    (void)state;
    rig *self = open_rig("'g': {'game': {}}");
    assert_non_null(GET(rig_world(self), rig_entity(self, "g"), blend));
    assert_int_equal(scrim_component_count(rig_world(self), COMPONENT(source)), 1);

    patch edit = {.steps = json_array()};
    patch_set(edit.steps, "g", "solid", NULL, json_object());
    scrim_status status;
    assert_false(doc_apply(self->doc, &edit, NULL, &status));
    assert_contains(status.message, "only one source");
    json_decref(edit.steps);

    json_t *schema = value_schema(rig_world(self));
    char *needs =
        doc_json_text(json_object_get(json_object_get(json_object_get(schema, "components"), "game"), "requires"), 0);
    assert_string_equal(needs, "[\"random\", \"layer\", \"transform\", \"blend\", \"route\"]");
    free(needs);
    json_decref(schema);
    rig_destroy(self);
}

static void a_seek_gives_the_state_that_playing_there_does(void **state)
{
    (void)state;
    rig *self = open_rig("'g': {'game': {}, 'layer': {'start': 3, 'duration': 99}, 'random': {'seed': 7},"
                         "'keys': {'game/gain': [[0, 0], [40, 40]]}}, 'b': {'break': {'frame': 13}}");
    rig_say(self, "play");
    rig_tick(self, 13);
    rig_say(self, "go");
    rig_tick(self, 11);
    trace played = shown(self);
    assert_int_equal(played.steps, 20);
    assert_int_equal(played.gains, 20 * 21 / 2);
    assert_int_equal(played.seed, 7);
    for (int i = 0; i < 2; i++) {
        rig_do(self, i ? "seek 5" : "seek 60");
        rig_do(self, "seek 23");
        assert_int_equal(shown(self).gains, played.gains);
    }
    rig_edit(self, "'g': {'random': {'seed': 8}}");
    rig_tick(self, 1);
    assert_int_equal(shown(self).seed, 8);
    assert_int_equal(shown(self).steps, 21);
    rig_destroy(self);
}

static void it_runs_on_while_parked_unless_locked_or_paused(void **state)
{
    (void)state;
    rig *self = open_rig("'g': {'game': {}, 'layer': {'duration': 99}}, 'b': {'break': {'frame': 5}},"
                         "'h': {'game': {}, 'layer': {'duration': 99, 'section': 'locked'}}");
    rig_say(self, "play");
    rig_tick(self, 15);
    trace seen[2] = {0};
    assert_int_equal(look(self, "wall", seen), 2);
    assert_int_equal(seen[0].steps, 14);
    assert_int_equal(seen[1].steps, 4);
    rig_say(self, "pause");
    rig_tick(self, 5);
    look(self, "wall", seen);
    assert_int_equal(step_count, 14 + 4);
    assert_int_equal(draw_count, 2);
    rig_destroy(self);
}

static void a_live_show_catches_up_a_little_on_each_tick(void **state)
{
    (void)state;
    rig *self = open_rig("'g': {'game': {}, 'keys': {'game/gain': [[0, 0], [100, 100]]}}");
    show_run_go_live(self->run);
    rig_say(self, "play");
    rig_do(self, "seek 45");
    assert_int_equal(shown(self).steps, 10);
    send(self, "fire", 1);
    rig_tick(self, 3);
    assert_int_equal(shown(self).steps, 40);
    rig_tick(self, 1);
    assert_int_equal(shown(self).steps, 49);
    assert_int_equal(shown(self).gains, 49 * 50 / 2);
    assert_int_equal(shown(self).presses, 1);
    rig_destroy(self);
}

static void in_a_dissolve_the_old_state_runs_on_beside_the_new(void **state)
{
    (void)state;
    const int frames[] = {2, 50};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        char *entities =
            text_format("'g': {'game': {}}, 'c': {'cue': {'number': '1', 'frame': %d, 'fade': 4}}", frames[i]);
        rig *self = open_rig(entities);
        rig_say(self, "play");
        rig_tick(self, 10);
        send(self, "fire", 1);
        rig_tick(self, 10);
        rig_say(self, "cue 1");
        rig_tick(self, 3);
        trace seen[2] = {0};
        assert_int_equal(look(self, "wall", seen), 2);
        assert_int_equal(seen[0].steps, 22);
        assert_int_equal(seen[0].presses, 1);
        assert_int_equal(seen[1].steps, frames[i] + 2);
        assert_int_equal(seen[1].presses, 0);
        assert_int_equal(step_count, 22 + frames[i] + 2);
        rig_tick(self, 2);
        assert_int_equal(shown(self).steps, frames[i] + 4);
        assert_int_equal(GET(rig_world(self), rig_entity(self, "g"), generated)->layer->takes.count, 1);
        rig_destroy(self);
        free(entities);
    }
}

static void a_go_that_skips_ahead_keeps_what_was_played(void **state)
{
    (void)state;
    rig *self = open_rig("'g': {'game': {}, 'layer': {'duration': 99, 'section': 'locked'}},"
                         "'b': {'break': {'frame': 30, 'fade': 4}}");
    rig_do(self, "play");
    send(self, "fire", 1);
    rig_tick(self, 4);
    rig_do(self, "go");
    trace seen[2] = {0};
    assert_int_equal(look(self, "wall", seen), 2);
    assert_int_equal(seen[0].steps, 5);
    assert_int_equal(seen[1].steps, 30);
    assert_int_equal(seen[1].presses, 1);
    rig_destroy(self);
}

static void a_tap_within_one_tick_is_not_lost(void **state)
{
    (void)state;
    rig *self = open_rig("'g': {'game': {}}");
    rig_do(self, "play");
    send(self, "fire", 1);
    send(self, "fire", 0);
    send(self, "left", 1);
    rig_tick(self, 3);
    assert_int_equal(shown(self).presses, 1);
    assert_int_equal(shown(self).level, 0);
    send(self, "fire", 5);
    rig_tick(self, 3);
    assert_int_equal(shown(self).presses, 2);
    assert_int_equal(shown(self).level, 5);

    show_input input;
    scrim_status status;
    assert_int_equal(generator_input(rig_world(self), "g", "fier", 1, &input, &status), ECS_UNKNOWN);
    assert_contains(status.message, "the nearest is \"fire\"");
    assert_int_equal(generator_input(rig_world(self), "wall", "fire", 1, &input, &status), ECS_UNKNOWN);
    assert_contains(status.message, "has no generator");
    rig_destroy(self);
}

static void a_button_reaches_every_generator_that_is_on_and_has_it(void **state)
{
    (void)state;
    rig *self = open_rig("'g': {'game': {}, 'layer': {'duration': 3}}, 'h': {'wave': {}, 'layer': {'duration': 3}},"
                         "'i': {'card': {}, 'blend': {'opacity': 0}}, 'later': {'game': {}, 'layer': {'start': 3}}");
    assert_true(generators_have_control(rig_world(self), "fire"));
    assert_false(generators_have_control(rig_world(self), "jump"));
    rig_do(self, "play");
    ARRAY_PUSH(self->inputs, (show_input){INPUT_BUTTON, .button = "fire", .on = true});
    ARRAY_PUSH(self->inputs, (show_input){INPUT_BUTTON, .button = "jump", .on = true});
    rig_tick(self, 1);
    trace seen[2] = {0};
    assert_int_equal(look(self, "wall", seen), 2);
    assert_true(seen[0].presses == 1 && seen[0].level == 1 && seen[1].level == 1);
    rig_tick(self, 3);
    assert_true(shown(self).presses == 0 && shown(self).level == 0);
    rig_destroy(self);
}

static void it_is_freed_when_its_layer_is_over(void **state)
{
    (void)state;
    rig *self = open_rig("'g': {'game': {}, 'layer': {'duration': 3}}, 'show': {'timeline': {'duration': 9}}");
    rig_say(self, "play");
    rig_tick(self, 3);
    assert_int_equal(scrim_component_count(rig_world(self), COMPONENT(generated)), 1);
    rig_tick(self, 1);
    assert_int_equal(scrim_component_count(rig_world(self), COMPONENT(generated)), 0);
    send(self, "fire", 1);
    rig_tick(self, 1);
    assert_int_equal(scrim_component_count(rig_world(self), COMPONENT(generated)), 0);

    rig_do(self, "seek 0");
    rig_edit(self, "'g': {'game': null, 'wave': {}}");
    rig_tick(self, 1);
    assert_int_equal(shown(self).steps, 1);
    rig_edit(self, "'g': {'wave': null, 'layer': {}}");
    rig_tick(self, 1);
    assert_int_equal(scrim_component_count(rig_world(self), COMPONENT(generated)), 0);
    rig_destroy(self);
}

static void one_with_no_state_goes_straight_to_any_time(void **state)
{
    (void)state;
    rig *self = open_rig("'g': {'wave': {}, 'layer': {'duration': 1e9}}");
    show_run_go_live(self->run);
    rig_do(self, "seek 900000000");
    assert_int_equal(shown(self).steps, 900000000);
    send(self, "fire", 3);
    rig_tick(self, 1);
    assert_int_equal(shown(self).level, 3);
    rig_destroy(self);
}

static void a_still_one_is_drawn_once_for_each_size_and_value(void **state)
{
    (void)state;
    rig *self = open_rig("'g': {'card': {}}, 'side': {'screen': {'resolution': [32, 4]}},"
                         "'twin': {'screen': {'resolution': [16, 4]}}");
    rig_say(self, "play");
    for (int i = 0; i < 6; i++) {
        if (i == 3)
            rig_set(self, "g/card/caption", "'new'", 0);
        rig_tick(self, 1);
        for (const char *const *view = SCRIM_NAMES("wall", "side", "twin"); *view; view++)
            look(self, *view, (trace[2]){0});
        assert_int_equal(draw_count, i < 3 ? 2 : 4);
    }
    rig_set(self, "g/card/gain", "-1", 0);
    rig_tick(self, 1);
    assert_int_equal(look(self, "wall", (trace[2]){0}), 0);
    rig_destroy(self);
}

static void pictures_are_reused_but_never_while_held(void **state)
{
    (void)state;
    rig *self = open_rig("'g': {'game': {}}");
    rig_do(self, "play");
    const picture *first = shared_retain(generator_picture(rig_world(self), rig_layer(self, "g"), (int[]){16, 4}));
    for (int i = 0; i < 20; i++) {
        rig_tick(self, 1);
        assert_int_equal(shown(self).steps, i + 1);
    }
    assert_int_equal(((const trace *)first->planes[0])->steps, 0);
    const generator_layer *kept = GET(rig_world(self), rig_entity(self, "g"), generated)->layer;
    assert_int_equal(kept->drawings.count, 1);
    assert_int_equal(kept->drawings.items[0].pool.count, 2);
    rig_destroy(self);
    shared_release(first);
}

static void a_table_that_cannot_work_is_refused(void **state)
{
    (void)state;
    const struct {
        const scrim_generator *table;
        const char *reason;
    } cases[] = {
        {NULL, "descriptor is null"},
        {&(scrim_generator){.draw = draw_probe}, "set `size`"},
        {&(scrim_generator){sizeof(scrim_generator)}, "no function to draw"},
        {&(scrim_generator)PROBE(.step = step_probe), "state_bytes"},
        {&(scrim_generator)PROBE(.state_bytes = UINT32_MAX), "the most is"},
        {&(scrim_generator)PROBE(.state_bytes = 4, .step = step_probe, .still = true), "both be still and step"},
    };
    rig *self = open_rig("");
    assert_true(generators_check(doc_world(self->doc), NULL));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scrim_status status;
        register_probe(doc_world(self->doc), "faulty", cases[i].table);
        assert_false(generators_check(doc_world(self->doc), &status));
        assert_contains(status.message, "generator \"faulty\"");
        assert_contains(status.message, cases[i].reason);
    }
    rig_destroy(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_generator_is_a_source),
        cmocka_unit_test(a_seek_gives_the_state_that_playing_there_does),
        cmocka_unit_test(it_runs_on_while_parked_unless_locked_or_paused),
        cmocka_unit_test(a_live_show_catches_up_a_little_on_each_tick),
        cmocka_unit_test(in_a_dissolve_the_old_state_runs_on_beside_the_new),
        cmocka_unit_test(a_go_that_skips_ahead_keeps_what_was_played),
        cmocka_unit_test(a_tap_within_one_tick_is_not_lost),
        cmocka_unit_test(a_button_reaches_every_generator_that_is_on_and_has_it),
        cmocka_unit_test(it_is_freed_when_its_layer_is_over),
        cmocka_unit_test(one_with_no_state_goes_straight_to_any_time),
        cmocka_unit_test(a_still_one_is_drawn_once_for_each_size_and_value),
        cmocka_unit_test(pictures_are_reused_but_never_while_held),
        cmocka_unit_test(a_table_that_cannot_work_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
