/* The live simulation's bounded history. */
#include "kit.h"

#include "base/shared.h"
#include "physics/spool.h"

static void add_frames(spool **kept, int first, int end, uint32_t contact_count)
{
    contact_record *contacts = memory_zeroed((contact_count + 1) * sizeof *contacts);
    for (int i = first; i < end; i++)
        spool_add(kept, &(physics_frame){&(body_record){.load = (float)i}, NULL, contacts, 1, 0, contact_count});
    free(contacts);
}

static void assert_ends_on(physics_take take, int last)
{
    assert_int_equal(take.first_frame + take.showing, last);
    assert_int_equal(take.bodies[0].bits, 42);
    for (uint32_t i = 0; i < take.frame_count; i++)
        assert_int_equal((int)take.frames[i].bodies[0].load, take.first_frame + i);
}

static spool *spool_from(int64_t first_frame)
{
    return spool_create(&(physics_setup){.first_frame = first_frame, .fps = 10, .bodies = {&(setup_body){{42}}, 1}});
}

static void it_keeps_the_last_minute_or_two_and_what_was_lent_stays_good(void **state)
{
    (void)state;
    spool *kept = spool_from(7);
    add_frames(&kept, 7, 100, 2);
    const spool *lender = shared_retain(kept);
    const physics_take lent = spool_take(kept);
    for (int end = 700; end < 5000; end += 100) {
        add_frames(&kept, end == 700 ? 100 : end - 100, end, 2);
        assert_in_range(spool_take(kept).frame_count, 600, 1210);
        assert_ends_on(spool_take(kept), end - 1);
    }
    assert_ends_on(lent, 99);
    shared_release(lender);
    shared_release(kept);
}

static void large_frames_are_kept_for_less_long(void **state)
{
    (void)state;
    spool *kept = spool_from(0);
    add_frames(&kept, 0, 20, (4 << 20) / sizeof(contact_record));
    assert_in_range(spool_take(kept).frame_count, 7, 16);
    assert_ends_on(spool_take(kept), 19);
    shared_release(kept);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_the_last_minute_or_two_and_what_was_lent_stays_good),
        cmocka_unit_test(large_frames_are_kept_for_less_long),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
