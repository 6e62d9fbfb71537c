/* What DMX levels do, and the status that is sent. */
#include "rig.h"

#include "base/text.h"
#include "show/control.h"
#include "show/surface.h"

#define LAYER "'a': {'layer': {'duration': 9999}, 'solid': {}}, "
#define CUES \
    "'q1': {'cue': {'number': '1', 'frame': 100}}, 'q2': {'cue': {'number': '300', 'frame': 200, 'label': 'End'}}, "

static void queue_frame(rig *show, const char *levels, size_t count)
{
    message like = {MESSAGE_DMX, .bytes = (const uint8_t *)levels, .size = count, .universe = 1};
    ARRAY_PUSH(show->inputs, (show_input){INPUT_MESSAGE, true, .heard = message_create(&like)});
}

/* A cue takes a second tick. */
#define LEVELS(show, levels) (queue_frame(show, levels, sizeof(levels) - 1), rig_tick(show, 2))

static blend blend_now(const rig *show)
{
    blend now;
    assert_true(LIVE_READ(rig_world(show), rig_entity(show, "a"), blend, (key_time){0}, &now));
    return now;
}

static void levels_are_scaled_to_each_kind_of_field(void **state)
{
    (void)state;
    rig *show = rig_create(
        LAYER "'show': {'timeline': {}, 'chase': {}},"
              "'m1': {'dmx.field': {'address': 'a/blend/opacity', 'from': 2, 'to': 0}},"
              "'m2': {'dmx.field': {'address': 'a/blend/z', 'from': -10, 'to': 10}},"
              "'m3': {'dmx.field': {'address': 'a/blend/mode', 'channel': 2}},"
              "'m4': {'dmx.field': {'address': 'show/chase/enabled', 'channel': 3}},"
              "'m5': {'dmx.field': {'address': 'a/transform/position', 'channel': 4, 'fine': true, 'to': 65535}}");
    LEVELS(show, "\xCC\x14\x7F\x01\x02\xFF\xFF\0\0");
    assert_no_further(blend_now(show).opacity, 0.4, 1e-6);
    assert_true(blend_now(show).z == 6 && blend_now(show).mode == 1);
    chase chasing;
    transform pose;
    LIVE_READ(rig_world(show), rig_entity(show, "show"), chase, (key_time){0}, &chasing);
    LIVE_READ(rig_world(show), rig_entity(show, "a"), transform, (key_time){0}, &pose);
    assert_true(!chasing.enabled && pose.position[0] == 258 && pose.position[1] == 65535 && pose.position[2] == 0);
    LEVELS(show, "\0\xFF");
    assert_true(blend_now(show).opacity == 1 && blend_now(show).mode == 12);
    rig_destroy(show);
}

static void a_repeated_level_leaves_a_later_override_alone(void **state)
{
    (void)state;
    rig *show = rig_create(LAYER "'m': {'dmx.field': {'address': 'a/blend/opacity'}}");
    LEVELS(show, "\0");
    rig_set(show, "a/blend/opacity", "0.5", 0);
    LEVELS(show, "\0");
    assert_true(blend_now(show).opacity == 0.5F);
    LEVELS(show, "\x33");
    assert_true(blend_now(show).opacity == 0.2F);
    rig_destroy(show);
}

static void a_mapping_follows_edits_and_lets_go_as_it_is_told(void **state)
{
    (void)state;
    rig *show = rig_create(LAYER "'m': {'dmx.field': {'address': 'a/blend/opacity'}}");
    LEVELS(show, "\x33");
    LEVELS(show, "");
    assert_true(blend_now(show).opacity == 0.2F);
    rig_edit(show, "'m': {'dmx.field': {'address': 'a/blend/z', 'to': 255, 'lost': 'release'}}");
    LEVELS(show, "\x33");
    assert_true(blend_now(show).opacity == 1 && blend_now(show).z == 0x33);
    LEVELS(show, "");
    assert_int_equal(blend_now(show).z, 0);
    LEVELS(show, "\x33");
    assert_int_equal(blend_now(show).z, 0x33);
    rig_edit(show, "'m': null");
    rig_tick(show, 1);
    assert_int_equal(blend_now(show).z, 0);
    rig_destroy(show);
}

static void only_a_change_that_was_heard_fires_a_cue(void **state)
{
    (void)state;
    rig *show =
        rig_create(LAYER CUES "'bump': {'dmx.cue': {'cue': 'q1'}}, 'pick': {'dmx.cue': {'channel': 2, 'fine': true}}");
    LEVELS(show, "\xFF\0\x01");
    assert_transport(show, "show", "stopped", 0);
    queue_frame(show, "\x7F", 1);
    queue_frame(show, "\x80", 1);
    LEVELS(show, "\0");
    assert_transport(show, "show", "playing", 100);
    LEVELS(show, "\0\x01\x2C");
    assert_transport(show, "show", "playing", 200);
    LEVELS(show, "");
    LEVELS(show, "\0\x01\x2C");
    rig_do(show, "disarm");
    rig_do(show, "arm");
    LEVELS(show, "\xFF\0\x01");
    assert_transport(show, "show", "playing", 208);
    rig_destroy(show);
}

static void assert_says(rig *show, int ticks, const char *expected)
{
    text_buffer said = {0};
    text_add(&said, "");
    for (; ticks; ticks--) {
        rig_tick(show, 1);
        ARRAY_EACH (each, *show_run_sent(show->run)) {
            const message_argument *first = (*each)->arguments;
            assert_true(text_starts_with((*each)->address, "/scrim/timeline/show/status/"));
            if (first->text)
                text_add_format(&said, "%s=%s ", strrchr((*each)->address, '/') + 1, first->text);
            else
                text_add_format(&said, "%s=%g ", strrchr((*each)->address, '/') + 1, first->number);
        }
    }
    assert_string_equal(said.data, expected);
    free(said.data);
}

static void status_goes_out_on_a_change_and_otherwise_seldom(void **state)
{
    (void)state;
    rig *show =
        rig_create(LAYER CUES "'show': {'timeline': {'fps': 10}, 'osc.status': {'timeline': 'show', 'interval': 0.5}}");
    const char *stopped = "state=stopped cue= next=1 armed=1 panic=0 frame=0 countdown=10 ";
    assert_says(show, 20, stopped);
    assert_says(show, 1, stopped);
    rig_say(show, "cue 1");
    assert_says(show, 1, "state=playing cue=1 next=300 armed=1 panic=0 frame=100 countdown=9.9 ");
    assert_says(show, 10, "frame=105 countdown=9.4 frame=110 countdown=8.9 ");
    rig_destroy(show);
}

static void each_of_a_surfaces_corners_follows_its_channels(void **state)
{
    (void)state;
    rig *show =
        rig_create("'s': {'surface': {}}, 'm': {'dmx.field': {'address': 's/surface/corners', 'from': 0, 'to': 255}}");
    char levels[8] = {0};
    for (size_t i = 0; i < sizeof levels; i++) {
        levels[i] = 1;
        queue_frame(show, levels, sizeof levels);
        rig_tick(show, 1);
        surface now;
        LIVE_READ(rig_world(show), rig_entity(show, "s"), surface, (key_time){0}, &now);
        assert_true(now.corners[i] == 1);
    }
    rig_destroy(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_are_scaled_to_each_kind_of_field),
        cmocka_unit_test(a_repeated_level_leaves_a_later_override_alone),
        cmocka_unit_test(a_mapping_follows_edits_and_lets_go_as_it_is_told),
        cmocka_unit_test(only_a_change_that_was_heard_fires_a_cue),
        cmocka_unit_test(status_goes_out_on_a_change_and_otherwise_seldom),
        cmocka_unit_test(each_of_a_surfaces_corners_follows_its_channels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
