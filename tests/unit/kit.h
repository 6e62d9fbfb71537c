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

/* A cmocka set-up and tear-down that run the test in a new, empty working folder. */
int scratch_enter(void **state);
int scratch_leave(void **state);
#define scratch_test(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

/* A copy with each ' turned into ", so that JSON in a test needs no backslashes. To free(). */
char *requoted(const char *text);

void write_text(const char *path, const char *text);

/* The next number below `bound` of the sequence that `seed` began. */
uint32_t random_below(uint64_t *seed, uint32_t bound);
