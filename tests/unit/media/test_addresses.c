#include <libavformat/avformat.h>

#include "base/memory.h"
#include "kit.h"
#include "plan/stream.h"

/* Nothing here is opened. */
static void an_address_is_shown_without_its_secrets_and_has_the_host_that_ffmpeg_sees(void **state)
{
    (void)state;
    static const struct {
        const char *text, *shown;
        bool listens;
    } cases[] = {
        {"rtmp://a.example/live/secret", "rtmp://a.example"},
        {" RTMPS://a.example:443/live/secret\r\n", "rtmps://a.example:443"},
        {"rtsp://me:secret@b@192.0.2.1:554/x@secret", "rtsp://192.0.2.1:554"},
        {"srt://[::1]:9000?passphrase=secret", "srt://[::1]:9000"},
        {"srt://:9000?passphrase=secret&mode=listener", "srt://:9000", true},
        {"srt://a.example:9000?streamid=#!::r=secret,mode=listener", "srt://a.example:9000"},
        {"udp://@:1234", "udp://:1234", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        stream_address address;
        assert_true(stream_address_read(cases[i].text, false, false, &address, NULL));
        assert_string_equal(address.shown, cases[i].shown);
        assert_int_equal(address.listens, cases[i].listens);
        char host[STREAM_HOST_BYTES];
        av_url_split(NULL, 0, NULL, 0, host, sizeof host, NULL, NULL, 0, address.whole);
        assert_string_equal(address.host, host);
    }
}

static void a_wrong_address_is_refused_with_its_cause_and_is_not_repeated(void **state)
{
    (void)state;
    static const struct {
        const char *text, *cause;
        bool sending, listen;
    } cases[] = {
        {"secret.ts", "must begin", true},
        {"file:///secret", "must begin"},
        {"http://a.example/secret.m3u8", "must begin"},
        {"udp,secret://a.example:1", "must begin"},
        {"rtsp://a.example/secret", "must begin", true},
        {"/dev/secret", "must begin", true},
        {"/dev/../secret", "in /dev"},
        {"srt://a.example?passphrase=secret", "port"},
        {"udp://a.example:65536", "port"},
        {"udp://a.example:0", "port"},
        {"rtsp://me:secret/x@a.example/", "port"},
        {"udp://:1234", "host", true},
        {"rtmp:///secret", "host"},
        {"rtmp://a b/secret", "host"},
        {"srt://[::1:9000", "host"},
        {"rtsp://a.example/\r\nsecret: 1", "one line"},
        {"udp://a.example:1", "`listen`", true, true},
        {"rtsp://a.example/secret", "`listen`", false, true},
    };
    stream_address address;
    scrim_status status;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(stream_address_read(cases[i].text, cases[i].sending, cases[i].listen, &address, &status));
        assert_contains(status.message, cases[i].cause);
        assert_null(strstr(status.message, "secret"));
    }
    char too_long[STREAM_ADDRESS_BYTES + 1] = "rtmp://a.example/";
    memset(too_long + strlen(too_long), 'k', STREAM_ADDRESS_BYTES - strlen(too_long));
    assert_false(stream_address_read(too_long, true, false, &address, &status));
    too_long[STREAM_ADDRESS_BYTES - 1] = '\0';
    assert_true(stream_address_read(too_long, true, false, &address, &status));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_address_is_shown_without_its_secrets_and_has_the_host_that_ffmpeg_sees),
        cmocka_unit_test(a_wrong_address_is_refused_with_its_cause_and_is_not_repeated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
