/* A config need not say whether the values at either end of a span are light or a signal, so a small table is tried
 * with each way to spread its entries, and the best is made in full. */
#include "color/bake.h"

#include <math.h>
#include <string.h>

#include "base/shared.h"

enum { TRIAL_SIZE = 17, FULL_SIZE = 65, PROBE_SIZE = 12, PROBES = PROBE_SIZE * PROBE_SIZE * PROBE_SIZE };

/* Values are spread by asinh(value / toe): evenly below the toe, and by octaves above it. 0 is no spreading. */
static const float toes[] = {0, 1.0f / 8, 1.0f / 32, 1.0f / 128, 1.0f / 512};

/* Where a view has long since become white. */
static const float brightest_light = 256;

typedef struct spreading {
    float in_toe, out_toe;
} spreading;

typedef struct sampling {
    op_span before, span, after;
    float low, high;                       /* of what reaches the span */
    color4 probes[PROBES], wanted[PROBES]; /* where the span starts, and at the transform's end */
} sampling;

static float spread(float value, float toe)
{
    return toe > 0 ? asinhf(value / toe) : value;
}

static float gather(float value, float toe)
{
    return toe > 0 ? sinhf(CLAMP(value, -16, 16)) * toe : value;
}

static void add_curve(lut *made, float (*curve)(float value, float toe), float toe)
{
    float *table = toe > 0 ? lut_add_octaves(made, LUT_CURVES)->table : NULL;
    for (int i = 0; table && i < LUT_OCTAVE_SIZE; i++)
        table[i] = table[i + LUT_OCTAVE_SIZE] = table[i + 2 * LUT_OCTAVE_SIZE] = curve(lut_octave_value(i), toe);
}

static void add_steps(lut *made, const sampling *work, spreading by, int size)
{
    const float low = spread(work->low, by.in_toe), high = spread(work->high, by.in_toe);
    const int count = size * size * size;
    float values[FULL_SIZE];
    for (int i = 0; i < size; i++)
        values[i] = gather(low + (high - low) * (float)i / (float)(size - 1), by.in_toe);
    add_curve(made, spread, by.in_toe);
    color4 *table =
        (color4 *)lut_add_even(made, LUT_CUBE, size, (float[]){low, low, low}, (float[]){high, high, high})->table;
    bake_lattice(table, values, size);
    op_span_apply(work->span, table, (size_t)count);
    for (int i = 0; i < count; i++)
        for (int c = 0; c < 3; c++)
            table[i][c] = spread(table[i][c], by.out_toe);
    add_curve(made, gather, by.out_toe);
}

static double error_of(const sampling *work, spreading by)
{
    lut *trial = lut_create();
    add_steps(trial, work, by, TRIAL_SIZE);
    color4 got[PROBES];
    memcpy(got, work->probes, sizeof got);
    for (int i = 0; i < PROBES; i++)
        lut_apply(trial, got[i]);
    shared_release(trial);
    op_span_apply(work->after, got, PROBES);
    double sum = 0;
    for (int i = 0; i < PROBES; i++)
        for (int c = 0; c < 3; c++)
            sum += fabsf(got[i][c] - work->wanted[i][c]) / (0.5f + fabsf(work->wanted[i][c]));
    return sum;
}

static void fill_probes(sampling *work, float top)
{
    float values[PROBE_SIZE];
    for (int i = 0; i < PROBE_SIZE; i++)
        values[i] = top * (float)i / (PROBE_SIZE - 1);
    bake_lattice(work->probes, values, PROBE_SIZE);
}

static void find_range(sampling *work, float top)
{
    fill_probes(work, top);
    op_span_apply(work->before, work->probes, PROBES);
    work->low = 0;
    work->high = 1;
    for (int i = 0; i < PROBES; i++)
        for (int c = 0; c < 3; c++) {
            work->low = fminf(work->low, work->probes[i][c]);
            work->high = fmaxf(work->high, work->probes[i][c]);
        }
}

/* Light is tried at many exposures. */
static void place_probes(sampling *work, bool light)
{
    fill_probes(work, 1);
    for (int i = 0; light && i < PROBES; i++)
        for (int c = 0; c < 3; c++)
            work->probes[i][c] *= exp2f((float)(i % 13) - 7);
    op_span_apply(work->before, work->probes, PROBES);
    memcpy(work->wanted, work->probes, sizeof work->wanted);
    op_span_apply(work->span, work->wanted, PROBES);
    op_span_apply(work->after, work->wanted, PROBES);
}

void bake_sampled(lut *made, op_span span, bool light)
{
    sampling *work = NEW(sampling);
    work->before = (op_span){span.transform, 0, span.first};
    work->span = span;
    work->after = (op_span){span.transform, span.end, ocio_op_count(span.transform)};
    find_range(work, light ? brightest_light : 1);
    place_probes(work, light);
    spreading best = {0};
    double least = INFINITY;
    for (size_t i = 0; i < COUNT_OF(toes) * COUNT_OF(toes); i++) {
        const spreading each = {toes[i / COUNT_OF(toes)], toes[i % COUNT_OF(toes)]};
        const double error = error_of(work, each);
        if (error < least) {
            least = error;
            best = each;
        }
    }
    add_steps(made, work, best, FULL_SIZE);
    free(work);
}
