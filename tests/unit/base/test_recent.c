#include "kit.h"

#include <stdatomic.h>

#include "base/memory.h"
#include "base/recent.h"
#include "base/shared.h"
#include "base/thread.h"

enum { WRITERS = 3, EACH_WRITES = 20000 };

typedef struct note {
    int writer, count;
} note;

static void add_note(recent *ring, note written)
{
    note *block = shared_create(sizeof *block, NULL);
    *block = written;
    recent_add(ring, block);
}

static void a_reader_that_is_behind_goes_on_from_the_oldest_that_is_kept(void **state)
{
    (void)state;
    recent *ring = recent_create(4);
    recent_item item = {0};
    assert_false(recent_next(ring, &item));
    for (int i = 1; i <= 10; i++)
        add_note(ring, (note){.count = i});
    for (int wanted = 7; wanted <= 10; wanted++) {
        assert_true(recent_next(ring, &item));
        assert_int_equal(item.number, wanted);
        assert_int_equal(((const note *)item.block)->count, wanted);
        shared_release(item.block);
    }
    assert_false(recent_next(ring, &item));
    assert_int_equal(item.number, recent_count(ring));
    recent_destroy(ring);
}

typedef struct crowd {
    recent *ring;
    atomic_int begun, ended;
} crowd;

static void write_notes(void *context)
{
    crowd *all = context;
    const int writer = all->begun++;
    for (int i = 1; i <= EACH_WRITES; i++)
        add_note(all->ring, (note){writer, i});
    all->ended++;
}

static void a_reader_sees_each_of_many_writers_in_order(void **state)
{
    (void)state;
    crowd all = {recent_create(8)};
    thread *writers[WRITERS];
    for (int i = 0; i < WRITERS; i++)
        writers[i] = thread_start("writer", THREAD_NORMAL, write_notes, &all);
    int last[WRITERS] = {0};
    recent_item item = {0};
    while (all.ended < WRITERS) {
        if (!recent_next(all.ring, &item))
            continue;
        const note *read = item.block;
        assert_true(read->count > last[read->writer]);
        last[read->writer] = read->count;
        shared_release(read);
    }
    for (int i = 0; i < WRITERS; i++)
        thread_join(writers[i]);
    assert_int_equal(recent_count(all.ring), WRITERS * EACH_WRITES);
    recent_destroy(all.ring);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reader_that_is_behind_goes_on_from_the_oldest_that_is_kept),
        cmocka_unit_test(a_reader_sees_each_of_many_writers_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
