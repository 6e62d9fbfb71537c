/* libsnappy is the reference. Every block has its exact size, so that the address sanitizer sees any overrun. */
#include "kit.h"

#include <snappy-c.h>

#include "base/memory.h"
#include "video/unsnap.h"

/* Noise, and repeats of every distance and length. */
static uint8_t *make_data(uint64_t *seed, size_t size)
{
    uint8_t *data = memory_zeroed(size);
    for (size_t at = 0; at < size;) {
        size_t length = 1 + random_below(seed, 2U << random_below(seed, 9));
        size_t back = random_below(seed, 3) ? random_below(seed, 2U << random_below(seed, 13)) : 0;
        for (; length > 0 && at < size; length--, at++)
            data[at] = back > 0 && back <= at ? data[at - back] : (uint8_t)random_below(seed, 256);
    }
    return data;
}

static bool assert_agrees(const uint8_t *bytes, size_t size, size_t room)
{
    uint8_t *exact = memcpy(memory_zeroed(size), bytes, size), *want = memory_zeroed(room), *got = memory_zeroed(room);
    size_t want_size = room, got_size = 0;
    bool sound = snappy_uncompress((char *)exact, size, (char *)want, &want_size) == SNAPPY_OK;
    assert_int_equal(unsnap(exact, size, got, room, &got_size), sound);
    if (sound) {
        assert_int_equal(got_size, want_size);
        assert_memory_equal(got, want, want_size);
    }
    free(exact);
    free(want);
    free(got);
    return sound;
}

static void sound_and_damaged_streams_give_what_libsnappy_gives(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 1500; round++) {
        size_t size = 1 + random_below(&seed, 2U << round % 15), packed_size = snappy_max_compressed_length(size);
        uint8_t *data = make_data(&seed, size), *packed = memory_zeroed(packed_size);
        assert_int_equal(snappy_compress((char *)data, size, (char *)packed, &packed_size), SNAPPY_OK);
        assert_true(assert_agrees(packed, packed_size, size));
        assert_false(assert_agrees(packed, packed_size, size - 1));
        assert_false(assert_agrees(packed, random_below(&seed, (uint32_t)packed_size), size));
        for (int damage = 0; damage < 4; damage++) {
            packed[random_below(&seed, (uint32_t)packed_size)] = (uint8_t)random_below(&seed, 256);
            assert_agrees(packed, packed_size, size);
        }
        free(data);
        free(packed);
    }
}

static void the_widest_offsets_and_lengths_are_read(void **state)
{
    (void)state;
    static const uint8_t stream[] = {7, 63 << 2, 1, 0, 0, 0, 'a', 'b', 4 << 2 | 3, 2, 0, 0, 0};
    assert_true(assert_agrees(stream, sizeof stream, 7));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_and_damaged_streams_give_what_libsnappy_gives),
        cmocka_unit_test(the_widest_offsets_and_lengths_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
