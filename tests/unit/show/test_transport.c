#include "rig.h"

#include "ecs/names.h"
#include "show/report.h"

#define TWO_BREAKS                                                                       \
    "'show': {'timeline': {'fps': 20}}, 'a': {'solid': {}, 'layer': {'duration': 100}}," \
    "'still': {'solid': {}, 'layer': {'duration': 100, 'section': 'locked'}},"           \
    "'b1': {'break': {'frame': 10}}, 'b2': {'break': {'frame': 50}},"                    \
    "'q1': {'cue': {'number': '1', 'frame': 10}}, 'q2': {'cue': {'number': '2', 'frame': 70, 'fade': 3}}"

static rig *parked(void)
{
    rig *show = rig_create(TWO_BREAKS);
    rig_do(show, "play");
    rig_tick(show, 9);
    assert_transport(show, "show", "playing", 9);
    rig_tick(show, 3);
    assert_transport(show, "show", "parked", 9);
    return show;
}

static void a_normal_layer_runs_on_while_parked_and_goes_on_from_there(void **state)
{
    (void)state;
    rig *show = parked();
    assert_int_equal(rig_layer(show, "a")->ticks, 12);
    assert_int_equal(rig_layer(show, "still")->ticks, 9);
    assert_true(rig_layer(show, "a")->moving && !rig_layer(show, "still")->moving);
    assert_int_equal(rig_layer(show, "a")->keys.frame, 10);
    rig_do(show, "go");
    assert_transport(show, "show", "playing", 10);
    assert_int_equal(rig_layer(show, "a")->ticks, 13);
    assert_int_equal(rig_layer(show, "still")->ticks, 10);
    rig_destroy(show);
}

static void play_does_not_leave_a_break_and_pause_stops_what_runs_on(void **state)
{
    (void)state;
    rig *show = parked();
    rig_do(show, "play");
    assert_transport(show, "show", "parked", 9);
    rig_do(show, "pause");
    rig_tick(show, 5);
    assert_transport(show, "show", "paused", 9);
    assert_int_equal(rig_layer(show, "a")->ticks, 13);
    rig_do(show, "play");
    assert_transport(show, "show", "parked", 9);
    rig_do(show, "pause");
    rig_do(show, "go");
    assert_transport(show, "show", "playing", 10);
    rig_destroy(show);
}

static void an_early_go_takes_the_break_and_spanning_layers_do_not_skip(void **state)
{
    (void)state;
    rig *show = rig_create(TWO_BREAKS);
    rig_do(show, "play");
    rig_tick(show, 2);
    rig_do(show, "go");
    assert_transport(show, "show", "playing", 10);
    assert_int_equal(rig_layer(show, "a")->ticks, 3);
    assert_int_equal(rig_layer(show, "still")->ticks, 10);
    assert_int_equal(rig_transport(show, "show")->crossed_from, 3);
    rig_destroy(show);
}

static void a_go_within_the_guard_is_ignored_but_a_cue_is_not(void **state)
{
    (void)state;
    rig *show = parked();
    rig_do(show, "go");
    rig_tick(show, 3);
    rig_do(show, "go");
    assert_transport(show, "show", "playing", 14);
    rig_do(show, "go");
    assert_transport(show, "show", "playing", 50);
    rig_do(show, "cue 2");
    assert_transport(show, "show", "playing", 70);
    rig_destroy(show);
}

static void a_cue_at_the_next_break_keeps_held_and_any_other_clears_it(void **state)
{
    (void)state;
    rig *show = parked();
    rig_do(show, "cue 1");
    assert_int_equal(rig_layer(show, "a")->ticks, 13);
    rig_do(show, "cue 1");
    assert_transport(show, "show", "playing", 10);
    assert_int_equal(rig_layer(show, "a")->ticks, 10);
    rig_destroy(show);
}

static void a_seek_plays_on_only_if_it_was_playing(void **state)
{
    (void)state;
    rig *show = parked();
    rig_do(show, "seek 20");
    rig_tick(show, 2);
    assert_transport(show, "show", "paused", 20);
    assert_int_equal(rig_layer(show, "a")->ticks, 20);
    rig_do(show, "play");
    assert_transport(show, "show", "playing", 20);
    rig_do(show, "seek 5");
    rig_tick(show, 1);
    assert_transport(show, "show", "playing", 6);
    rig_do(show, "seek 5000");
    assert_transport(show, "show", "playing", 99);
    rig_do(show, "stop");
    assert_transport(show, "show", "stopped", 0);
    assert_null(rig_layer(show, "a"));
    rig_do(show, "go");
    assert_transport(show, "show", "playing", 0);
    rig_destroy(show);
}

static void a_timeline_holds_loops_or_stops_at_its_end(void **state)
{
    (void)state;
    rig *show = rig_create("'a': {'solid': {}, 'layer': {'duration': 2}}");
    rig_do(show, "play");
    rig_tick(show, 20);
    rig_do(show, "go");
    rig_do(show, "play");
    assert_transport(show, "show", "ended", 1);
    assert_false(rig_layer(show, "a")->moving);

    rig_edit(show, "'show': {'timeline': {'end': 'loop'}}");
    rig_do(show, "play");
    rig_do(show, "stop");
    rig_do(show, "play");
    rig_tick(show, 2);
    assert_transport(show, "show", "playing", 0);
    rig_edit(show, "'show': {'timeline': {'end': 'stop'}}");
    rig_tick(show, 2);
    assert_transport(show, "show", "stopped", 0);
    rig_destroy(show);
}

static void standby_changes_nothing_until_go_fires_it(void **state)
{
    (void)state;
    rig *show = parked();
    rig_do(show, "standby 2");
    assert_transport(show, "show", "parked", 9);
    rig_do(show, "go");
    assert_transport(show, "show", "playing", 70);
    assert_int_equal(show_run_scene(show->run)->pictures.count, 2);
    assert_int_equal(rig_transport(show, "show")->standby.bits, 0);
    rig_destroy(show);
}

static void back_parks_at_each_earlier_break_and_then_the_start(void **state)
{
    (void)state;
    rig *show = rig_create(TWO_BREAKS);
    rig_do(show, "seek 50");
    rig_do(show, "back");
    assert_transport(show, "show", "parked", 49);
    rig_do(show, "back");
    assert_transport(show, "show", "parked", 9);
    rig_do(show, "back");
    assert_transport(show, "show", "paused", 0);
    rig_destroy(show);
}

static void deleting_the_break_does_not_fire_what_follows(void **state)
{
    (void)state;
    rig *show = parked();
    rig_edit(show, "'b1': null");
    rig_tick(show, 3);
    assert_transport(show, "show", "parked", 9);
    rig_do(show, "go");
    assert_transport(show, "show", "playing", 10);
    rig_destroy(show);
}

static void a_renamed_layer_keeps_what_it_has_held(void **state)
{
    (void)state;
    rig *show = parked();
    patch edit = {.steps = json_array()};
    patch_rename(edit.steps, "a", "z");
    assert_true(doc_apply(show->doc, &edit, NULL, NULL));
    json_decref(edit.steps);
    rig_edit(show, "");
    rig_tick(show, 1);
    assert_int_equal(rig_layer(show, "z")->ticks, 13);
    rig_destroy(show);
}

static void assert_same_scene(const scene *got, const scene *want)
{
    assert_int_equal(got->pictures.count, want->pictures.count);
    assert_int_equal(got->layers.count, want->layers.count);
    for (size_t i = 0; i < want->pictures.count; i++)
        assert_no_further(got->pictures.items[i].weight, want->pictures.items[i].weight, 0);
    for (size_t i = 0; i < want->layers.count; i++) {
        assert_string_equal(got->layers.items[i].id, want->layers.items[i].id);
        assert_int_equal(got->layers.items[i].ticks, want->layers.items[i].ticks);
    }
}

static void a_seek_shows_what_playing_with_no_waiting_would(void **state)
{
    (void)state;
    const char *entities = "'show': {'timeline': {'guard': 0}}, 'a': {'solid': {}},"
                           "'b': {'solid': {}, 'layer': {'start': 2}}, 'c': {'solid': {}, 'layer': {'start': 4}},"
                           "'d': {'solid': {}, 'layer': {'start': 9}}, 'e': {'solid': {}, 'layer': {'start': 14}},"
                           "'b2': {'break': {'frame': 2, 'fade': 9}}, 'b4': {'break': {'frame': 4, 'fade': 3}},"
                           "'b9': {'break': {'frame': 9, 'fade': 8}}, 'b14': {'break': {'frame': 14, 'fade': 6}}";
    rig *played = rig_create(entities), *sought = rig_create(entities);
    size_t most_pictures = 0;
    for (int frame = 0; frame < 22; frame++) {
        rig_do(played, frame == 2 || frame == 4 || frame == 9 || frame == 14 ? "go" : "play");
        char *seek = text_format("seek %d", frame);
        rig_say(sought, seek);
        rig_do(sought, frame % 2 ? "pause" : "play");
        free(seek);
        assert_same_scene(show_run_scene(sought->run), show_run_scene(played->run));
        most_pictures = MAX(most_pictures, show_run_scene(played->run)->pictures.count);
    }
    assert_int_equal(most_pictures, 3);
    rig_destroy(played);
    rig_destroy(sought);
}

static void timelines_have_their_own_transports_and_stack_by_z_then_id(void **state)
{
    (void)state;
    rig *show = rig_create("'b': {'timeline': {}}, 'a': {'timeline': {}}, 'under': {'timeline': {'z': -1}},"
                           "'title': {'solid': {}, 'layer': {'timeline': 'a'}},"
                           "'q': {'cue': {'number': '7', 'frame': 4, 'timeline': 'a'}}");
    const char *order[] = {"under", "show", "a", "b"};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        assert_int_equal(show_run_scene(show->run)->timelines.items[i].bits, rig_entity(show, order[i]).bits);
    rig_do(show, "play");
    assert_null(rig_layer(show, "title"));
    rig_do(show, "cue 7");
    assert_transport(show, "a", "playing", 4);
    assert_non_null(rig_layer(show, "title"));
    rig_edit(show, "'a': null");
    rig_tick(show, 1);
    assert_null(rig_layer(show, "title"));
    rig_destroy(show);
}

static void panic_fades_to_its_timeline_which_nothing_else_can_touch(void **state)
{
    (void)state;
    rig *show = rig_create("'show': {'timeline': {'fps': 4}, 'panic': {'timeline': 'hold'}}, 'hold': {'timeline': {}},"
                           "'slide': {'solid': {}, 'layer': {'timeline': 'hold'}}, 'a': {'solid': {}}");
    const scene *now = show_run_scene(show->run);
    rig_do(show, "play");
    rig_do(show, "panic");
    assert_no_further(now->panic, 0.25, 1e-6);
    rig_do(show, "stop@hold");
    rig_tick(show, 5);
    assert_no_further(now->panic, 1, 0);
    assert_true(ARRAY_LAST(now->pictures).holding && rig_layer(show, "slide")->keys.protected);
    rig_do(show, "unpanic");
    rig_tick(show, 3);
    assert_no_further(now->panic, 0, 0);
    assert_transport(show, "hold", "stopped", 0);
    rig_destroy(show);
}

static void disarming_silences_only_outside_control(void **state)
{
    (void)state;
    rig *show = parked();
    rig_do(show, "disarm");
    rig_say(show, "go");
    ARRAY_LAST(show->inputs).outside = true;
    rig_tick(show, 1);
    assert_transport(show, "show", "parked", 9);
    rig_do(show, "go");
    assert_transport(show, "show", "playing", 10);
    rig_destroy(show);
}

static const char *standby_after(rig *show, transport_verb verb)
{
    ARRAY_PUSH(show->inputs, (show_input){INPUT_TRANSPORT, .command = {verb}});
    rig_tick(show, 1);
    return ecs_name_of(rig_world(show), rig_transport(show, "show")->standby);
}

static void standby_steps_through_every_cue_also_those_that_share_a_frame(void **state)
{
    (void)state;
    rig *show = rig_create(TWO_BREAKS ", 'other': {'cue': {'number': '1.5', 'frame': 10}}");
    assert_string_equal(standby_after(show, VERB_STANDBY_NEXT), "other");
    assert_string_equal(standby_after(show, VERB_STANDBY_NEXT), "q2");
    assert_string_equal(standby_after(show, VERB_STANDBY_NEXT), "q2");
    assert_string_equal(standby_after(show, VERB_STANDBY_PREVIOUS), "other");
    assert_string_equal(standby_after(show, VERB_STANDBY_PREVIOUS), "q1");
    rig_say(show, "standby");
    rig_say(show, "seek 80");
    assert_string_equal(standby_after(show, VERB_STANDBY_NEXT), "");
    assert_string_equal(standby_after(show, VERB_STANDBY_PREVIOUS), "q2");
    rig_destroy(show);
}

static void a_cue_that_moves_to_another_timeline_no_longer_stands_by(void **state)
{
    (void)state;
    rig *show = parked();
    rig_do(show, "standby 2");
    rig_edit(show, "'titles': {'timeline': {}}, 'q2': {'cue': {'timeline': 'titles'}}");
    timeline_report report;
    assert_true(timeline_report_of(rig_world(show), rig_entity(show, "show"), &report));
    assert_false(report.standing_by);
    assert_int_equal(report.next_cue.bits, rig_entity(show, "q1").bits);
    rig_destroy(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_normal_layer_runs_on_while_parked_and_goes_on_from_there),
        cmocka_unit_test(play_does_not_leave_a_break_and_pause_stops_what_runs_on),
        cmocka_unit_test(an_early_go_takes_the_break_and_spanning_layers_do_not_skip),
        cmocka_unit_test(a_go_within_the_guard_is_ignored_but_a_cue_is_not),
        cmocka_unit_test(a_cue_at_the_next_break_keeps_held_and_any_other_clears_it),
        cmocka_unit_test(a_seek_plays_on_only_if_it_was_playing),
        cmocka_unit_test(a_timeline_holds_loops_or_stops_at_its_end),
        cmocka_unit_test(standby_changes_nothing_until_go_fires_it),
        cmocka_unit_test(back_parks_at_each_earlier_break_and_then_the_start),
        cmocka_unit_test(deleting_the_break_does_not_fire_what_follows),
        cmocka_unit_test(a_renamed_layer_keeps_what_it_has_held),
        cmocka_unit_test(a_seek_shows_what_playing_with_no_waiting_would),
        cmocka_unit_test(timelines_have_their_own_transports_and_stack_by_z_then_id),
        cmocka_unit_test(panic_fades_to_its_timeline_which_nothing_else_can_touch),
        cmocka_unit_test(disarming_silences_only_outside_control),
        cmocka_unit_test(standby_steps_through_every_cue_also_those_that_share_a_frame),
        cmocka_unit_test(a_cue_that_moves_to_another_timeline_no_longer_stands_by),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
