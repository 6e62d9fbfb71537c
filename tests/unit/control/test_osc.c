#include "wired.h"

#include <lo/lo.h>
#include <math.h>

#include "base/shared.h"
#include "base/thread.h"
#include "osc/receiver.h"
#include "osc/values.h"
#include "show/control.h"

#define SHOW                                                                                                        \
    "'a': {'layer': {'duration': 9999}, 'solid': {}}, 'wall': {'screen': {}}, 'titles': {'timeline': {'duration': " \
    "99}},"                                                                                                         \
    "'show': {'timeline': {}, 'chase': {}}, 'q0': {'cue': {'number': '0', 'frame': 50}},"                           \
    "'q1': {'cue': {'number': '1.1', 'frame': 100}}, 'q2': {'cue': {'number': '2000000', 'frame': 200}},"           \
    "'q3': {'cue': {'number': 'act/é', 'frame': 300}}"

enum { TODAY = 2000000000 };

static void receive(wired *self, osc_receiver *receiver, void *bytes, size_t size)
{
    osc_receive(receiver, &self->into, bytes, size, (osc_moment){0, TODAY});
    free(bytes);
}

static void deliver(wired *self, const char *address, lo_message built)
{
    osc_receiver receiver = {0};
    size_t size;
    void *bytes = lo_message_serialise(built, address, NULL, &size);
    receive(self, &receiver, bytes, size);
    osc_receiver_finish(&receiver);
    lo_message_free(built);
    wired_tick(self);
}

#define SAY(self, address, ...)              \
    do {                                     \
        lo_message built = lo_message_new(); \
        lo_message_add(built, __VA_ARGS__);  \
        deliver(self, address, built);       \
    } while (0)

#define LIVE(self, id, name) \
    ((const name *)live(self, id, COMPONENT(name), &(name){0})) /* NOLINT(*-macro-parentheses) */

static const void *live(const wired *self, const char *id, scrim_component component, void *value)
{
    assert_true(live_read(rig_world(self->show), rig_entity(self->show, id), component, (key_time){0}, value));
    return value;
}

static void a_cue_number_comes_in_the_address_or_as_any_type(void **state)
{
    (void)state;
    wired *self = wired_create(SHOW);
    SAY(self, "/scrim/cue", "f", 1.1F);
    assert_transport(self->show, "show", "playing", 100);
    SAY(self, "/scrim/cue", "f", 2e6F);
    assert_transport(self->show, "show", "playing", 200);
    SAY(self, "/scrim/cue", "d", 1.1);
    assert_transport(self->show, "show", "playing", 100);
    SAY(self, "/scrim/cue", "h", INT64_C(2000000));
    assert_transport(self->show, "show", "playing", 200);
    SAY(self, "/scrim/cue/act/é", "f", 1.0F);
    assert_transport(self->show, "show", "playing", 300);
    SAY(self, "/scrim/cue", "s", "0");
    assert_transport(self->show, "show", "playing", 50);
    assert_string_equal(self->log.data, "");
    wired_destroy(self);
}

static void a_lone_zero_is_a_release_but_for_a_frame_or_a_value(void **state)
{
    (void)state;
    wired *self = wired_create(SHOW);
    SAY(self, "/scrim/seek", "f", 7.9F);
    SAY(self, "/scrim/set/a/blend/opacity", "i", 0);
    const char *triggers[] = {
        "/scrim/play", "/scrim/go",    "/scrim/stop",    "/scrim/cue",     "/scrim/cue/1.1",
        "/scrim/back", "/scrim/panic", "/scrim/seek/20", "/scrim/release", "/scrim/release/a/blend/opacity"};
    for (size_t i = 0; i < COUNT_OF(triggers); i++) {
        SAY(self, triggers[i], "i", 0);
        SAY(self, triggers[i], "f", 0.0F);
        SAY(self, triggers[i], "F");
    }
    SAY(self, "/scrim/cue", "si", "1.1", 0);
    assert_transport(self->show, "show", "paused", 7);
    assert_true(LIVE(self, "a", blend)->opacity == 0 && !show_run_is_panicking(self->show->run));
    SAY(self, "/scrim/seek", "i", 0);
    assert_transport(self->show, "show", "paused", 0);
    SAY(self, "/scrim/timeline/titles/seek", "s", "12");
    assert_transport(self->show, "titles", "paused", 12);
    SAY(self, "/scrim/release", "s", "a/blend/opacity");
    assert_true(LIVE(self, "a", blend)->opacity == 1);
    assert_string_equal(self->log.data, "");
    wired_destroy(self);
}

static void set_takes_each_kind_of_value_and_keeps_it_in_range(void **state)
{
    (void)state;
    wired *self = wired_create(SHOW);
    SAY(self, "/scrim/set/a/blend/opacity", "f", -3.0F);
    SAY(self, "/scrim/set/a/blend/z", "f", 2.6F);
    SAY(self, "/scrim/set/a/blend/mode", "s", "Add");
    assert_true(LIVE(self, "a", blend)->opacity == 0 && LIVE(self, "a", blend)->z == 3);
    assert_int_equal(LIVE(self, "a", blend)->mode, 1);
    SAY(self, "/scrim/set/a/blend/mode", "i", 2);
    SAY(self, "/scrim/set", "ss", "/a/blend/opacity", "0.25");
    assert_true(LIVE(self, "a", blend)->mode == 2 && LIVE(self, "a", blend)->opacity == 0.25F);
    SAY(self, "/scrim/set/a/transform/scale", "if", 2, 0.5F);
    SAY(self, "/scrim/set/a/transform/position/y", "d", 1e300);
    assert_memory_equal(LIVE(self, "a", transform)->scale, ((float[]){2, 0.5F, 1}), sizeof(float[3]));
    assert_true(isfinite(LIVE(self, "a", transform)->position[1]));
    SAY(self, "/scrim/set/show/chase/enabled", "s", "off");
    assert_false(LIVE(self, "show", chase)->enabled);
    SAY(self, "/scrim/set/show/chase/enabled", "f", 1.0F);
    assert_true(LIVE(self, "show", chase)->enabled);

    static const char color[] = "/scrim/set/a/solid/color\0\0\0\0,r\0\0\xFF\0\0\xFF";
    osc_receiver receiver = {0};
    osc_receive(&receiver, &self->into, (const uint8_t *)color, sizeof color - 1, (osc_moment){0});
    osc_receiver_finish(&receiver);
    wired_tick(self);
    assert_memory_equal(LIVE(self, "a", solid)->color, ((float[]){1, 0, 0, 1}), sizeof(float[4]));
    assert_string_equal(self->log.data, "");

    SAY(self, "/scrim/set/a/blend/opacity", "s", "dim");
    SAY(self, "/scrim/set/a/blend/opacity", "f", NAN);
    SAY(self, "/scrim/set/a/blend/opacity", "");
    SAY(self, "/scrim/set/a/layer/start", "i", 1);
    assert_true(LIVE(self, "a", blend)->opacity == 0.25F);
    assert_contains(self->log.data, "a number from 0 to 1");
    assert_contains(self->log.data, "needs a value");
    assert_contains(self->log.data, "not live");
    wired_destroy(self);
}

static void set_gives_text_to_a_field_of_text(void **state)
{
    (void)state;
    scrim_field field = {.size = sizeof field, .name = "", .bytes = sizeof(char *), .type = SCRIM_TEXT};
    ecs_value value;
    wired *self = wired_create("");
    assert_true(osc_value_read(rig_world(self->show), &field, &(ecs_place){0}, &(message_argument){.number = 0.1F}, 1,
                               "title", &value, NULL));
    assert_string_equal(value.text, "0.1");
    shared_release(value.text);
    wired_destroy(self);
}

static lo_bundle seeking(uint32_t seconds_ahead, const char *address, int frame)
{
    lo_bundle made = lo_bundle_new(seconds_ahead ? (lo_timetag){TODAY + seconds_ahead} : LO_TT_IMMEDIATE);
    lo_message seek = lo_message_new();
    lo_message_add_int32(seek, frame);
    lo_bundle_add_message(made, address, seek);
    return made;
}

static void receive_bundle(wired *self, osc_receiver *receiver, lo_bundle bundle, size_t bytes_cut)
{
    size_t size;
    void *bytes = lo_bundle_serialise(bundle, NULL, &size);
    lo_bundle_free_recursive(bundle);
    receive(self, receiver, bytes, size - bytes_cut);
    wired_tick(self);
}

static void a_bundle_goes_whole_and_in_the_order_of_its_time(void **state)
{
    (void)state;
    wired *self = wired_create(SHOW);
    osc_receiver receiver = {0};
    for (size_t bytes_cut = 4;; bytes_cut = 0) {
        lo_bundle outer = seeking(0, "/scrim/seek", 1);
        lo_bundle_add_bundle(outer, seeking(0, "/scrim/timeline/titles/seek", 2));
        receive_bundle(self, &receiver, outer, bytes_cut);
        assert_int_equal(self->sends, !bytes_cut);
        if (!bytes_cut)
            break;
    }
    assert_transport(self->show, "titles", "paused", 2);

    receive_bundle(self, &receiver, seeking(5, "/scrim/seek", 55), 0);
    receive_bundle(self, &receiver, seeking(3, "/scrim/seek", 33), 0);
    assert_int_equal(osc_receiver_catch_up(&receiver, &self->into, NS_PER_SECOND), 3 * NS_PER_SECOND);
    wired_tick(self);
    assert_transport(self->show, "show", "paused", 1);
    assert_int_equal(osc_receiver_catch_up(&receiver, &self->into, 3 * NS_PER_SECOND), 5 * NS_PER_SECOND);
    wired_tick(self);
    assert_transport(self->show, "show", "paused", 33);

    receive_bundle(self, &receiver, seeking(3600, "/scrim/seek", 77), 0);
    assert_transport(self->show, "show", "paused", 77);
    assert_contains(self->log.data, "clock");
    osc_receiver_finish(&receiver);
    wired_destroy(self);
}

static void a_flood_of_values_leaves_room_for_a_command(void **state)
{
    (void)state;
    wired *self = wired_create(SHOW);
    osc_receiver receiver = {0};
    static const char noise[] = "/noise\0", play[] = "/scrim/play";
    for (int i = 0; i < 3 * GATE_OTHERS_PER_TICK; i++)
        osc_receive(&receiver, &self->into, (const uint8_t *)noise, sizeof noise, (osc_moment){0});
    osc_receive(&receiver, &self->into, (const uint8_t *)play, sizeof play, (osc_moment){0});
    assert_int_equal(self->into.tallies[PROTOCOL_OSC].dropped, 2 * GATE_OTHERS_PER_TICK);
    wired_tick(self);
    assert_transport(self->show, "show", "playing", 0);
    osc_receiver_finish(&receiver);
    wired_destroy(self);
}

static void the_log_is_bounded_and_free_of_control_codes(void **state)
{
    (void)state;
    wired *self = wired_create(SHOW);
    for (int i = 0; i < 100; i++)
        complain(&self->into.complaints, "\033[2J %d", i);
    assert_null(strchr(self->log.data, '\033'));
    assert_contains(self->log.data, "?[2J 11 (more such");
    assert_null(strstr(self->log.data, "J 12"));
    wired_destroy(self);
}

static void garbage_is_counted_and_harms_nothing(void **state)
{
    (void)state;
    wired *self = wired_create(SHOW);
    lo_bundle outer = seeking(0, "/scrim/timeline/titles/seek", 1), inner = seeking(9, "/scrim/cue/1.1", 2);
    lo_message rich = lo_message_new();
    lo_blob blob = lo_blob_new(5, "bytes");
    lo_message_add(rich, "sfdhTbNc", "a/solid/color", 1.0F, 0.5, INT64_C(1), blob, 'x');
    lo_bundle_add_message(inner, "/scrim/set", rich);
    lo_bundle_add_bundle(outer, inner);
    size_t sizes[2];
    void *samples[] = {lo_bundle_serialise(outer, NULL, &sizes[0]),
                       lo_message_serialise(rich, "/scrim/set", NULL, &sizes[1])};
    osc_receiver receiver = {0};
    uint64_t seed = 1;
    enum { TRIES = 40000 };
    for (int i = 0; i < TRIES; i++) {
        size_t size = sizes[i % 2];
        uint8_t *bytes = garbled(&seed, samples[i % 2], &size);
        receive(self, &receiver, bytes, size);
        if (i % 100 == 0) {
            osc_receiver_catch_up(&receiver, &self->into, INT64_MAX);
            wired_tick(self);
        }
    }
    assert_in_range(self->into.tallies[PROTOCOL_OSC].malformed, TRIES / 4, TRIES * 3 / 4);
    osc_receiver_finish(&receiver);
    free(samples[0]);
    free(samples[1]);
    lo_blob_free(blob);
    lo_bundle_free_recursive(outer);
    wired_destroy(self);
}

static void bundles_nested_without_end_are_malformed(void **state)
{
    (void)state;
    enum { LEVEL_BYTES = 20, LEVELS = 3000 };
    static uint8_t bytes[LEVELS * LEVEL_BYTES];
    for (size_t level = 0; level < LEVELS; level++) {
        size_t inside = (LEVELS - level - 1) * LEVEL_BYTES - 4;
        memcpy(bytes + level * LEVEL_BYTES, "#bundle", 8);
        memcpy(bytes + level * LEVEL_BYTES + 18, (uint8_t[]){inside >> 8, inside & 0xFF}, 2);
    }
    osc_parts parts = {0};
    assert_true(osc_packet_read(bytes + (LEVELS - 5) * LEVEL_BYTES, 5 * LEVEL_BYTES - 4, &parts));
    assert_false(osc_packet_read(bytes, sizeof bytes - 4, &parts));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cue_number_comes_in_the_address_or_as_any_type),
        cmocka_unit_test(a_lone_zero_is_a_release_but_for_a_frame_or_a_value),
        cmocka_unit_test(set_takes_each_kind_of_value_and_keeps_it_in_range),
        cmocka_unit_test(set_gives_text_to_a_field_of_text),
        cmocka_unit_test(a_bundle_goes_whole_and_in_the_order_of_its_time),
        cmocka_unit_test(a_flood_of_values_leaves_room_for_a_command),
        cmocka_unit_test(the_log_is_bounded_and_free_of_control_codes),
        cmocka_unit_test(garbage_is_counted_and_harms_nothing),
        cmocka_unit_test(bundles_nested_without_end_are_malformed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
