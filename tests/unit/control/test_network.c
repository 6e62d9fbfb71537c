/* Art-Net, sACN, the sockets that they need, and PJLink's lines. */
#include "wired.h"

#include <unistd.h>

#include "base/thread.h"
#include "dmx/merger.h"
#include "net/listeners.h"
#include "net/pjlink.h"

enum { SACN_BYTES = 128, PREVIEW = 0x80, TERMINATED = 0x40 };

typedef struct sacn_frame {
    uint8_t source, priority, sequence, options, start_code, levels[2];
} sacn_frame;

static void write_sacn(sacn_frame frame, uint8_t bytes[SACN_BYTES])
{
    memset(bytes, 0, SACN_BYTES);
    memcpy(bytes, "\0\x10\0\0ASC-E1.17\0\0\0\x70\x70\0\0\0\x04", 23);
    bytes[22] = frame.source;
    bytes[43] = 2;
    const uint8_t tail[] = {frame.priority,
                            0,
                            0,
                            frame.sequence,
                            frame.options,
                            0,
                            7,
                            0x70,
                            13,
                            2,
                            0xA1,
                            0,
                            0,
                            0,
                            1,
                            0,
                            3,
                            frame.start_code,
                            frame.levels[0],
                            frame.levels[1]};
    memcpy(bytes + 108, tail, sizeof tail);
}

/* The two levels that the show was last told, as 1000 * first + second; -1 for a loss, and -2 for nothing. */
static int told(wired *self)
{
    const message *frame = self->show->inputs.count ? ARRAY_LAST(self->show->inputs).heard : NULL;
    int levels = !frame ? -2 : frame->size ? 1000 * frame->bytes[0] + frame->bytes[1] : -1;
    wired_tick(self);
    return levels;
}

static int hear(wired *self, dmx_merger *merger, sacn_frame frame, int64_t now_ns)
{
    uint8_t bytes[SACN_BYTES];
    write_sacn(frame, bytes);
    dmx_packet packet;
    dmx_packet_kind kind = sacn_read(bytes, sizeof bytes, &packet);
    assert_int_not_equal(kind, DMX_MALFORMED);
    if (kind != DMX_IGNORED)
        dmx_merge(merger, &self->into, kind, &packet, now_ns);
    return told(self);
}

static void the_highest_priority_wins_until_it_ends_or_falls_silent(void **state)
{
    (void)state;
    wired *self = wired_create("");
    dmx_merger merger = {0};
    assert_int_equal(hear(self, &merger, (sacn_frame){1, 100, .levels = {10, 90}}, 0), 10090);
    assert_int_equal(hear(self, &merger, (sacn_frame){2, 100, .levels = {20, 80}}, NS_PER_SECOND), 20090);
    assert_int_equal(hear(self, &merger, (sacn_frame){3, 101, .levels = {1, 2}}, 0), 1002);
    assert_int_equal(hear(self, &merger, (sacn_frame){4, 200, .options = PREVIEW}, 0), -2);
    assert_int_equal(hear(self, &merger, (sacn_frame){4, 200, .start_code = 0xDD}, 0), -2);
    assert_int_equal(hear(self, &merger, (sacn_frame){3, 101, 1, TERMINATED, .levels = {99, 99}}, 0), 20090);
    assert_int_equal(hear(self, &merger, (sacn_frame){3, 101, 2, TERMINATED}, 0), -2);
    const int after_seconds[] = {-2, -2, -2, 20080, -1};
    for (int seconds = 0; seconds < 5; seconds++) {
        dmx_merger_expire(&merger, &self->into, seconds * NS_PER_SECOND);
        assert_int_equal(told(self), after_seconds[seconds]);
    }
    ARRAY_FREE(merger);
    wired_destroy(self);
}

static void a_late_packet_is_dropped_but_a_wrap_or_a_restart_is_not(void **state)
{
    (void)state;
    wired *self = wired_create("");
    dmx_merger merger = {0};
    const int sequences[][2] = {{254, true}, {254, false}, {1, true}, {255, false},
                                {100, true}, {81, false},  {80, true}};
    for (size_t i = 0; i < COUNT_OF(sequences); i++)
        assert_int_equal(hear(self, &merger, (sacn_frame){1, 100, sequences[i][0]}, 0), sequences[i][1] ? 0 : -2);
    assert_int_equal(self->into.tallies[PROTOCOL_SACN].dropped, 3);
    ARRAY_FREE(merger);
    wired_destroy(self);
}

static void garbage_never_gives_levels_outside_its_packet(void **state)
{
    (void)state;
    static const uint8_t art_dmx[] = "Art-Net\0\0\x50\0\x0E\0\0\x02\x01\0\x04\x01\x02\x03";
    uint8_t sacn_data[SACN_BYTES];
    write_sacn((sacn_frame){1, 100}, sacn_data);
    wired *self = wired_create("");
    dmx_merger merger = {0};
    uint64_t seed = 2;
    int kinds[2][DMX_POLL + 1] = {0};
    for (int i = 0; i < 40000; i++) {
        size_t size = i % 2 ? sizeof sacn_data : sizeof art_dmx;
        uint8_t *bytes = garbled(&seed, i % 2 ? sacn_data : art_dmx, &size);
        dmx_packet packet;
        dmx_packet_kind kind = (i % 2 ? sacn_read : artnet_read)(bytes, size, &packet);
        kinds[i % 2][kind]++;
        if (kind == DMX_LEVELS) {
            assert_true(packet.count <= DMX_CHANNELS && packet.levels + packet.count <= bytes + size);
            dmx_merge(&merger, &self->into, kind, &packet, 0);
        }
        free(bytes);
    }
    assert_true(kinds[0][DMX_LEVELS] && kinds[0][DMX_MALFORMED] && kinds[1][DMX_LEVELS] && kinds[1][DMX_MALFORMED]);
    assert_true(merger.count <= DMX_MOST_SOURCES);
    ARRAY_FREE(merger);
    wired_destroy(self);
}

/* It lists sockets, and opens none. */
static void assert_endpoints(const char *entities, const char *listen, const char *expected)
{
    wired *self = wired_create(entities);
    wants wanted = {0};
    wants_update(&wanted, &self->into.show);
    net_address home;
    assert_true(net_address_find(listen, 0, &home, NULL));
    endpoints list = {0};
    endpoints_list(&wanted, &home, &list);
    ARRAY_EACH (each, list)
        text_add_format(&self->log, "%s:%d%s%.0d ", protocol_names[each->speaks], each->port,
                        (const char *[]){"", "/broadcast", "/group"}[each->reach], each->universe);
    assert_string_equal(self->log.data, expected);
    ARRAY_FREE(list);
    wants_finish(&wanted);
    wired_destroy(self);
}

static void groups_and_broadcasts_are_heard_only_on_a_network(void **state)
{
    (void)state;
    const char *both = "'a': {'artnet': {}, 'sacn': {}, 'dmx.cue': {'universe': 7}, 'dmx.field': {'universe': 0}},"
                       "'b': {'sacn': {}, 'dmx.cue': {'universe': 7}, 'when.dmx': {'universe': 8}}";
    assert_endpoints("", "0.0.0.0", "");
    assert_endpoints(both, "127.0.0.1", "artnet:6454 sacn:5568 ");
    assert_endpoints(both, "::1", "artnet:6454 sacn:5568 ");
    assert_endpoints(both, "0.0.0.0", "artnet:6454 sacn:5568 sacn:5568/group7 sacn:5568/group8 ");
    assert_endpoints("'a': {'artnet': {}}", "192.0.2.1", "artnet:6454 artnet:6454/broadcast ");
}

static void a_taken_osc_port_is_a_warning_unless_it_is_needed(void **state)
{
    (void)state;
    net_address taken;
    assert_true(net_address_find("127.0.0.1", 0, &taken, NULL));
    int holder = socket(AF_INET, SOCK_DGRAM, 0);
    assert_int_equal(bind(holder, &taken.any, sizeof taken.v4), 0);
    assert_int_equal(getsockname(holder, &taken.any, &(socklen_t){sizeof taken.v4}), 0);
    wired *self = wired_create("");
    control_desc desc = {
        .osc_port = ntohs(taken.v4.sin_port), .show = self->into.show, .log = self->into.complaints.log};
    control *made = control_create(&desc, NULL);
    assert_non_null(made);
    control_destroy(made);
    assert_contains(self->log.data, "playing on without OSC");
    desc.osc_port_needed = true;
    assert_null(control_create(&desc, NULL));
    wired_destroy(self);
    close(holder);
}

static void pjlink_gives_the_digest_of_its_specification(void **state)
{
    (void)state;
    text_buffer request = {0};
    assert_int_equal(pjlink_request("PJLINK 1 498e4a67", "POWR 1", "JBMIAProjectorLink", &request, NULL), PJLINK_DONE);
    assert_string_equal(request.data, "5d8409bc1c3fa39749434aa3a5c38682%1POWR 1\r");
    assert_int_equal(pjlink_request("PJLINK 1 498", "POWR 1", "x", &request, NULL), PJLINK_REFUSED);
    assert_int_equal(pjlink_request("", "POWR 1", "x", &request, NULL), PJLINK_REFUSED);
    free(request.data);
    assert_int_equal(pjlink_read_reply("%1powr=ok", "POWR 1", NULL), PJLINK_DONE);
    assert_int_equal(pjlink_read_reply("%1POWR=ERR3", "POWR 1", NULL), PJLINK_TRY_AGAIN);
    const char *refusals[] = {"", "%1", "%1POWR", "%1AVMT=OK", "%1POWR=ERR4", "PJLINK ERRA"};
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        assert_int_equal(pjlink_read_reply(refusals[i], "POWR 1", NULL), PJLINK_REFUSED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_highest_priority_wins_until_it_ends_or_falls_silent),
        cmocka_unit_test(a_late_packet_is_dropped_but_a_wrap_or_a_restart_is_not),
        cmocka_unit_test(garbage_never_gives_levels_outside_its_packet),
        cmocka_unit_test(groups_and_broadcasts_are_heard_only_on_a_network),
        cmocka_unit_test(a_taken_osc_port_is_a_warning_unless_it_is_needed),
        cmocka_unit_test(pjlink_gives_the_digest_of_its_specification),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
