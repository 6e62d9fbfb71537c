/* What every C test needs: cmocka, a scratch folder and repeatable random numbers. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define assert_contains(text, part)                                 \
    do {                                                            \
        if (!strstr((text), (part)))                                \
            fail_msg("\"%s\" does not say \"%s\"", (text), (part)); \
    } while (0)

/* Unlike cmocka's assert_float_equal(), it fails for a NaN. */
#define assert_no_further(got, wanted, most)                                 \
    do {                                                                     \
        const double got_ = (got), wanted_ = (wanted), most_ = (most);       \
        if (!(got_ - wanted_ <= most_ && wanted_ - got_ <= most_))           \
            fail_msg("%.9g is not within %g of %.9g", got_, most_, wanted_); \
    } while (0)

/* A cmocka set-up and tear-down that run the test in a new, empty working folder. */
int scratch_enter(void **state);
int scratch_leave(void **state);
#define scratch_test(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

/* A copy with each ' turned into ", so that JSON in a test needs no backslashes. To free(). */
char *requoted(const char *text);

void write_text(const char *path, const char *text);

/* The next number below `bound` of the sequence that `seed` began. */
uint32_t random_below(uint64_t *seed, uint32_t bound);
