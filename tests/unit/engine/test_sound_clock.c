/* The clock and the feeder, on simulated time. */
#include "kit.h"

#include <math.h>

#include "../render/allocations.h"
#include "base/thread.h"
#include "simulation.h"

static const double frame = 1001 / 30000.0;

static int start(void **state)
{
    simulation *show = *state = simulation_create();
    show->jitter_ns = 3 * NS_PER_MS;
    simulation_run(show, 1);
    return 0;
}

static int end(void **state)
{
    simulation_destroy(*state);
    return 0;
}

static void assert_steady(simulation_result result)
{
    assert_int_equal(result.breaks, 0);
    assert_true(result.lag_seconds > 0 && result.worst_lag_seconds < frame);
    assert_true(result.worst_beat_seconds < 1e-4);
}

static void the_show_takes_the_rate_of_a_jittery_device(void **state)
{
    simulation *show = *state;
    for (int sign = -1; sign <= 1; sign += 2) {
        show->device_error = sign * 500e-6;
        assert_steady(simulation_run(show, 100));
        assert_true(fabs(show->feed.clock.drift - show->device_error) < 30e-6);
    }
}

static void the_system_takes_over_and_hands_back_without_a_jump(void **state)
{
    simulation *show = *state;
    show->device_error = 300e-6;
    simulation_run(show, 30);
    show->playing_silently = true;
    assert_true(simulation_run(show, 5).worst_beat_seconds < 1e-4);
    assert_true(show->feed.clock.run == 0 && show->feed.clock.slew == 0);
    show->playing_silently = false;
    assert_true(simulation_run(show, 1).worst_beat_seconds < 1e-4);
    assert_steady(simulation_run(show, 10));
}

static void sound_rejoins_the_picture_after_a_stall_of_any_length(void **state)
{
    simulation *show = *state;
    const double stalls[] = {0.03, 0.2, 0.45, 2.5};
    for (size_t i = 0; i < COUNT_OF(stalls); i++) {
        show->device_stalled = true;
        assert_true(simulation_run(show, stalls[i]).worst_beat_seconds < 1e-4);
        show->device_stalled = false;
        assert_true(simulation_run(show, 1.5).worst_beat_seconds < 1e-4);
        assert_steady(simulation_run(show, 3));
    }
}

static void late_ticks_are_not_heard_but_a_hung_show_falls_silent(void **state)
{
    simulation *show = *state;
    show->show_stalled = true;
    assert_int_equal(simulation_run(show, 0.3).breaks, 0);
    show->show_stalled = false;
    assert_int_equal(simulation_run(show, 2).breaks, 0);
    show->show_stalled = true;
    simulation_run(show, 1);
    assert_true(show->last == 0);
    show->show_stalled = false;
    simulation_run(show, 0.2);
    assert_steady(simulation_run(show, 2));
}

static void a_delay_holds_the_sound_back(void **state)
{
    simulation *show = *state;
    double before = simulation_run(show, 1).lag_seconds;
    show->feed.delay_ns = 700 * NS_PER_MS;
    simulation_run(show, 1);
    simulation_result after = simulation_run(show, 2);
    assert_true(fabs(after.lag_seconds - before - 0.7) < 1e-3);
    assert_int_equal(after.breaks, 0);
}

static void steady_sound_allocates_nothing(void **state)
{
    simulation_run(*state, 5);
    long before = allocation_count();
    assert_steady(simulation_run(*state, 10));
    assert_int_equal(allocation_count(), before);
}

static void with_no_device_the_clock_is_the_systems(void **state)
{
    (void)state;
    sound_clock clock = {0};
    assert_int_equal(sound_clock_update(&clock, 123456789, (device_reading){0}), 123456789);
}

#define simulated(test) cmocka_unit_test_setup_teardown(test, start, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        simulated(the_show_takes_the_rate_of_a_jittery_device),
        simulated(the_system_takes_over_and_hands_back_without_a_jump),
        simulated(sound_rejoins_the_picture_after_a_stall_of_any_length),
        simulated(late_ticks_are_not_heard_but_a_hung_show_falls_silent),
        simulated(a_delay_holds_the_sound_back),
        simulated(steady_sound_allocates_nothing),
        cmocka_unit_test(with_no_device_the_clock_is_the_systems),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
