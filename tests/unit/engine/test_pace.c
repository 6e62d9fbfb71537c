#include "kit.h"

#include "base/thread.h"
#include "engine/pace.h"

static void a_year_of_ticks_has_no_drift(void **state)
{
    (void)state;
    pace ntsc = {{30000, 1001}, 5, INT64_C(30000) * 31536};
    assert_int_equal(pace_due_ns(&ntsc), 5 + NS_PER_SECOND * 1001 * 31536);
}

static void a_short_delay_is_made_up_and_a_suspend_is_not(void **state)
{
    (void)state;
    pace pacing = {{25, 1}, 0, 25};
    bool lapsed;
    assert_int_equal(pace_catch_up(&pacing, 1039 * NS_PER_MS, &lapsed), 0);
    assert_int_equal(pace_catch_up(&pacing, 1130 * NS_PER_MS, &lapsed), 3);
    assert_false(lapsed);
    assert_int_equal(pace_catch_up(&pacing, 3600 * NS_PER_SECOND, &lapsed), 0);
    assert_true(lapsed);
    assert_int_equal(pace_due_ns(&pacing), 3600 * NS_PER_SECOND);
}

static void a_new_rate_starts_from_the_next_tick(void **state)
{
    (void)state;
    pace pacing = {{25, 1}, 0, 25};
    pace_set_rate(&pacing, (rational){50, 1});
    pacing.ticks++;
    assert_int_equal(pace_due_ns(&pacing), 1020 * NS_PER_MS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_year_of_ticks_has_no_drift),
        cmocka_unit_test(a_short_delay_is_made_up_and_a_suspend_is_not),
        cmocka_unit_test(a_new_rate_starts_from_the_next_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
