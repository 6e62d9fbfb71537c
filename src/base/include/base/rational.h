/* Exact fractions, for frame rates, speeds and times. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Products of two 64-bit times need this much room. */
typedef __int128 wide_int;

typedef struct rational {
    int64_t num, den; /* den is positive */
} rational;

/* In lowest terms. `den` must not be zero. */
rational rational_make(int64_t num, int64_t den);
/* The simplest fraction within a part in 10^9 of `value`, so 0.1 is 1/10, with a denominator of at most `max_den`. */
rational rational_from_double(double value, int64_t max_den);
double rational_to_double(rational value);
bool rational_equal(rational a, rational b);

/* Division that rounds down, up or to the nearest whatever the sign of `a`, and its remainder. `b` must be positive. */
wide_int wide_floor_div(wide_int a, wide_int b);
wide_int wide_ceil_div(wide_int a, wide_int b);
wide_int wide_round_div(wide_int a, wide_int b);
wide_int wide_floor_mod(wide_int a, wide_int b);
