#include "rig.h"

#include <math.h>

#include "base/text.h"
#include "base/thread.h"

#define LONG_LAYER "'a': {'layer': {'duration': 1000000}, 'solid': {}}, 'b': {'break': {'frame': 40}}"

/* A show, and a source of MTC whose readings arrive a little late. */
typedef struct bench {
    rig *show;
    double fps, now;
    timecode_rate rate;
    double source_fps, source_frames, source_at; /* when the next reading is due, and what it says */
    double jitter;
    bool sending;
    uint64_t seed;
} bench;

static bench bench_of(const char *fps, const char *settings, const char *more)
{
    char *entities =
        text_format("'show': {'timeline': {'fps': %s}, 'chase': {'source': 'mtc', %s}}, %s", fps, settings, more);
    bench made = {rig_create(entities), .now = 5000, .seed = 5};
    made.fps = rational_to_double(show_fps(rig_world(made.show)));
    free(entities);
    return made;
}

static void tell(bench *self, double frames, bool running, double at)
{
    message like = {MESSAGE_TIMECODE, .reading = {self->rate, frames, running, (int64_t)(at * NS_PER_SECOND)},
                    .host = "desk"};
    ARRAY_PUSH(self->show->inputs, (show_input){INPUT_MESSAGE, true, .heard = message_create(&like)});
}

static double frames_at(const char *text, timecode_rate rate)
{
    timecode label;
    assert_true(timecode_parse(text, &label));
    return (double)timecode_frames(label, rate);
}

static void start(bench *self, const char *label, timecode_rate rate, double source_fps)
{
    self->rate = rate;
    self->source_fps = source_fps;
    self->source_frames = frames_at(label, rate);
    self->source_at = self->now;
    self->sending = true;
}

static int64_t run(bench *self, double seconds)
{
    for (int64_t ticks = MAX(llround(seconds * self->fps), 1); ticks; ticks--) {
        self->now += 1 / self->fps;
        while (self->source_fps && self->source_at <= self->now) {
            if (self->sending)
                tell(self, self->source_frames, true,
                     self->source_at + self->jitter * random_below(&self->seed, 1000) / 1000);
            self->source_frames += 2;
            self->source_at += 2 / self->source_fps;
        }
        ARRAY_PUSH(self->show->inputs, (show_input){INPUT_TIME, .ticks = (int64_t)(self->now * NS_PER_SECOND)});
        rig_tick(self->show, 1);
    }
    return rig_transport(self->show, "show")->frame;
}

#define assert_at(self, wanted_state, wanted_frame)                                                          \
    do {                                                                                                     \
        assert_string_equal(transport_state_names[rig_transport((self).show, "show")->state], wanted_state); \
        assert_in_range(rig_transport((self).show, "show")->frame, (wanted_frame)-1, (wanted_frame) + 1);    \
    } while (0)

static void labels_count_as_smpte_says(void **state)
{
    (void)state;
    assert_true(frames_at("00:00:59;29", TIMECODE_30_DROP) + 1 == frames_at("00:01:00;02", TIMECODE_30_DROP));
    assert_true(frames_at("00:01:00;00", TIMECODE_30_DROP) == 1800);
    assert_true(frames_at("00:09:59;29", TIMECODE_30_DROP) + 1 == frames_at("00:10:00;00", TIMECODE_30_DROP));
    assert_true(frames_at("1:00:00.00", TIMECODE_30_DROP) == 107892 && frames_at("1:0:0:1", TIMECODE_24) == 86401);
    const char *wrong[] = {"", "1:00:00", "24:00:00:00", "1:60:0:0", "1:0:0:30", "1:0:0:0:0", "100:0:0:0", "1:0:0:"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(timecode_parse(wrong[i], &(timecode){0}));
}

static void any_rate_follows_any_other_through_breaks(void **state)
{
    (void)state;
    const char *rates[] = {"24", "29.97", "60"};
    for (size_t i = 0; i < COUNT_OF(rates) * 4; i++) {
        bench self = bench_of(rates[i / 4], "'start': '01:00:00:00'", LONG_LAYER);
        start(&self, "01:00:00:00", i % 4, timecode_fps(i % 4, false));
        run(&self, 100);
        assert_at(self, "playing", llround(100 * self.fps));
        rig_destroy(self.show);
    }
    bench self = bench_of("29.97", "'pulldown': true", LONG_LAYER);
    start(&self, "01:00:00:00", TIMECODE_30, 30 / 1.001);
    run(&self, 1);
    assert_at(self, "playing", 108030);
    rig_destroy(self.show);
}

static void a_jittery_source_that_drifts_is_corrected_in_one_direction_only(void **state)
{
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        bench self = bench_of("25", "'start': '01:00:00:00'", LONG_LAYER);
        self.jitter = 0.025;
        start(&self, "01:00:00:00", TIMECODE_25, 25 * (1 + sign * 0.001));
        int64_t frame = run(&self, 4);
        uint64_t epoch = rig_transport(self.show, "show")->epoch;
        int corrections = 0;
        for (int i = 0; i < 10000; i++) {
            int64_t next = run(&self, 0);
            assert_true(next == frame + 1 || next == frame + 1 + sign);
            corrections += next != frame + 1;
            frame = next;
        }
        assert_in_range(corrections, 9, 11);
        assert_int_equal(rig_transport(self.show, "show")->epoch, epoch);
        rig_destroy(self.show);
    }
}

static void it_freewheels_then_pauses_and_lets_the_operator_in(void **state)
{
    (void)state;
    bench self = bench_of("25", "'freewheel': 2", LONG_LAYER);
    start(&self, "00:00:00:00", TIMECODE_25, 25);
    run(&self, 1);
    self.sending = false;
    run(&self, 1.6);
    assert_at(self, "playing", 65);
    self.sending = true;
    run(&self, 1.4);
    self.sending = false;
    run(&self, 4);
    assert_at(self, "paused", 150);
    rig_say(self.show, "seek 7");
    run(&self, 1);
    assert_transport(self.show, "show", "paused", 7);
    self.sending = true;
    run(&self, 1);
    assert_at(self, "playing", 250);
    rig_destroy(self.show);
}

static void one_wrong_reading_is_no_jump_but_two_are(void **state)
{
    (void)state;
    bench self = bench_of("25", "'advance': 0.4", LONG_LAYER);
    start(&self, "00:01:00:00", TIMECODE_25, 25);
    int64_t frame = run(&self, 1);
    assert_at(self, "playing", 1535);
    tell(&self, 9999, true, self.now);
    for (int i = 1; i < 10; i++)
        assert_int_equal(run(&self, 0), frame + i);
    start(&self, "00:00:10:00", TIMECODE_25, 25);
    run(&self, 0.4);
    assert_at(self, "playing", 270);
    rig_destroy(self.show);
}

static void each_cue_with_a_timecode_begins_a_section(void **state)
{
    (void)state;
    bench self = bench_of("25", "'port': 'DES'",
                          "'a': {'layer': {'duration': 2000}, 'solid': {}},"
                          "'x': {'cue': {'number': '1', 'frame': 1000}, 'timecode': {'at': '23:59:59:00'}},"
                          "'y': {'cue': {'number': '2', 'frame': 1500}, 'timecode': {'at': '01:00:00:00'}}");
    start(&self, "00:59:58:00", TIMECODE_25, 25);
    run(&self, 1);
    assert_transport(self.show, "show", "stopped", 0);
    run(&self, 3);
    assert_at(self, "playing", 1550);
    run(&self, 30);
    assert_transport(self.show, "show", "ended", 1999);
    start(&self, "00:00:01:00", TIMECODE_25, 25);
    run(&self, 1);
    assert_at(self, "playing", 1075);
    run(&self, 30);
    assert_transport(self.show, "show", "paused", 1499);
    rig_destroy(self.show);
}

static void a_section_never_shows_the_first_frame_of_the_next(void **state)
{
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        for (int end = 100; end < 140; end++) {
            char *more = text_format(
                LONG_LAYER ", 'x': {'cue': {'number': '1', 'frame': %d}, 'timecode': {'at': '5:0:0:0'}}", end);
            bench self = bench_of("25", "'start': '0:0:0:0'", more);
            start(&self, "00:00:00:00", TIMECODE_25, 25 * (1 + sign * 0.03));
            assert_int_equal(run(&self, 7), end - 1);
            rig_destroy(self.show);
            free(more);
        }
    }
}

static void a_looping_timeline_goes_round(void **state)
{
    (void)state;
    bench self = bench_of("25, 'duration': 50, 'end': 'loop'", "'port': ''", LONG_LAYER);
    self.jitter = 0.025;
    start(&self, "00:00:00:00", TIMECODE_25, 25);
    int64_t frame = run(&self, 3);
    for (int i = 1; i < 200; i++)
        assert_int_equal(run(&self, 0), (frame + i) % 50);
    rig_destroy(self.show);
}

static void a_standing_source_locates_and_a_switch_or_disarming_lets_go(void **state)
{
    (void)state;
    bench self = bench_of("30", "'start': '01:00:00:00'", LONG_LAYER);
    self.rate = TIMECODE_30;
    for (int frame = 0; frame < 30; frame++) {
        tell(&self, 108000 + frame, false, self.now);
        run(&self, 0.1);
        assert_transport(self.show, "show", "paused", frame);
    }
    start(&self, "01:00:00:00", TIMECODE_30, 30);
    run(&self, 1);
    rig_set(self.show, "show/chase/enabled", "false", 0);
    run(&self, 1);
    assert_transport(self.show, "show", "parked", 39);
    rig_say(self.show, "disarm");
    rig_set(self.show, "show/chase/enabled", "true", 0);
    run(&self, 1);
    assert_transport(self.show, "show", "parked", 39);
    rig_say(self.show, "arm");
    run(&self, 1);
    assert_at(self, "playing", 120);
    rig_destroy(self.show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_count_as_smpte_says),
        cmocka_unit_test(any_rate_follows_any_other_through_breaks),
        cmocka_unit_test(a_jittery_source_that_drifts_is_corrected_in_one_direction_only),
        cmocka_unit_test(it_freewheels_then_pauses_and_lets_the_operator_in),
        cmocka_unit_test(one_wrong_reading_is_no_jump_but_two_are),
        cmocka_unit_test(each_cue_with_a_timecode_begins_a_section),
        cmocka_unit_test(a_section_never_shows_the_first_frame_of_the_next),
        cmocka_unit_test(a_looping_timeline_goes_round),
        cmocka_unit_test(a_standing_source_locates_and_a_switch_or_disarming_lets_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
