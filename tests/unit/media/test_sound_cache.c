/* The live cache. What formats decode to is tested through renders. */
#include "media_kit.h"

#include <unistd.h>

#include "media/sound_cache.h"

enum { COUNT = 1000 };

/* Sample n is n % 1000 in 16 bits. */
static const asset *make_count(const char *name, int seconds)
{
    ffmpeg("-f lavfi -i 'aevalsrc=mod(n\\,1000)/32768:s=8000:d=%d' -c:a pcm_s16le %s", seconds, name);
    return must_probe(name);
}

static void count_message(void *context, log_level level, const char *message)
{
    (void)level;
    assert_contains(message, "bad.wav: its sound");
    ++*(int *)context;
}

static bool read_at(sound_cache *cache, const asset *source, int64_t first, float samples[COUNT])
{
    return sound_cache_read(cache, source, first, (sound_span){samples, COUNT, 1, COUNT});
}

static void assert_plays(sound_cache *cache, const asset *source, int64_t first)
{
    float samples[COUNT];
    assert_eventually(read_at(cache, source, first, samples));
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(samples[i] * 32768, (first + i) % 1000);
}

static void it_reads_only_what_is_listed_and_forgets_the_rest(void **state)
{
    (void)state;
    const asset *source = make_count("a.wav", 600);
    int descriptors = open_descriptors();
    sound_cache *cache = sound_cache_create(true, (logger){0});
    long long before = disk.bytes;
    const int64_t places[] = {4700123, 7777, 2000000};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        sound_cache_expect(cache, &(sound_need){source, places[i], COUNT}, 1);
        assert_plays(cache, source, places[i]);
    }
    assert_true(disk.bytes - before < file_stamp_of("a.wav").size / 4);
    float samples[COUNT];
    assert_false(read_at(cache, source, places[0], samples));
    sound_cache_destroy(cache);
    assert_int_equal(open_descriptors(), descriptors);
    shared_release(source);
}

static void a_vanished_file_is_silent_and_reported_once(void **state)
{
    (void)state;
    const asset *good = make_count("a.wav", 10), *bad = make_count("bad.wav", 11);
    unlink("bad.wav");
    int messages = 0;
    sound_cache *cache = sound_cache_create(true, (logger){count_message, &messages});
    for (int64_t first = 1; first < 70000; first += 20000) {
        sound_cache_expect(cache, (sound_need[]){{bad, first, COUNT}, {good, first, COUNT}}, 2);
        assert_plays(cache, good, first);
        float samples[COUNT];
        assert_eventually(read_at(cache, bad, first, samples));
        assert_true(samples[0] == 0);
    }
    assert_int_equal(messages, 1);
    assert_true(sound_cache_has_failed(cache));
    sound_cache_destroy(cache);
    shared_release(good);
    shared_release(bad);
}

static void a_blocked_file_holds_up_no_other_and_plays_when_it_can(void **state)
{
    (void)state;
    const asset *good = make_count("a.wav", 10), *bad = make_count("bad.wav", 11);
    disk.blocked_size = file_stamp_of("bad.wav").size;
    int messages = 0;
    sound_cache *cache = sound_cache_create(true, (logger){count_message, &messages});
    sound_cache_expect(cache, (sound_need[]){{bad, 0, COUNT}, {good, 0, COUNT}}, 2);
    assert_plays(cache, good, 0);
    float samples[COUNT];
    assert_eventually(!read_at(cache, bad, 0, samples) && messages);
    assert_false(sound_cache_is_ready(cache));
    disk.blocked_size = 0;
    assert_plays(cache, bad, 0);
    assert_int_equal(messages, 1);
    sound_cache_destroy(cache);
    shared_release(good);
    shared_release(bad);
}

int main(void)
{
    media_silence_libraries();
    const struct CMUnitTest tests[] = {
        scratch_test(it_reads_only_what_is_listed_and_forgets_the_rest),
        scratch_test(a_vanished_file_is_silent_and_reported_once),
        scratch_test(a_blocked_file_holds_up_no_other_and_plays_when_it_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
