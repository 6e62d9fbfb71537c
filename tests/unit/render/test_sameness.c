#include "scene.h"

static void random_plan(frame_plan *plan, uint64_t seed)
{
    const int width = 1 + (int)random_below(&seed, 330), height = 1 + (int)random_below(&seed, 100);
    add_random_pass(plan, &seed, width, height, false);
    add_random_pass(plan, &seed, width, height, false);
    add_mix(plan, 0, 1, (float)random_between(&seed, 0, 1));
    add_random_pass(plan, &seed, width + 9, height + 5, false);
}

/* The other renderer is kept from plan to plan, so what it drew before must not matter either. */
static void assert_same_as_plain(renderer_desc desc, uint64_t first_seed, int count)
{
    renderer *other = renderer_create(&desc);
    for (uint64_t seed = first_seed; seed < first_seed + count; seed++) {
        frame_plan plan = {0};
        random_plan(&plan, seed);
        renderer *plain = renderer_create(&(renderer_desc){.threads = 1});
        renderer_draw(plain, &plan);
        renderer_draw(other, &plan);
        for (uint32_t pass = 0; pass < plan.passes.count; pass++)
            if (!same_pixels(renderer_result(plain, pass), renderer_result(other, pass)))
                fail_msg("pass %u of plan %d differs", pass, (int)seed);
        renderer_destroy(plain);
        plan_finish(&plan);
    }
    renderer_destroy(other);
}

static void the_portable_path_gives_the_same_bytes(void **state)
{
    (void)state;
    assert_same_as_plain((renderer_desc){.threads = 1, .portable = true}, 1, 80);
}

static void any_number_of_threads_gives_the_same_bytes(void **state)
{
    (void)state;
    assert_same_as_plain((renderer_desc){.threads = 2}, 1000, 60);
    assert_same_as_plain((renderer_desc){.threads = 7}, 2000, 60);
}

static void the_name_says_which_path_runs(void **state)
{
    (void)state;
    renderer *portable = renderer_create(&(renderer_desc){.threads = 3, .portable = true});
    renderer *best = renderer_create(&(renderer_desc){.threads = 1});
    const char *want = "cpu (portable, 1 thread)";
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        want = "cpu (AVX2, 1 thread)";
#endif
    assert_string_equal(renderer_name(portable), "cpu (portable, 3 threads)");
    assert_string_equal(renderer_name(best), want);
    renderer_destroy(portable);
    renderer_destroy(best);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_portable_path_gives_the_same_bytes),
        cmocka_unit_test(any_number_of_threads_gives_the_same_bytes),
        cmocka_unit_test(the_name_says_which_path_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
