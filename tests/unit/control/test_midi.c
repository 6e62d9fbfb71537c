#include "wired.h"

#include "midi/mtc.h"

#define SHOW                                                                                         \
    "'a': {'layer': {'duration': 9999}, 'solid': {}}, 'show': {'timeline': {}, 'chase': {}},"        \
    "'board': {'msc': {'device': 5, 'group': 2, 'format': 'video', 'list': '3'}},"                   \
    "'q1': {'cue': {'number': '1', 'frame': 100}}, 'q2': {'cue': {'number': '1.10', 'frame': 200}}," \
    "'q3': {'cue': {'number': '10', 'frame': 300}}"

static midi_reading obey(wired *self, const void *bytes, size_t size)
{
    msc_command command;
    midi_reading result = msc_read(bytes, size, &command);
    const scrim_world *world = rig_world(self->show);
    if (result == MIDI_READ)
        msc_obey(world, GET(world, rig_entity(self->show, "board"), msc), &command, &self->into);
    gate_flush(&self->into, PROTOCOL_MIDI);
    wired_tick(self);
    return result;
}

#define SYSEX(inside) "\xF0\x7F" inside "\xF7", sizeof(inside) + 2
#define MSC(self, command, data) assert_int_equal(obey(self, SYSEX("\x05\x02\x30" command data)), MIDI_READ)

static void go_finds_its_cue_however_the_desk_pads_it(void **state)
{
    (void)state;
    wired *self = wired_create(SHOW);
    MSC(self, "\x01", "001.000");
    assert_transport(self->show, "show", "playing", 100);
    MSC(self, "\x01",
        "1.100\0"
        "3\0"
        "1");
    assert_transport(self->show, "show", "playing", 200);
    MSC(self, "\x04",
        "\x60\0\x03\0\0"
        "10");
    assert_transport(self->show, "show", "playing", 300);
    MSC(self, "\x01", "100");
    assert_transport(self->show, "show", "playing", 301);
    assert_contains(self->log.data, "no cue numbered \"100\"");
    wired_destroy(self);
}

static void it_answers_to_its_device_group_format_and_list(void **state)
{
    (void)state;
    wired *self = wired_create(SHOW);
    obey(self, SYSEX("\x06\x02\x30\x01"));
    obey(self, SYSEX("\x70\x02\x30\x01"));
    obey(self, SYSEX("\x05\x02\x01\x01"));
    MSC(self, "\x01",
        "1\0"
        "4");
    assert_int_equal(self->sends, 0);
    obey(self, SYSEX("\x7F\x02\x30\x01"));
    obey(self, SYSEX("\x71\x02\x35\x01"));
    obey(self, SYSEX("\x05\x02\x7F\x01"));
    assert_int_equal(self->sends, 3);
    wired_destroy(self);
}

static bool is_chasing(const wired *self)
{
    chase now;
    return LIVE_READ(rig_world(self->show), rig_entity(self->show, "show"), chase, (key_time){0}, &now) && now.enabled;
}

static void standby_steps_and_reset_clears_everything(void **state)
{
    (void)state;
    wired *self = wired_create(SHOW);
    const char *after_plus[] = {"q2", "q3", "q3"}, *after_minus[] = {"q2", "q1", "q1"};
    for (int i = 0; i < 6; i++) {
        if (i < 3)
            MSC(self, "\x11", "");
        else
            MSC(self, "\x12", "3");
        assert_int_equal(rig_transport(self->show, "show")->standby.bits,
                         rig_entity(self->show, (i < 3 ? after_plus : after_minus)[i % 3]).bits);
    }
    MSC(self, "\x03", "");
    MSC(self, "\x08", "");
    MSC(self, "\x1A", "");
    assert_true(show_run_is_panicking(self->show->run) && !is_chasing(self));
    MSC(self, "\x0A", "");
    assert_transport(self->show, "show", "stopped", 0);
    assert_true(!show_run_is_panicking(self->show->run) && is_chasing(self) &&
                !rig_transport(self->show, "show")->standby.bits);
    wired_destroy(self);
}

/* 10:59:58:23 at 25 frames a second. */
static const uint8_t pieces[] = {0x07, 0x11, 0x2A, 0x33, 0x4B, 0x53, 0x6A, 0x72};
enum { THAT_FRAME = ((10 * 60 + 59) * 60 + 58) * 25 + 23 };

static int count_readings(mtc_decoder *decoder, const char *order, timecode_reading *reading)
{
    int count = 0;
    for (; *order; order++)
        count += mtc_decode(decoder, (uint8_t[]){0xF1, pieces[*order - '0']}, 2, reading) == MIDI_READ;
    return count;
}

static void eight_quarter_frames_in_a_row_give_the_time_of_the_last(void **state)
{
    (void)state;
    mtc_decoder decoder = {0};
    timecode_reading reading;
    assert_int_equal(count_readings(&decoder,
                                    "1234567"
                                    "0123567"
                                    "0123456",
                                    &reading),
                     0);
    assert_int_equal(count_readings(&decoder,
                                    "7"
                                    "01234567",
                                    &reading),
                     2);
    assert_true(reading.running && reading.rate == TIMECODE_25 && reading.frames == THAT_FRAME + 1.75);
    assert_int_equal(count_readings(&decoder, "76543210", &reading), 1);
    assert_true(!reading.running && reading.frames == THAT_FRAME);
}

static void a_full_frame_stands_and_must_be_a_real_time(void **state)
{
    (void)state;
    mtc_decoder decoder = {0};
    timecode_reading reading;
    assert_int_equal(mtc_decode(&decoder, (const uint8_t *)SYSEX("\x7F\x01\x01\x40\x01\0\x02"), &reading), MIDI_READ);
    assert_true(!reading.running && reading.rate == TIMECODE_30_DROP && reading.frames == 1800);
    assert_int_equal(mtc_decode(&decoder, (const uint8_t *)SYSEX("\x7F\x01\x01\x40\x01\0\0"), &reading),
                     MIDI_MALFORMED);
    assert_int_equal(mtc_decode(&decoder, (const uint8_t *)SYSEX("\x7F\x01\x01\0\0\0\x18"), &reading), MIDI_MALFORMED);
}

static void garbage_harms_nothing(void **state)
{
    (void)state;
    static const char samples[][18] = {"\xF0\x7F\x05\x02\x30\x04\0\0\0\0\0"
                                       "1.0\0"
                                       "3\xF7",
                                       "\xF0\x7F\x7F\x01\x01\x21\0\0\0\xF7", "\xF1\x33"};
    const size_t sizes[] = {17, 10, 2};
    wired *self = wired_create(SHOW);
    mtc_decoder decoder = {0};
    uint64_t seed = 3;
    int commands[MIDI_READ + 1] = {0}, times[MIDI_READ + 1] = {0};
    for (int i = 0; i < 30000; i++) {
        size_t size = sizes[i % 3];
        uint8_t *bytes = garbled(&seed, samples[i % 3], &size);
        commands[obey(self, bytes, size)]++;
        times[mtc_decode(&decoder, bytes, size, &(timecode_reading){0})]++;
        free(bytes);
    }
    assert_true(commands[MIDI_READ] && commands[MIDI_MALFORMED] && times[MIDI_READ] && times[MIDI_MALFORMED]);
    wired_destroy(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(go_finds_its_cue_however_the_desk_pads_it),
        cmocka_unit_test(it_answers_to_its_device_group_format_and_list),
        cmocka_unit_test(standby_steps_and_reset_clears_everything),
        cmocka_unit_test(eight_quarter_frames_in_a_row_give_the_time_of_the_last),
        cmocka_unit_test(a_full_frame_stands_and_must_be_a_real_time),
        cmocka_unit_test(garbage_harms_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
