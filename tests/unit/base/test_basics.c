#include "kit.h"

#include <stdatomic.h>

#include "base/jobs.h"
#include "base/memory.h"
#include "base/rational.h"
#include "base/shared.h"
#include "base/text.h"

static void decimals_become_the_fractions_that_were_meant(void **state)
{
    (void)state;
    static const struct {
        double value;
        rational exact;
    } cases[] = {{0.1, {1, 10}}, {1.0 / 3, {1, 3}}, {-2.5, {-5, 2}}, {0, {0, 1}}, {1.001, {1001, 1000}}, {7, {7, 1}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rational got = rational_from_double(cases[i].value, 1000000);
        assert_int_equal(got.num, cases[i].exact.num);
        assert_int_equal(got.den, cases[i].exact.den);
    }
}

static void division_rounds_the_same_way_below_zero(void **state)
{
    (void)state;
    assert_true(wide_floor_div(-1, 3) == -1 && wide_floor_div(-3, 3) == -1 && wide_floor_div(2, 3) == 0);
    assert_true(wide_ceil_div(-1, 3) == 0 && wide_ceil_div(1, 3) == 1 && wide_floor_mod(-1, 3) == 2);
    assert_int_equal(rational_make(6, -4).num, -3);
}

static void a_long_message_is_cut_between_characters(void **state)
{
    (void)state;
    text_buffer text = {0};
    for (int i = 0; i < 2000; i++)
        text_add(&text, "é");
    scrim_status status;
    status_set(&status, "%s", text.data);
    assert_true(text_is_utf8(status.message, strlen(status.message)));
    assert_false(text_is_utf8(text.data, 3));
    assert_false(text_is_utf8("\xC0\x80", 2));
    free(text.data);
}

static void the_nearest_name_is_guessed(void **state)
{
    (void)state;
    text_guess guess = {.wanted = "Opactiy"};
    text_guess_offer(&guess, "mode");
    text_guess_offer(&guess, "opacity");
    text_guess_offer(&guess, "z");
    assert_string_equal(guess.best, "opacity");
    assert_int_equal(guess.distance, 1);
}

static void count_finish(void *block)
{
    ++**(int **)block;
}

static void a_shared_block_is_finished_by_its_last_holder(void **state)
{
    (void)state;
    int finished = 0;
    int **block = shared_create(sizeof *block, count_finish);
    *block = &finished;
    assert_string_equal(shared_attach_text(block, "kept"), "kept");
    shared_retain(block);
    assert_false(shared_is_sole(block));
    shared_release(block);
    assert_true(shared_is_sole(block) && finished == 0);
    shared_release(block);
    assert_int_equal(finished, 1);
}

static void count_visit(void *context, size_t index, int worker)
{
    ((int *)context)[index] += worker < 4 ? 1 : 1000;
}

static void every_job_runs_once(void **state)
{
    (void)state;
    jobs *pool = jobs_create(4, THREAD_NORMAL);
    int visits[100] = {0};
    for (size_t count = 0; count <= COUNT_OF(visits); count++)
        jobs_run(pool, count, count_visit, visits);
    for (size_t i = 0; i < COUNT_OF(visits); i++)
        assert_int_equal(visits[i], COUNT_OF(visits) - i);
    jobs_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decimals_become_the_fractions_that_were_meant),
        cmocka_unit_test(division_rounds_the_same_way_below_zero),
        cmocka_unit_test(a_long_message_is_cut_between_characters),
        cmocka_unit_test(the_nearest_name_is_guessed),
        cmocka_unit_test(a_shared_block_is_finished_by_its_last_holder),
        cmocka_unit_test(every_job_runs_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
