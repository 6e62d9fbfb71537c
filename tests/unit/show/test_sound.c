#include "rig.h"

#include "show/sound.h"

typedef struct listener {
    rig *show;
    sound_plan plan;
    int64_t ticks;
} listener;

static void step(listener *self, const char *command, int count)
{
    if (command)
        rig_say(self->show, command);
    rig_tick(self->show, count);
    self->ticks += count;
    scene_plan_sound(show_run_scene(self->show->run), rig_world(self->show), self->ticks - 1, &self->plan);
}

static void finish(listener *self)
{
    sound_plan_finish(&self->plan);
    rig_destroy(self->show);
}

/* Of the voice that plays that file, at the end of the tick; -1 if none does. */
static float gain_of(const listener *self, const char *media)
{
    ARRAY_EACH (voice, self->plan.voices)
        if (text_equal(voice->tape.source->path, media))
            return voice->gains[1];
    return -1;
}

static bool is_prospect(const listener *self, const char *media)
{
    ARRAY_EACH (prospect, self->plan.prospects)
        if (text_equal(prospect->voice.tape.source->path, media))
            return true;
    return false;
}

static void only_a_moving_show_is_heard(void **state)
{
    (void)state;
    listener self = {rig_create("'a': {'clip': {'media': '300@30'}, 'layer': {'duration': 20}}")};
    const char *const silencing[] = {"stop", "pause"};
    for (size_t i = 0; i < COUNT_OF(silencing); i++) {
        step(&self, "play", 2);
        assert_true(gain_of(&self, "300@30") == 1);
        step(&self, silencing[i], 1);
        assert_int_equal(self.plan.voices.count, 0);
        assert_true(is_prospect(&self, "300@30"));
    }
    step(&self, "play", 30);
    assert_int_equal(self.plan.voices.count, 0);
    finish(&self);
}

static void a_show_that_starts_paused_plays_its_first_frame(void **state)
{
    (void)state;
    listener self = {rig_create("'a': {'clip': {'media': '300@30'}}")};
    step(&self, "seek 0", 3);
    step(&self, "go", 1);
    assert_int_equal(self.plan.voices.items[0].origin_tick, self.plan.tick);
    finish(&self);
}

static void go_while_playing_leaves_a_spanning_voice_unbroken(void **state)
{
    (void)state;
    listener self = {rig_create("'a': {'clip': {'media': '300@30'}}, 'b': {'break': {'frame': 100, 'fade': 5}}")};
    step(&self, "play", 10);
    step(&self, "go", 2);
    const sound_voice *voices = self.plan.voices.items;
    assert_int_equal(self.plan.voices.count, 2);
    assert_true(voices[0].origin_tick == 0 && voices[1].origin_tick == 0);
    assert_no_further(voices[0].gains[1] + voices[1].gains[1], 1, 1e-6);
    finish(&self);
}

static void panic_beats_overrides_and_solos(void **state)
{
    (void)state;
    listener self = {rig_create("'show': {'timeline': {}, 'panic': {'timeline': 'slide'}}, 'slide': {'timeline': {}},"
                                "'a': {'clip': {'media': '300@30'}, 'sound': {'solo': true}},"
                                "'b': {'clip': {'media': '301@30'}, 'layer': {'timeline': 'slide'}}")};
    step(&self, "play", 1);
    step(&self, "panic", 15);
    assert_no_further(gain_of(&self, "300@30"), 0.5, 1e-5);
    assert_no_further(gain_of(&self, "301@30"), 0.5, 1e-5);
    rig_set(self.show, "a/sound/gain", "16", 0);
    rig_set(self.show, "b/sound/mute", "true", 0);
    rig_set(self.show, "show/mixer/gain", "3", 0);
    step(&self, NULL, 15);
    assert_true(gain_of(&self, "300@30") == 0 && gain_of(&self, "301@30") == 1);
    finish(&self);
}

static void a_timeline_has_its_own_gain_under_the_master(void **state)
{
    (void)state;
    listener self = {rig_create("'other': {'timeline': {}, 'mixer': {'gain': 0.5}},"
                                "'a': {'clip': {'media': '300@30'}, 'layer': {'timeline': 'other'}}")};
    rig_set(self.show, "show/mixer/gain", "0.25", 0);
    step(&self, "play@other", 1);
    assert_true(gain_of(&self, "300@30") == 0.125F);
    rig_set(self.show, "show/mixer/mute", "true", 0);
    step(&self, NULL, 1);
    assert_true(gain_of(&self, "300@30") == 0);
    finish(&self);
}

static void what_go_or_a_standby_cue_brings_is_a_prospect(void **state)
{
    (void)state;
    listener self = {rig_create("'a': {'clip': {'media': '300@30'}, 'layer': {'start': 1000}},"
                                "'b': {'clip': {'media': '301@30'}, 'layer': {'start': 5000}},"
                                "'wait': {'break': {'frame': 1000}, 'cue': {'frame': 1000}},"
                                "'q': {'cue': {'number': '7', 'frame': 5010}}")};
    step(&self, "play", 1);
    assert_true(is_prospect(&self, "300@30") && !is_prospect(&self, "301@30"));
    step(&self, "standby 7", 1);
    assert_true(is_prospect(&self, "301@30"));
    finish(&self);
}

static void a_timelines_keys_count_its_own_frames_and_a_fade_starts_from_them(void **state)
{
    (void)state;
    listener self = {rig_create("'other': {'timeline': {}, 'keys': {'mixer/gain': [[0, 0], [10, 1]]}},"
                                "'a': {'clip': {'media': '300@30'}, 'layer': {'timeline': 'other'}}")};
    step(&self, "play@other", 5);
    assert_no_further(gain_of(&self, "300@30"), 0.5, 1e-5);
    step(&self, NULL, 10);
    rig_set(self.show, "other/mixer/gain", "0", 10);
    step(&self, NULL, 5);
    assert_no_further(gain_of(&self, "300@30"), 0.5, 1e-5);
    finish(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_moving_show_is_heard),
        cmocka_unit_test(a_show_that_starts_paused_plays_its_first_frame),
        cmocka_unit_test(go_while_playing_leaves_a_spanning_voice_unbroken),
        cmocka_unit_test(panic_beats_overrides_and_solos),
        cmocka_unit_test(a_timeline_has_its_own_gain_under_the_master),
        cmocka_unit_test(what_go_or_a_standby_cue_brings_is_a_prospect),
        cmocka_unit_test(a_timelines_keys_count_its_own_frames_and_a_fade_starts_from_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
