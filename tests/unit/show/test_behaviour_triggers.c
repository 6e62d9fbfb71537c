#include "behaviour_kit.h"

#include "behaviours/hours.h"

static void a_frame_fires_when_it_is_played_or_passed_over_by_go(void **state)
{
    (void)state;
    rig *show = rig_create(STAGE "'f0': {'when.frame': {}, " SAY("0") "}, 'f5': {'when.frame': {'frame': 5}, " SAY(
        "5") "},"
             "'f50': {'when.frame': {'frame': 50}, " SAY(
                 "50") "},"
                       "'s2': {'when.frame': {'frame': 2, 'timeline': 'side'}, " SAY("side") "}");
    assert_said(show, 3, "");
    rig_say(show, "play");
    assert_said(show, 10, "0:0");
    rig_say(show, "go");
    rig_say(show, "play@side");
    assert_said(show, 10, "0:5 2:side");
    rig_say(show, "go");
    assert_said(show, 3, "0:50");

    rig_say(show, "seek 0");
    rig_say(show, "seek 60");
    assert_said(show, 3, "");
    rig_say(show, "pause");
    rig_say(show, "seek 50");
    assert_said(show, 3, "");
    rig_say(show, "play");
    assert_said(show, 3, "0:50");
    rig_destroy(show);
}

static void a_cue_fires_once_however_it_is_reached(void **state)
{
    (void)state;
    rig *show =
        rig_create(STAGE "'twin': {'cue': {'number': '2b', 'frame': 100}},"
                         "'sq': {'cue': {'number': 's', 'timeline': 'side'}},"
                         "'w1': {'when.cue': {'cue': 'q1'}, " SAY("1") "}, 'w2': {'when.cue': {'cue': 'q2'}, " SAY(
                             "2") "},"
                                  "'ws': {'when.cue': {'cue': 'sq'}, " SAY("s") "}, 'x': {'when.cue': {}, " SAY(
                                      "any") "},"
                                             "'lost': {'when.cue': {'cue': 'nothing'}, " SAY("lost") "}");
    const char *const steps[][2] = {{"play", ""},        {"go", "0:1 0:any"},      {"cue 2", "0:2 0:any"},
                                    {"cue 2b", "0:any"}, {"seek 97", "3:2 3:any"}, {"cue s", "0:s"}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        rig_say(show, steps[i][0]);
        assert_said(show, 10, steps[i][1]);
    }
    rig_destroy(show);
}

static void a_park_fires_for_its_break_or_any_of_its_timeline(void **state)
{
    (void)state;
    rig *show = rig_create(STAGE "'any': {'when.parked': {}, " SAY(
        "any") "},"
               "'p2': {'when.parked': {'break': 'b2'}, " SAY(
                   "b2") "},"
                         "'s1': {'when.parked': {'break': 'sb'}, " SAY(
                             "sb") "},"
                                   "'s2': {'when.parked': {'timeline': 'side'}, " SAY(
                                       "side") "},"
                                               "'lost': {'when.parked': {'break': 'nothing'}, " SAY("lost") "}");
    rig_say(show, "play");
    rig_say(show, "play@side");
    assert_said(show, 10, "3:sb 3:side 5:any");
    rig_do(show, "pause");
    rig_say(show, "play");
    assert_said(show, 3, "");
    rig_say(show, "seek 498");
    rig_say(show, "play");
    assert_said(show, 10, "2:any 2:b2");
    rig_destroy(show);
}

#define OSC(address, ...)                                                                                      \
    (message)                                                                                                  \
    {                                                                                                          \
        MESSAGE_OSC, address, (message_argument[]){__VA_ARGS__}, COUNT_OF(((message_argument[]){__VA_ARGS__})) \
    }
#define BYTES(kind, text, ...)                                                        \
    (message)                                                                         \
    {                                                                                 \
        kind, .bytes = (const uint8_t *)(text), .size = sizeof(text) - 1, __VA_ARGS__ \
    }

typedef struct hearing {
    message heard;
    const char *said;
} hearing;

static void assert_hearings(rig *show, const hearing *steps, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hear(show, steps[i].heard);
        assert_said(show, 1, steps[i].said);
    }
}

static void osc_matches_by_address_and_first_arguments(void **state)
{
    (void)state;
    rig *show = rig_create("'a': {'when.osc': {'address': '/door'}, " SAY(
        "press") "},"
                 "'b': {'when.osc': {'address': '/door', 'arguments': [0]}, " SAY(
                     "release") "},"
                                "'c': {'when.osc': {'address': '/pad/*/hit', 'arguments': ['red', null, 0.1]}, " SAY(
                                    "pad") "}");
    const hearing steps[] = {
        {{MESSAGE_OSC, "/door"}, "0:press"},
        {OSC("/door", {.number = 1}), "0:press"},
        {OSC("/door", {"0"}), "0:press"},
        {OSC("/door", {.number = 0}), "0:release"},
        {OSC("/door", {.whole = true}), "0:release"},
        {{MESSAGE_OSC, "/doo"}, ""},
        {{MESSAGE_OSC, "/doors"}, ""},
        {OSC("/pad/12/hit", {"red"}, {"x"}, {.number = 0.1F}, {"more"}), "0:pad"},
        {OSC("/pad/12/hit", {"red"}, {"x"}), ""},
        {OSC("/pad/12/hit", {"blue"}, {"x"}, {.number = 0.1F}), ""},
        {OSC("/pad/1/2/hit", {"red"}, {"x"}, {.number = 0.1F}), ""},
    };
    assert_hearings(show, steps, COUNT_OF(steps));
    rig_say(show, "disarm");
    assert_hearings(show, &(hearing){{MESSAGE_OSC, "/door"}, ""}, 1);
    assert_refused(show, "'a': {'when.osc': {'address': 'door'}}", "a/when.osc/address: must begin with /");
    assert_refused(show, "'a': {'when.osc': {'address': '/scrim/go'}}", "Scrim's own");
    rig_destroy(show);
}

static void midi_fires_on_a_press_and_not_on_its_release(void **state)
{
    (void)state;
    rig *show = rig_create("'a': {'when.midi': {'channel': 2, 'note': 60, 'threshold': 10}, " SAY(
        "c4") "},"
              "'b': {'when.midi': {}, " SAY("any") "}, 'c': {'when.midi': {'controller': 7}, " SAY(
                  "cc") "},"
                        "'d': {'when.midi': {'program': 0}, " SAY("program") "}");
    const hearing steps[] = {
        {BYTES(MESSAGE_MIDI, "\x91\x3C\x40"), "0:c4 0:any"},
        {BYTES(MESSAGE_MIDI, "\x91\x3C\x00"), ""},
        {BYTES(MESSAGE_MIDI, "\x81\x3C\x40"), ""},
        {BYTES(MESSAGE_MIDI, "\x91\x3C\x09"), "0:any"},
        {BYTES(MESSAGE_MIDI, "\x90\x3C\x40"), "0:any"},
        {BYTES(MESSAGE_MIDI, "\x91\x3D\x40"), "0:any"},
        {BYTES(MESSAGE_MIDI, "\x91\x3C"), ""},
        {BYTES(MESSAGE_MIDI, ""), ""},
        {BYTES(MESSAGE_MIDI, "\xB0\x07\x7F"), "0:cc"},
        {BYTES(MESSAGE_MIDI, "\xB0\x07\x7F"), "0:cc"},
        {BYTES(MESSAGE_MIDI, "\xB0\x07\x00"), ""},
        {BYTES(MESSAGE_MIDI, "\xB0\x07\x3F"), ""},
        {BYTES(MESSAGE_MIDI, "\xB0\x07\x40"), "0:cc"},
        {BYTES(MESSAGE_MIDI, "\xB0\x07\x7F"), ""},
        {BYTES(MESSAGE_MIDI, "\xB0\x08\x7F"), ""},
        {BYTES(MESSAGE_MIDI, "\xC5\x00"), "0:program"},
        {BYTES(MESSAGE_MIDI, "\xC5\x01"), ""},
    };
    assert_hearings(show, steps, COUNT_OF(steps));
    assert_refused(show, "'a': {'when.midi': {'controller': 1}}", "only one of note, controller and program");
    rig_destroy(show);
}

static void udp_matches_text_with_or_without_a_line_end(void **state)
{
    (void)state;
    rig *show = rig_create("'a': {'when.udp': {'port': 7000, 'text': 'GO'}, " SAY(
        "go") "},"
              "'b': {'when.udp': {'port': 7000, 'text': 'STOP\\r\\n'}, " SAY(
                  "stop") "},"
                          "'c': {'when.udp': {'port': 7001}, " SAY("any") "}");
    const hearing steps[] = {
        {BYTES(MESSAGE_UDP, "GO", .port = 7000), "0:go"},     {BYTES(MESSAGE_UDP, "GO\r\n", .port = 7000), "0:go"},
        {BYTES(MESSAGE_UDP, "GO\0", .port = 7000), "0:go"},   {BYTES(MESSAGE_UDP, "GONE", .port = 7000), ""},
        {BYTES(MESSAGE_UDP, "STOP", .port = 7000), "0:stop"}, {BYTES(MESSAGE_UDP, "", .port = 7000), ""},
        {BYTES(MESSAGE_UDP, "GO", .port = 7001), "0:any"},    {BYTES(MESSAGE_MIDI, "GO", .port = 7000), ""},
    };
    assert_hearings(show, steps, COUNT_OF(steps));
    rig_destroy(show);
}

static void dmx_fires_only_on_a_crossing_that_it_saw(void **state)
{
    (void)state;
    rig *show = rig_create("'a': {'when.dmx': {'universe': 0, 'channel': 2}, " SAY(
        "up") "},"
              "'b': {'when.dmx': {'universe': 0, 'channel': 2, 'threshold': 1, 'on': 'falling'}, " SAY("out") "}");
    const hearing steps[] = {
        {BYTES(MESSAGE_DMX, "\x00\xFF"), ""},      {BYTES(MESSAGE_DMX, "\xFF\x7F"), ""},
        {BYTES(MESSAGE_DMX, "\x00\x80"), "0:up"},  {BYTES(MESSAGE_DMX, "\x00\xFF"), ""},
        {BYTES(MESSAGE_DMX, "\x00"), ""},          {BYTES(MESSAGE_DMX, "\x00\x00", .universe = 1), ""},
        {BYTES(MESSAGE_DMX, "\x00\x00"), "0:out"},
    };
    assert_hearings(show, steps, COUNT_OF(steps));
    rig_do(show, "disarm");
    rig_say(show, "arm");
    assert_hearings(show, steps, 3);
    rig_destroy(show);
}

/* Each span of a week as "DAY HHMM-DAY HHMM", from Monday as 0. To free(). */
static char *spans_of(const hours *open)
{
    text_buffer text = {0};
    for (int minute = 0; minute < WEEK_MINUTES; minute++) {
        bool now = hours_are_open(open, minute);
        if (now != hours_are_open(open, (minute + WEEK_MINUTES - 1) % WEEK_MINUTES))
            text_add_format(&text, "%s%d.%02d%02d", now ? " " : "-", minute / DAY_MINUTES, minute / 60 % 24,
                            minute % 60);
    }
    return text_take(&text);
}

static void hours_are_read_as_people_write_them(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"Mon 9:00-17:30", " 0.0900-0.1730"},
        {"mondays 9am to 5.30 p.m.", " 0.0900-0.1730"},
        {"Tue & Thurs: 0900\xE2\x80\x93"
         "1200",
         " 1.0900-1.1200 3.0900-3.1200"},
        {"Sat-Mon 9-5pm", " 0.0900-0.1700 5.0900-5.1700 6.0900-6.1700"},
        {"Wed 1-5pm; Fri 10-2am", " 2.1300-2.1700 4.2200-5.0200"},
        {"Sun 22:00-2:00", "-0.0200 6.2200"},
        {"Fri 9-12, 14h-18h30 and Sat noon - midnight", " 4.0900-4.1200 4.1400-4.1830 5.1200-6.0000"},
        {"weekends 12am-12pm", " 5.0000-5.1200 6.0000-6.1200"},
        {"Tuesday through Wednesday", " 1.0000-3.0000"},
        {"Mo 0-24, Th all day", " 0.0000-1.0000 3.0000-4.0000"},
        {"daily 10-18, weekdays closed", " 5.1000-5.1800 6.1000-6.1800"},
        {"from 10:00 until 11:00\nTue-Sun closed", " 0.1000-0.1100"},
    };
    hours open;
    scrim_status status;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (!hours_parse(cases[i][0], &open, &status))
            fail_msg("%s", status.message);
        char *spans = spans_of(&open);
        assert_string_equal(spans, cases[i][1]);
        free(spans);
    }
    static const char *const wrong[][2] = {
        {"9-17 Mon-Fri", "\"Mon-Fri\" has no times"},
        {"Mon 9-5", "morning or the evening"},
        {"7pm-11", "morning or the evening"},
        {"Munday 9-17", "\"Munday 9-17\""},
        {"Mon 9:75-17", "9:75"},
        {"Mon 9-25", "9-25"},
        {"Mon 13pm-14pm", "13pm"},
        {"Mon 9", "\"9\""},
        {"Mon-", "\"-\""},
        {"123456-7", "123456"},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(hours_parse(wrong[i][0], &open, &status));
        assert_contains(status.message, wrong[i][1]);
    }
}

#define HOURS(text)                                                                                \
    "'o': {'when.hours': {'open': '" text "'}, " SAY("open") "},"                                  \
                                                             "'s': {'when.hours': {'open': '" text \
                                                             "', 'on': 'closing'}, " SAY("shut") "}"

static void assert_at(rig *show, int day, int hour, int minute, const char *wanted)
{
    ARRAY_PUSH(show->inputs, (show_input){INPUT_CLOCK, .ticks = ((day * 24 + hour) * 60 + minute) * 60});
    assert_said(show, 3, wanted);
}

static void hours_apply_at_boot_and_whenever_the_clock_says_they_changed(void **state)
{
    (void)state;
    rig *show = rig_create(HOURS("Mon-Fri 9-17"));
    assert_said(show, 3, ""); /* there is no clock, as in a render */
    assert_at(show, 0, 12, 0, "0:open");
    assert_at(show, 0, 16, 59, "");
    assert_at(show, 0, 17, 0, "0:shut");
    assert_at(show, 3, 11, 0, "0:open");
    assert_at(show, 3, 8, 0, "0:shut");
    rig_edit(show, "'o': {'when.hours': {'open': '7-17'}}");
    assert_at(show, 3, 8, 1, "0:open");
    assert_refused(show, "'o': {'when.hours': {'open': '9-5'}}", "o/when.hours/open: \"9-5\" could end");
    rig_destroy(show);

    show = rig_create(HOURS("Mon 0:00-8:00"));
    assert_at(show, 6, 23, 59, "0:shut");
    assert_at(show, 0, 0, 0, "0:open");
    rig_destroy(show);
}

static void daylight_saving_neither_repeats_nor_skips_a_closing(void **state)
{
    (void)state;
    rig *show = rig_create(HOURS("Sat 20:00-02:30"));
    assert_at(show, 6, 2, 0, "0:open");
    assert_at(show, 6, 2, 59, "0:shut");
    for (int minute = 0; minute <= 60; minute += 10)
        assert_at(show, 6, 2, minute, "");
    assert_at(show, 5, 20, 0, "0:open");
    assert_at(show, 6, 1, 59, "");
    assert_at(show, 6, 3, 0, "0:shut");
    rig_destroy(show);
}

static void a_looping_show_does_not_cancel_what_the_hours_began(void **state)
{
    (void)state;
    rig *show = rig_create("'show': {'timeline': {'fps': 10, 'duration': 3, 'end': 'loop'}},"
                           "'o': {'when.hours': {'open': 'daily'}, 'do.play': {}},"
                           "'p': {'when.done': {'behaviour': 'o'}, 'wait': {'seconds': 1}, " SAY("p") "}");
    assert_at(show, 0, 0, 0, "");
    assert_said(show, 20, "8:p");
    rig_destroy(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_fires_when_it_is_played_or_passed_over_by_go),
        cmocka_unit_test(a_cue_fires_once_however_it_is_reached),
        cmocka_unit_test(a_park_fires_for_its_break_or_any_of_its_timeline),
        cmocka_unit_test(osc_matches_by_address_and_first_arguments),
        cmocka_unit_test(midi_fires_on_a_press_and_not_on_its_release),
        cmocka_unit_test(udp_matches_text_with_or_without_a_line_end),
        cmocka_unit_test(dmx_fires_only_on_a_crossing_that_it_saw),
        cmocka_unit_test(hours_are_read_as_people_write_them),
        cmocka_unit_test(hours_apply_at_boot_and_whenever_the_clock_says_they_changed),
        cmocka_unit_test(daylight_saving_neither_repeats_nor_skips_a_closing),
        cmocka_unit_test(a_looping_show_does_not_cancel_what_the_hours_began),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
