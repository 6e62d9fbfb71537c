#include "rig.h"

#include "show/clip_time.h"

static int64_t duration_of(const rig *show, const char *id)
{
    return layer_duration(rig_world(show), rig_entity(show, id));
}

static int64_t show_duration(const rig *show)
{
    return timeline_duration(rig_world(show), rig_entity(show, "show"));
}

static void a_duration_left_out_follows_the_media_or_the_next_break(void **state)
{
    (void)state;
    rig *show =
        rig_create("'film': {'clip': {'media': '25@24', 'speed': 2}}, 'still': {'clip': {'media': 'a.png'}},"
                   "'loop': {'clip': {'media': '10@30', 'end': 'loop'}, 'layer': {'start': 40}},"
                   "'fill': {'solid': {}, 'layer': {'start': 100}}, 'frozen': {'clip': {'media': '9@30', 'speed': 0}}");
    assert_int_equal(duration_of(show, "film"), 16);
    assert_int_equal(duration_of(show, "still"), 300);
    assert_int_equal(duration_of(show, "frozen"), 300);
    assert_int_equal(duration_of(show, "loop"), 10);
    assert_int_equal(show_duration(show), 400);

    rig_edit(show, "'b': {'break': {'frame': 100}}, 'c': {'break': {'frame': 700, 'fade': 5}}");
    assert_int_equal(duration_of(show, "film"), 16);
    assert_int_equal(duration_of(show, "still"), 100);
    assert_int_equal(duration_of(show, "loop"), 60);
    assert_int_equal(duration_of(show, "fill"), 600);
    assert_int_equal(show_duration(show), 706);

    rig_edit(show, "'b': null, 'c': null, 'show': {'timeline': {'fps': 29.97}}");
    assert_int_equal(show_duration(show), 400);
    rig_edit(show, "'show': {'timeline': {'fps': 60}}");
    assert_int_equal(show_duration(show), 700);
    rig_destroy(show);
}

typedef struct tally {
    const rig *show;
    size_t count;
} tally;

static void check_entry(void *context, const tree_entry *entry)
{
    tally *seen = context;
    scrim_entity entity = {entry->value};
    assert_int_equal(entry->number, GET(rig_world(seen->show), entity, layer)->start);
    assert_int_equal(entry->end - entry->number, layer_duration(rig_world(seen->show), entity));
    seen->count++;
}

static void the_index_follows_any_run_of_edits(void **state)
{
    (void)state;
    rig *show = rig_create("'side': {'timeline': {}}");
    uint64_t seed = 5;
    for (int i = 0; i < 1500; i++) {
        unsigned id = random_below(&seed, 12), frame = random_below(&seed, 400), kind = random_below(&seed, 6);
        const char *line = random_below(&seed, 3) ? "" : "side";
        char *merge = kind == 0   ? text_format("'l%u': null, 'b%u': null", id, frame % 12)
                      : kind == 1 ? text_format("'b%u': {'break': {'frame': %u, 'timeline': '%s'}}", id, frame, line)
                      : kind == 2 ? text_format("'b%u': null, 'l%u': {'solid': {}}", id, id)
                      : kind == 3 ? text_format("'show': {'timeline': {'fps': %u}}", 24 + frame % 2)
                                  : text_format("'l%u': {'solid': {}, 'layer': {'start': %u, 'timeline': '%s'}}", id,
                                                frame, line);
        rig_edit(show, merge);
        free(merge);
        tally seen = {show};
        schedule_visit_layers(rig_world(show), rig_entity(show, "show"), 0, 1000, check_entry, &seen);
        schedule_visit_layers(rig_world(show), rig_entity(show, "side"), 0, 1000, check_entry, &seen);
        assert_int_equal(seen.count, scrim_component_count(rig_world(show), COMPONENT(layer)));
    }
    rig_destroy(show);
}

static void a_cue_is_found_by_its_number_as_it_changes(void **state)
{
    (void)state;
    rig *show = rig_create("'a': {'cue': {'number': '1.1'}}, 'b': {'cue': {'number': '1.10'}}, 'c': {'cue': {}}");
    assert_int_equal(schedule_cue_numbered(rig_world(show), "1.10").bits, rig_entity(show, "b").bits);
    rig_edit(show, "'a': {'cue': {'number': '1.10'}}, 'b': {'cue': {'number': '2'}}");
    assert_int_equal(schedule_cue_numbered(rig_world(show), "1.10").bits, rig_entity(show, "a").bits);
    assert_int_equal(schedule_cue_numbered(rig_world(show), "1.1").bits, 0);
    assert_int_equal(schedule_cue_numbered(rig_world(show), "").bits, 0);
    rig_destroy(show);
}

static void clip_time_is_exact_at_the_far_end_of_the_longest_show(void **state)
{
    (void)state;
    rig *show =
        rig_create("'show': {'timeline': {'fps': 59.94}},"
                   "'a': {'clip': {'media': '1000@24', 'speed': 0.1, 'end': 'loop', 'in': 3, 'out': 9, 'offset': -4}}");
    clip_time time;
    assert_true(clip_time_of(rig_world(show), rig_entity(show, "a"), show_fps(rig_world(show)), &time));
    for (int64_t t = 9999999000; t < 9999999900; t++)
        assert_int_equal(clip_time_frame(&time, t), 3 + (t - 4) * 1001 * 24 / 600000 % 7);
    assert_int_equal(clip_time_frame(&time, 0), 9);
    int64_t turn = clip_time_next_turn(&time, 1000);
    assert_true(clip_time_frame(&time, turn - 1) == 9 && clip_time_frame(&time, turn) == 3);
    rig_destroy(show);
}

/* When that frame is first needed, or -1. */
static double due_of(const rig *show, const char *media, int64_t frame)
{
    frame_needs needs = {0};
    scene_list_needs(show_run_scene(show->run), rig_world(show), &needs);
    double due = -1;
    ARRAY_EACH (each, needs)
        if (text_equal(each->source->path, media) && each->frame == frame && (due < 0 || each->due_seconds < due))
            due = each->due_seconds;
    ARRAY_FREE(needs);
    return due;
}

static void ping_pong_tells_where_it_turns(void **state)
{
    (void)state;
    rig *show = rig_create("'a': {'clip': {'media': '500@30', 'in': 100, 'out': 159, 'end': 'pingpong'}}");
    rig_do(show, "seek 30");
    frame_needs needs = {0};
    scene_list_needs(show_run_scene(show->run), rig_world(show), &needs);
    assert_true(needs.count > 0 && needs.items[0].swing.low == 100 && needs.items[0].swing.high == 159);
    ARRAY_FREE(needs);
    rig_destroy(show);
}

static void only_the_soonest_of_many_clips_are_asked_for(void **state)
{
    (void)state;
    text_buffer entities = {0};
    for (int i = 0; i < 40; i++) /* the eighth to the twelfth start together */
        text_add_format(&entities, "%s'c%d': {'clip': {'media': '%d@30'}, 'layer': {'start': %d}}", i ? "," : "", i,
                        100 + i, 30 + (i >= 7 && i < 12 ? 7 : i));
    rig *show = rig_create(entities.data);
    rig_do(show, "seek 0");
    assert_no_further(due_of(show, "100@30", 0), 1, 1e-6);
    assert_true(due_of(show, "111@30", 0) > 0 && due_of(show, "112@30", 0) < 0);
    rig_do(show, "seek 30");
    assert_true(due_of(show, "122@30", 0) > 0 && due_of(show, "130@30", 0) < 0);
    rig_destroy(show);
    free(entities.data);
}

static void what_may_come_next_is_asked_for_before_it_is_due(void **state)
{
    (void)state;
    rig *show =
        rig_create("'loop': {'clip': {'media': '500@30', 'in': 100, 'out': 159, 'end': 'loop'}},"
                   "'soon': {'clip': {'media': '501@30', 'in': 7}, 'layer': {'start': 90}},"
                   "'late': {'clip': {'media': '502@30'}, 'layer': {'start': 2000}}, 'b': {'break': {'frame': 9000}},"
                   "'after': {'clip': {'media': '503@30'}, 'layer': {'start': 9000}}, 'q': {'cue': {'number': '1', "
                   "'frame': 2010}}, 'r': {'cue': {'number': '2', 'frame': 2200}}");
    rig_do(show, "seek 30");
    assert_no_further(due_of(show, "500@30", 130), 0, 0);
    assert_no_further(due_of(show, "500@30", 133), 0.1, 1e-6);
    assert_no_further(due_of(show, "500@30", 100), 1, 1e-6);
    assert_no_further(due_of(show, "501@30", 7), 2, 1e-6);
    assert_true(due_of(show, "503@30", 0) > 0);
    assert_true(due_of(show, "502@30", 10) > 0);
    assert_true(due_of(show, "502@30", 200) < 0);
    rig_do(show, "standby 2");
    assert_true(due_of(show, "502@30", 200) > 0);
    rig_destroy(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_duration_left_out_follows_the_media_or_the_next_break),
        cmocka_unit_test(the_index_follows_any_run_of_edits),
        cmocka_unit_test(a_cue_is_found_by_its_number_as_it_changes),
        cmocka_unit_test(clip_time_is_exact_at_the_far_end_of_the_longest_show),
        cmocka_unit_test(ping_pong_tells_where_it_turns),
        cmocka_unit_test(only_the_soonest_of_many_clips_are_asked_for),
        cmocka_unit_test(what_may_come_next_is_asked_for_before_it_is_due),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
