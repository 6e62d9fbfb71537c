#include "base/rational.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

rational rational_make(int64_t num, int64_t den)
{
    assert(den != 0);
    int64_t a = llabs(den), b = llabs(num);
    while (b) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    int64_t divisor = den < 0 ? -a : a;
    return (rational){num / divisor, den / divisor};
}

rational rational_from_double(double value, int64_t max_den)
{
    /* The convergents of the continued fraction. */
    double size = fabs(value), rest = size;
    rational before = {1, 0}, best = {(int64_t)size, 1};
    while (fabs(rational_to_double(best) - size) > size * 1e-9) {
        rest = 1 / (rest - floor(rest));
        if (floor(rest) * (double)best.den + (double)before.den > (double)max_den)
            break;
        rational next = {(int64_t)rest * best.num + before.num, (int64_t)rest * best.den + before.den};
        before = best;
        best = next;
    }
    return (rational){value < 0 ? -best.num : best.num, best.den};
}

double rational_to_double(rational value)
{
    return (double)value.num / (double)value.den;
}

bool rational_equal(rational a, rational b)
{
    return (wide_int)a.num * b.den == (wide_int)b.num * a.den;
}

wide_int wide_floor_div(wide_int a, wide_int b)
{
    assert(b > 0);
    return a / b - (a % b < 0);
}

wide_int wide_ceil_div(wide_int a, wide_int b)
{
    return -wide_floor_div(-a, b);
}

wide_int wide_round_div(wide_int a, wide_int b)
{
    return wide_floor_div(2 * a + b, 2 * b);
}

wide_int wide_floor_mod(wide_int a, wide_int b)
{
    return a - wide_floor_div(a, b) * b;
}
