/* Waits, conditions, cooldowns and chains, and what plugins add to them. */
#include "behaviour_kit.h"

#include <scrim/behaviour.h>

#include "render/allocations.h"
#include "show/behaviours.h"

#define FOLLOW "'f': {'when.parked': {'break': 'b1'}, 'wait': {'seconds': 2}, 'do.go': {}, " SAY("go") "}"

/* Leaves the show on the tick on which it parked. */
static rig *just_parked(const char *entities)
{
    rig *show = rig_create(entities);
    rig_say(show, "play");
    assert_said(show, 6, "");
    assert_true(rig_transport(show, "show")->just_parked);
    return show;
}

static rig *playing(const char *entities)
{
    rig *show = rig_create(entities);
    rig_do(show, "cue 2");
    return show;
}

static void a_follow_goes_on_after_its_wait_whatever_the_guard(void **state)
{
    (void)state;
    rig *show = rig_create(STAGE FOLLOW);
    rig_edit(show, "'show': {'timeline': {'guard': 60}}");
    rig_say(show, "go");
    assert_said(show, 26, "25:go");
    assert_transport(show, "show", "parked", 4);
    rig_tick(show, 1);
    assert_transport(show, "show", "playing", 5);
    rig_destroy(show);
}

static void a_wait_is_rounded_up_at_any_rate(void **state)
{
    (void)state;
    static const struct {
        const char *fps, *seconds;
        int ticks;
    } cases[] = {{"30", "2", 60},  {"29.97", "2", 60}, {"23.976", "1", 24},    {"25", "0.01", 1},
                 {"10", "0.3", 3}, {"10", "0.31", 4},  {"60", "3600", 216000}, {"30", "0", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *entities =
            text_format("'show': {'timeline': {'fps': %s}}, 'w': {" POKED ", 'wait': {'seconds': %s}, " SAY("w") "}",
                        cases[i].fps, cases[i].seconds);
        char *wanted = text_format("%d:w", cases[i].ticks);
        rig *show = rig_create(entities);
        poke(show);
        assert_said(show, cases[i].ticks + 3, wanted);
        rig_destroy(show);
        free(entities);
        free(wanted);
    }
}

static void a_wait_after_a_park_ends_with_that_park(void **state)
{
    (void)state;
    rig *show = just_parked(STAGE FOLLOW ", 'b3': {'break': {'frame': 7}}");
    rig_say(show, "go");
    assert_said(show, 40, "");
    assert_transport(show, "show", "parked", 6);
    rig_destroy(show);
}

static void a_resumed_park_is_followed_and_one_reached_by_back_is_not(void **state)
{
    (void)state;
    rig *show = playing(STAGE FOLLOW);
    rig_say(show, "back");
    assert_said(show, 30, "");
    assert_transport(show, "show", "parked", 4);
    ARRAY_PUSH(show->inputs, (show_input){.command = {VERB_PARK, .frame = 4}});
    assert_said(show, 30, "20:go");
    rig_destroy(show);
}

static void jumps_cancel_the_waits_of_their_own_timeline(void **state)
{
    (void)state;
    const char *const jumps[] = {"seek 200", "cue 1", "stop", "seek 998"};
    for (size_t i = 0; i < COUNT_OF(jumps); i++) {
        rig *show = playing(STAGE "'main': {" POKED ", 'wait': {'seconds': 1}, " SAY(
            "main") "},"
                    "'other': {" POKED ", 'wait': {'seconds': 1}, 'behaviour': {'timeline': 'side'}, " SAY(
                        "other") "},"
                                 "'free': {" POKED
                                 ", 'wait': {'seconds': 1}, 'behaviour': {'independent': true}, " SAY("free") "}");
        rig_edit(show, "'show': {'timeline': {'end': 'loop'}}");
        bool loops = i == 3;
        if (loops)
            rig_say(show, jumps[i]);
        poke(show);
        rig_tick(show, 1);
        if (!loops)
            rig_say(show, jumps[i]);
        assert_said(show, 20, "9:free 9:other");
        rig_destroy(show);
    }
}

static void a_cue_that_takes_the_next_break_cancels_nothing(void **state)
{
    (void)state;
    rig *show = just_parked(STAGE "'w': {" POKED ", 'wait': {'seconds': 1}, " SAY("w") "}");
    poke(show);
    rig_tick(show, 1);
    rig_say(show, "cue 1");
    assert_said(show, 20, "9:w");
    rig_destroy(show);
}

static void a_pause_holds_a_wait_unless_it_began_in_that_pause(void **state)
{
    (void)state;
    rig *show = just_parked(STAGE FOLLOW ", 'w': {" POKED ", 'wait': {'seconds': 1}, " SAY("w") "}");
    rig_tick(show, 5);
    rig_do(show, "pause");
    poke(show);
    assert_said(show, 100, "10:w");
    rig_say(show, "play");
    assert_said(show, 20, "14:go");
    rig_destroy(show);
}

static void a_trigger_during_a_wait_is_ignored_or_restarts_it(void **state)
{
    (void)state;
    rig *show = playing(STAGE "'i': {" POKED ", 'wait': {'seconds': 1}, " SAY(
        "i") "},"
             "'r': {" POKED ", 'wait': {'seconds': 1, 'again': 'restart'}, " SAY("r") "}");
    poke(show);
    assert_said(show, 4, "");
    poke(show);
    assert_said(show, 20, "6:i 10:r");
    poke(show);
    assert_said(show, 10, "");
    poke(show); /* on the very tick on which the waits end */
    assert_said(show, 20, "0:i 0:r 10:i 10:r");
    rig_destroy(show);
}

static void edits_reach_a_behaviour_that_is_waiting(void **state)
{
    (void)state;
    const char *const edits[] = {"'f': null", "'f': {'wait': null}", "'f': {'behaviour': {'enabled': false}}",
                                 "'f': {'wait': {'seconds': 1}}"};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        rig *show = just_parked(STAGE FOLLOW);
        rig_edit(show, edits[i]);
        assert_said(show, 30, i == 3 ? "9:go" : "");
        rig_destroy(show);
    }
}

static void a_cooldown_counts_from_the_trigger_that_got_through(void **state)
{
    (void)state;
    rig *show = playing(STAGE "'c': {" POKED ", 'cooldown': {'seconds': 0.3}, " SAY("c") "}");
    for (int i = 0; i < 8; i++) {
        poke(show);
        assert_said(show, 1, i % 3 ? "" : "0:c");
    }
    rig_destroy(show);
}

static void a_condition_asks_about_a_timeline(void **state)
{
    (void)state;
    rig *show = rig_create(STAGE "'idle': {" POKED ", 'if': {'states': ['stopped', 'ended']}, 'cooldown': {}, " SAY(
        "idle") "},"
                "'part': {" POKED ", 'if': {'from': 100, 'to': 102}, 'cooldown': {'seconds': 0.2}, " SAY(
                    "part") "},"
                            "'side2': {" POKED ", 'if': {'states': ['playing'], 'timeline': 'side'}, " SAY("side") "}");
    const char *const steps[][2] = {{"seek 99", ""},        {"seek 100", "0:part"},  {"stop", "0:idle"},
                                    {"seek 101", "0:part"}, {"play@side", "0:side"}, {"seek 102", "0:side"}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        rig_say(show, steps[i][0]);
        poke(show);
        assert_said(show, 1, steps[i][1]);
    }
    assert_refused(show, "'part': {'if': {'to': 100}}", "part/if/to: must be above `from`");
    rig_destroy(show);
}

static void a_condition_compares_a_field_as_it_is_now(void **state)
{
    (void)state;
    static const struct {
        const char *test;
        bool passes;
    } cases[] = {
        {"'a/blend/opacity', 'value': 0.3", true},
        {"'a/blend/opacity', 'value': 0.3, 'is': 'unequal'", false},
        {"'a/blend/opacity', 'value': 0.3, 'is': 'below'", false},
        {"'a/blend/opacity', 'value': 0.3, 'is': 'at_most'", true},
        {"'a/blend/opacity', 'value': 0.2, 'is': 'above'", true},
        {"'a/blend/opacity', 'value': 0.4, 'is': 'at_least'", false},
        {"'a/blend/z', 'value': 1, 'is': 'below'", true},
        {"'a/blend/mode', 'value': 'normal'", true},
        {"'a/solid/color', 'value': '#ffffff'", true},
        {"'a/solid/color', 'value': '#fffffe'", false},
        {"'a/transform/position/x', 'value': 0.5, 'is': 'at_least'", true},
        {"'c/behaviour/enabled', 'value': true", true},
        {"'nobody/blend/opacity', 'value': 0.3, 'is': 'unequal'", false},
    };
    rig *show = playing(STAGE "'c': {" POKED ", " SAY("c") "}");
    rig_edit(show, "'a': {'keys': {'transform/position/x': [[0, 0], [200, 1]]}}");
    rig_set(show, "a/blend/opacity", "0.3", 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *merge = text_format("'c': {'if': {'address': %s}}", cases[i].test);
        rig_edit(show, "'c': {'if': null}");
        rig_edit(show, merge);
        poke(show);
        assert_said(show, 1, cases[i].passes ? "0:c" : "");
        free(merge);
    }
    assert_refused(show, "'c': {'if': {'address': 'a/solid/color', 'is': 'above', 'value': '#000000'}}",
                   "c/if/is: must be \"equal\" or \"unequal\"");
    rig_destroy(show);
}

static void a_chain_goes_on_after_each_wait_and_fade(void **state)
{
    (void)state;
    rig *show = playing(STAGE "'one': {" POKED ", 'wait': {'seconds': 0.5}, " SAY(
        "one") ","
               "        'do.set': {'address': 'a/blend/opacity', 'value': 0, 'seconds': 1}},"
               "'two': {'when.done': {'behaviour': 'one'}, " SAY(
                   "two") "},"
                          "'three': {'when.done': {'behaviour': 'two'}, 'wait': {'seconds': 1}, " SAY("three") "}");
    poke(show);
    assert_said(show, 15, "5:one");
    assert_true(opacity(show) == 0);
    assert_said(show, 30, "0:two 11:three");
    rig_destroy(show);
}

static void its_own_command_neither_cancels_nor_holds_a_chain(void **state)
{
    (void)state;
    const char *const actions[] = {"'do.seek': {'frame': 300}", "'do.cue': {'cue': 'q2'}", "'do.stop': {}",
                                   "'do.pause': {}", "'do.go': {}"};
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        char *entities =
            text_format(STAGE "'one': {'when.parked': {'break': 'b1'}, %s,"
                              "  'do.set': {'address': 'a/blend/opacity', 'value': 0, 'seconds': 0.5}},"
                              "'two': {'when.done': {'behaviour': 'one'}, 'wait': {'seconds': 1}, " SAY("two") "}",
                        actions[i]);
        rig *show = just_parked(entities);
        assert_said(show, 30, "14:two");
        rig_destroy(show);
        free(entities);
    }
}

static void a_chain_that_began_with_a_park_ends_with_it(void **state)
{
    (void)state;
    rig *show = just_parked(STAGE "'one': {'when.parked': {}},"
                                  "'two': {'when.done': {'behaviour': 'one'}, 'wait': {'seconds': 1}, 'do.go': {}}");
    rig_tick(show, 3);
    rig_say(show, "go");
    rig_tick(show, 20);
    assert_transport(show, "show", "playing", 24);
    rig_destroy(show);
}

static void an_endless_loop_takes_a_tick_a_link_and_stop_ends_it_at_any_point(void **state)
{
    (void)state;
    for (int ticks = 0; ticks < 4; ticks++) {
        rig *show = playing(STAGE "'x': {" POKED ", 'when.done': {'behaviour': 'y'}, 'do.seek': {'frame': 200}, " SAY(
            "x") "},"
                 "'y': {'when.done': {'behaviour': 'x'}, 'wait': {'seconds': 0.1}, " SAY("y") "}");
        poke(show);
        assert_said(show, 7, "0:x 2:y 3:x 5:y 6:x");
        rig_tick(show, ticks);
        rig_say(show, "stop");
        assert_said(show, 10, "");
        assert_transport(show, "show", "stopped", 0);
        rig_destroy(show);
    }
}

static void a_cue_that_calls_itself_does_so_once_a_tick(void **state)
{
    (void)state;
    rig *show = playing(STAGE "'x': {'when.cue': {'cue': 'q2'}, 'do.cue': {'cue': 'q2'}, " SAY("x") "}");
    assert_said(show, 3, "0:x 1:x 2:x");
    rig_destroy(show);
}

static void an_idle_or_looping_show_allocates_nothing(void **state)
{
    (void)state;
    static const char *const triggers[] = {"'when.frame': {'frame': 900}",
                                           "'when.cue': {'cue': 'q1'}",
                                           "'when.parked': {}",
                                           "'when.done': {'behaviour': 'n0'}",
                                           "'when.osc': {'address': '/x'}",
                                           "'when.hours': {'open': 'Sun'}",
                                           "'when.dmx': {}",
                                           "'when.midi': {}"};
    text_buffer entities = {0};
    text_add(&entities, STAGE "'x': {" POKED ", 'when.done': {'behaviour': 'x'}, 'wait': {'seconds': 0.2}, " SAY(
                            "x") ","
                                 "'do.set': {'address': 'a/blend/opacity', 'value': 0, 'seconds': 0.2}}");
    for (int i = 0; i < 10000; i++)
        text_add_format(&entities, ", 'n%d': {%s, 'wait': {'seconds': 1}, 'do.go': {}}", i,
                        triggers[i % COUNT_OF(triggers)]);
    rig *show = playing(entities.data);
    poke(show);
    long before = 0;
    for (int i = 0; i < 200; i++) {
        before = i == 20 ? allocation_count() : before;
        ARRAY_PUSH(show->inputs, (show_input){INPUT_CLOCK, .ticks = i});
        rig_tick(show, 1);
    }
    assert_int_equal(allocation_count(), before);
    assert_said(show, 8, "2:x 6:x");
    rig_destroy(show);
    free(entities.data);
}

/* ---- A plugin, which knows only the public headers ---- */

typedef struct every {
    int32_t ticks;
} every;

static void fire_every(scrim_query *query, const scrim_tick *now)
{
    for (scrim_run run; scrim_query_next(query, &run);) {
        const every *own = run.arrays[0];
        for (size_t i = 0; own && i < run.count; i++)
            if (now->number % own[i].ticks == 0)
                scrim_behaviour_fire(now->world, scrim_run_entity(&run, i));
    }
}

static double ring(const scrim_tick *now, scrim_entity entity, const void *component)
{
    (void)entity;
    text_add_format(now->context, "ring@%d ", (int)now->number);
    return ((const every *)component)->ticks * now->seconds;
}

static void flash(scrim_query *query, const scrim_tick *now)
{
    for (scrim_run run; scrim_query_next(query, &run);)
        text_add_format(now->context, "flash@%d ", (int)now->number);
}

static void a_plugin_adds_triggers_and_actions(void **state)
{
    (void)state;
    text_buffer log = {0};
    const scrim_field fields[] = {SCRIM_FIELD(every, ticks, .initial = "1", .min = 1, .max = 100)};
    const scrim_action ringing = {sizeof ringing, ring, &log};
    const scrim_component_desc components[] = {
        SCRIM_COMPONENT(every, .name = "acme.every", SCRIM_FIELDS(fields), .implements = SCRIM_ROLES({"trigger"})),
        SCRIM_COMPONENT(every, .name = "acme.bell", SCRIM_FIELDS(fields),
                        .implements = SCRIM_ROLES({"action", &ringing})),
        {.size = sizeof(scrim_component_desc), .name = "acme.lamp", .implements = SCRIM_ROLES({"action"})}};
    const scrim_system_desc systems[] = {
        {sizeof(scrim_system_desc), "acme.lamp", {{"acme.lamp"}, {SCRIM_PULSE}}, flash, &log},
        {sizeof(scrim_system_desc), "acme.every", {{"acme.every"}, SCRIM_FIRES}, fire_every}};

    rig *show = rig_create(STAGE "'x': {}");
    for (size_t i = 0; i < COUNT_OF(components); i++)
        assert_int_not_equal(scrim_component_register(doc_world(show->doc), &components[i], NULL).id, 0);
    for (size_t i = 0; i < COUNT_OF(systems); i++)
        assert_true(scrim_system_register(doc_world(show->doc), &systems[i], NULL));
    assert_true(ecs_systems_fit_run_world(doc_world(show->doc), NULL));
    rig_edit(show,
             "'x': {'acme.every': {'ticks': 10}, 'wait': {'seconds': 0.2}, 'acme.bell': {'ticks': 3}, 'acme.lamp': {}},"
             "'y': {'when.done': {'behaviour': 'x'}, " SAY("y") "}");
    assert_said(show, 16, "5:y 15:y");
    assert_string_equal(log.data, "ring@2 flash@2 ring@12 flash@12 ");

    scrim_behaviour_fire(rig_world(show), rig_entity(show, "a"));
    assert_int_equal(scrim_component_count(rig_world(show), scrim_component_find(rig_world(show), SCRIM_PULSE)), 1);
    rig_destroy(show);
    free(log.data);
}

static void collect(void *text, log_level level, const char *line)
{
    assert_int_equal(level, LOG_WARNING);
    text_add_format(text, "%s\n", line);
}

static void a_review_finds_what_can_never_fire_or_does_nothing(void **state)
{
    (void)state;
    rig *show = rig_create(STAGE FOLLOW ", 'link': {" POKED
                                        ", 'wait': {}}, 'end': {'when.done': {'behaviour': 'link'}, 'do.go': {}}");
    text_buffer found = {0};
    behaviours_review(rig_world(show), &(logger){collect, &found});
    assert_null(found.data);
    rig_edit(show,
             "'deaf': {'do.go': {}}, 'idle': {" POKED "}, 'blank': {'when.done': {}, 'when.udp': {}, 'do.cue': {}},"
             "'astray': {" POKED ", 'do.set': {'address': 'b1/blend/opacity', 'value': 0}}");
    behaviours_review(rig_world(show), &(logger){collect, &found});
    const char *const wanted[] = {"deaf: this behaviour has no trigger",
                                  "idle: this behaviour has no action",
                                  "blank/when.done/behaviour: none",
                                  "blank/when.udp/port: none",
                                  "blank/do.cue/cue: none",
                                  "astray/do.set/address: \"b1\" has no blend"};
    char *text = text_take(&found);
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_contains(text, wanted[i]);
    free(text);
    rig_destroy(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_follow_goes_on_after_its_wait_whatever_the_guard),
        cmocka_unit_test(a_wait_is_rounded_up_at_any_rate),
        cmocka_unit_test(a_wait_after_a_park_ends_with_that_park),
        cmocka_unit_test(a_resumed_park_is_followed_and_one_reached_by_back_is_not),
        cmocka_unit_test(jumps_cancel_the_waits_of_their_own_timeline),
        cmocka_unit_test(a_cue_that_takes_the_next_break_cancels_nothing),
        cmocka_unit_test(a_pause_holds_a_wait_unless_it_began_in_that_pause),
        cmocka_unit_test(a_trigger_during_a_wait_is_ignored_or_restarts_it),
        cmocka_unit_test(edits_reach_a_behaviour_that_is_waiting),
        cmocka_unit_test(a_cooldown_counts_from_the_trigger_that_got_through),
        cmocka_unit_test(a_condition_asks_about_a_timeline),
        cmocka_unit_test(a_condition_compares_a_field_as_it_is_now),
        cmocka_unit_test(a_chain_goes_on_after_each_wait_and_fade),
        cmocka_unit_test(its_own_command_neither_cancels_nor_holds_a_chain),
        cmocka_unit_test(a_chain_that_began_with_a_park_ends_with_it),
        cmocka_unit_test(an_endless_loop_takes_a_tick_a_link_and_stop_ends_it_at_any_point),
        cmocka_unit_test(a_cue_that_calls_itself_does_so_once_a_tick),
        cmocka_unit_test(an_idle_or_looping_show_allocates_nothing),
        cmocka_unit_test(a_plugin_adds_triggers_and_actions),
        cmocka_unit_test(a_review_finds_what_can_never_fire_or_does_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
