#include "kit.h"

#include "osc/receiver.h"
#include "traffic/report.h"
#include "wired.h"

static const char knock[] = "/door\0\0\0,sf\0north\0\0\0\x3f\x80\0\0";

static wired *watched_show(void)
{
    wired *self = wired_create("'ear': {'when.osc': {'address': '/door'}, 'do.play': {}}");
    traffic_init(&self->into.seen);
    traffic_watch(&self->into.seen, false);
    self->into.seen.watched_until_ns = INT64_MAX;
    return self;
}

/* Returns how many messages came after the cursor, of which each must be whole, and moves it on. */
static size_t read_on(wired *self, int64_t *cursor, const char *outcome)
{
    json_t *report = traffic_report(&self->into.seen, rig_world(self->show), *cursor), *each;
    const json_t *messages = json_object_get(report, "messages");
    size_t index, count = json_array_size(messages);
    json_array_foreach (messages, index, each) {
        assert_int_equal(json_integer_value(json_object_get(each, "number")), ++*cursor);
        assert_true(json_is_string(json_object_get(each, "text")));
        if (outcome)
            assert_string_equal(json_string_value(json_object_get(each, "outcome")), outcome);
    }
    assert_int_equal(json_integer_value(json_object_get(report, "cursor")), *cursor);
    json_decref(report);
    return count;
}

static void a_message_is_listed_once_its_tick_has_had_it_or_it_is_dropped(void **state)
{
    (void)state;
    wired *self = watched_show();
    osc_receiver receiver = {0};
    int64_t cursor = 0;
    osc_receive(&receiver, &self->into, (const uint8_t *)knock, sizeof knock - 1, (osc_moment){0});
    assert_int_equal(read_on(self, &cursor, NULL), 0);
    wired_tick(self);
    assert_int_equal(read_on(self, &cursor, "obeyed"), 1);

    self->into.others[PROTOCOL_OSC] = GATE_OTHERS_PER_TICK;
    osc_receive(&receiver, &self->into, (const uint8_t *)knock, sizeof knock - 1, (osc_moment){0});
    assert_int_equal(read_on(self, &cursor, "dropped"), 1);
    osc_receiver_finish(&receiver);
    wired_destroy(self);
}

static void every_garbled_packet_and_midi_message_is_listed(void **state)
{
    (void)state;
    static const uint8_t midi[] = {0xF0, 0x7F, 1, 2, 0x7F, 1, '1', 0xF7};
    wired *self = watched_show();
    osc_receiver receiver = {0};
    int64_t cursor = 0;
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        size_t size = sizeof knock - 1;
        uint8_t *bytes = garbled(&seed, knock, &size);
        osc_receive(&receiver, &self->into, bytes, size, (osc_moment){0});
        free(bytes);
        size = sizeof midi;
        bytes = garbled(&seed, midi, &size);
        bytes[0] = (uint8_t)(0x80 + 0x10 * random_below(&seed, 8));
        gate_hear(&self->into, message_create(&(message){MESSAGE_MIDI, .bytes = bytes, .size = size, .host = "\xff"}));
        gate_flush(&self->into, PROTOCOL_MIDI);
        free(bytes);
        wired_tick(self);
        assert_int_equal(read_on(self, &cursor, NULL), 2);
    }
    osc_receiver_finish(&receiver);
    wired_destroy(self);
}

static void a_frame_of_timecode_has_the_label_that_counts_to_it(void **state)
{
    (void)state;
    for (timecode_rate rate = TIMECODE_24; rate <= TIMECODE_30; rate++) {
        for (int64_t frames = 0; frames < 2000000; frames += frames < 20000 ? 1 : 997) {
            const timecode label = timecode_label(frames, rate);
            assert_true(timecode_exists(label, rate));
            assert_int_equal(timecode_frames(label, rate), frames);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_is_listed_once_its_tick_has_had_it_or_it_is_dropped),
        cmocka_unit_test(every_garbled_packet_and_midi_message_is_listed),
        cmocka_unit_test(a_frame_of_timecode_has_the_label_that_counts_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
