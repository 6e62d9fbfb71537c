#include "kit.h"

#include "access.h"
#include "base/memory.h"

typedef struct verdict {
    access_claim claim;
    int code;
} verdict;

static void assert_verdicts(const access_rules *rules, const verdict *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *reason;
        int code = access_check(rules, &cases[i].claim, &reason);
        if (code != cases[i].code)
            fail_msg("case %zu gave %d", i, code);
    }
}

static void on_loopback_only_local_names_and_its_own_pages_pass(void **state)
{
    (void)state;
    static const verdict cases[] = {
        {{"127.0.0.1:7400"}, 200},
        {{"LocalHost"}, 200},
        {{"[::1]:7400", "http://[::1]:7400"}, 200},
        {{"127.0.0.1:7400", "http://localhost:7400"}, 200},
        {{NULL}, 403},
        {{"rack:7400"}, 403},
        {{"192.0.2.1:7400"}, 403},
        {{"localhost.example.invalid"}, 403},
        {{"127.0.0.1.example.invalid:7400"}, 403},
        {{"localhost:1@example.invalid"}, 403},
        {{"[::1"}, 403},
        {{"127.0.0.1:7400", "http://127.0.0.1:8080"}, 403},
        {{"127.0.0.1:7400", "http://example.invalid:7400"}, 403},
        {{"127.0.0.1:7400", "null"}, 403},
        {{"127.0.0.1:7400", ""}, 403},
    };
    assert_verdicts(&(access_rules){true, "rack"}, cases, COUNT_OF(cases));
}

static void elsewhere_it_takes_the_whole_token_too(void **state)
{
    (void)state;
    static const verdict cases[] = {
        {{"192.0.2.1:7400", NULL, "secret"}, 200},
        {{"rack.local:7400", "http://rack.local:7400", "secret"}, 200},
        {{"192.0.2.1:7400"}, 401},
        {{"127.0.0.1:7400", NULL, ""}, 401},
        {{"192.0.2.1:7400", NULL, "secre"}, 401},
        {{"192.0.2.1:7400", NULL, "secrets"}, 401},
        {{"racket.invalid:7400", NULL, "secret"}, 403},
        {{"192.0.2.1:7400", "http://192.0.2.2:7400", "secret"}, 403},
    };
    assert_verdicts(&(access_rules){false, "rack", "secret"}, cases, COUNT_OF(cases));
    assert_false(access_is_loopback("0.0.0.0") || access_is_loopback("::") || access_is_loopback("192.0.2.1"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_loopback_only_local_names_and_its_own_pages_pass),
        cmocka_unit_test(elsewhere_it_takes_the_whole_token_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
