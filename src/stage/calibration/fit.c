#include "calibration/fit.h"

#include <cminpack.h>
#include <string.h>

#include "algebra.h"
#include "base/memory.h"
#include "geometry/pose.h"

enum { UNKNOWNS = 11, FIRST_OF_LENS = 6, LENS_UNKNOWNS = UNKNOWNS - FIRST_OF_LENS, MOST_EVALUATIONS = 80 };

static const rig_part part_of[UNKNOWNS] = {PART_POSITION, PART_POSITION, PART_POSITION, PART_ROTATION,
                                           PART_ROTATION, PART_ROTATION, PART_THROW,    PART_SHIFT_X,
                                           PART_SHIFT_Y,  PART_K1,       PART_K2};

/* What it costs, in pixels, to move a part of the lens by its tolerance from the given value: too little to bias one
 * that the points determine, and enough to keep the others from running away. */
static const double tether = 0.003;

/* The unknowns are steps from `base`: in position, in degrees about its own axes, and in lens_numbers(). */
typedef struct search {
    const fitting *task;
    rig base;
    int count, rows;
    int which[UNKNOWNS];
    double tolerances[UNKNOWNS]; /* an unknown that is less sure than this is better left as it was given */
} search;

int fit_unknown_count(unsigned parts)
{
    int count = 0;
    for (int i = 0; i < UNKNOWNS; i++)
        count += (parts & part_of[i]) != 0;
    return count;
}

int fit_spare_count(const fitting *task)
{
    return 2 * (int)task->count - fit_unknown_count(task->free);
}

static void lens_numbers(const lens *glass, double numbers[LENS_UNKNOWNS])
{
    const double all[] = {log(glass->throw_ratio), glass->shift[0], glass->shift[1], glass->distortion[0],
                          glass->distortion[1]};
    memcpy(numbers, all, sizeof all);
}

static search search_from(const fitting *task, const rig *base)
{
    const lens *glass = &base->glass;
    const double across = 0.5 + fabs(glass->shift[0]),
                 down = (0.5 + fabs(glass->shift[1])) * glass->height / glass->width;
    const double corner = (across * across + down * down) / (glass->throw_ratio * glass->throw_ratio);
    search made = {task, *base, .rows = 2 * (int)task->count + LENS_UNKNOWNS,
                   .tolerances = {INFINITY, INFINITY, INFINITY, 10, 10, 10, 0.1, 0.1, 0.1, MIN(0.15, 0.05 / corner),
                                  MIN(0.15, 0.02 / (corner * corner))}};
    for (int i = 0; i < UNKNOWNS; i++)
        if (task->free & part_of[i])
            made.which[made.count++] = i;
    return made;
}

static rig stepped(const search *from, const double *unknowns)
{
    double steps[UNKNOWNS] = {0}, turn[3][3];
    for (int i = 0; i < from->count; i++)
        steps[from->which[i]] = unknowns[i];
    rig moved = from->base;
    pose_turn(steps + 3, turn);
    for (int row = 0; row < 3; row++) {
        moved.position[row] += steps[row];
        for (int column = 0; column < 3; column++)
            moved.turn[row][column] = triple_dot(triple_of(from->base.turn[row]),
                                                 (triple){{turn[0][column], turn[1][column], turn[2][column]}});
    }
    moved.glass.throw_ratio *= exp(CLAMP(steps[FIRST_OF_LENS], -10, 10));
    for (int i = 0; i < 2; i++) {
        moved.glass.shift[i] += steps[FIRST_OF_LENS + 1 + i];
        moved.glass.distortion[i] += steps[FIRST_OF_LENS + 3 + i];
    }
    return moved;
}

static void point_offset(const rig *guess, const point_pair *point, double offset[2])
{
    triple seen = {{0}};
    for (int i = 0; i < 3; i++)
        seen = triple_add(seen, triple_of(guess->turn[i]), point->world[i] - guess->position[i]);
    if (!(seen.at[2] < -1e-6)) {
        offset[0] = offset[1] = FIT_BEHIND;
        return;
    }
    lens_pixel_of_direction(&guess->glass, (double[2]){seen.at[0] / -seen.at[2], seen.at[1] / seen.at[2]}, offset);
    for (int i = 0; i < 2; i++)
        offset[i] = CLAMP(offset[i] - point->pixel[i], -FIT_BEHIND, FIT_BEHIND);
}

double fit_point_error(const rig *guess, const point_pair *point)
{
    double offset[2];
    point_offset(guess, point, offset);
    return offset[0] * offset[0] + offset[1] * offset[1];
}

static double fit_error(const fitting *task, const rig *guess)
{
    double sum = 0;
    for (size_t i = 0; i < task->count; i++)
        sum += fit_point_error(guess, &task->points[i]);
    return sum;
}

static void find_residuals(const search *at, const double *unknowns, double *residuals)
{
    const rig guess = stepped(at, unknowns);
    for (size_t i = 0; i < at->task->count; i++)
        point_offset(&guess, &at->task->points[i], residuals + 2 * i);
    double now[LENS_UNKNOWNS], given[LENS_UNKNOWNS], *of_lens = residuals + 2 * at->task->count;
    lens_numbers(&guess.glass, now);
    lens_numbers(&at->task->given->glass, given);
    for (int i = 0; i < LENS_UNKNOWNS; i++)
        of_lens[i] = tether * (now[i] - given[i]) / at->tolerances[FIRST_OF_LENS + i];
}

/* A column for each unknown. MINPACK's own differences take steps in proportion to the unknowns, which start at 0. */
static void find_slopes(const search *at, const double *unknowns, const double *residuals, double *slopes)
{
    const double step = 1e-7;
    for (int i = 0; i < at->count; i++) {
        double moved[UNKNOWNS], *column = slopes + (size_t)i * (size_t)at->rows;
        memcpy(moved, unknowns, (size_t)at->count * sizeof *moved);
        moved[i] += step;
        find_residuals(at, moved, column);
        for (int row = 0; row < at->rows; row++)
            column[row] = (column[row] - residuals[row]) / step;
    }
}

static int evaluate(void *at, int rows, int count, const double *unknowns, double *residuals, double *slopes,
                    int stride, int wanted)
{
    (void)rows, (void)count, (void)stride;
    if (wanted == 2)
        find_slopes(at, unknowns, residuals, slopes);
    else
        find_residuals(at, unknowns, residuals);
    return 0;
}

void fit_hold(const fitting *task, rig *guess)
{
    const lens *given = &task->given->glass;
    if (!(task->free & PART_POSITION))
        memcpy(guess->position, task->given->position, sizeof guess->position);
    if (!(task->free & PART_ROTATION))
        memcpy(guess->turn, task->given->turn, sizeof guess->turn);
    if (!(task->free & PART_THROW))
        guess->glass.throw_ratio = given->throw_ratio;
    for (unsigned i = 0; i < 2; i++) {
        if (!(task->free & PART_SHIFT_X << i))
            guess->glass.shift[i] = given->shift[i];
        if (!(task->free & PART_K1 << i))
            guess->glass.distortion[i] = given->distortion[i];
    }
}

double fit_refine(const fitting *task, rig *guess)
{
    fit_hold(task, guess);
    search at = search_from(task, guess);
    const size_t rows = (size_t)at.rows;
    double *room = memory_zeroed((UNKNOWNS + 2) * rows * sizeof *room), unknowns[UNKNOWNS] = {0}, work[5][UNKNOWNS];
    int evaluations, slope_evaluations, pivots[UNKNOWNS];
    if (at.count)
        lmder(evaluate, &at, at.rows, at.count, unknowns, room, room + 2 * rows, at.rows, 1e-7, 1e-9, 0,
              MOST_EVALUATIONS, work[0], 1, 100, 0, &evaluations, &slope_evaluations, pivots, work[1], work[2], work[3],
              work[4], room + rows);
    free(room);
    *guess = stepped(&at, unknowns);
    return fit_error(task, guess);
}

/* The standard deviation of each unknown, for pixels that are off by one. */
static void find_deviations(const search *at, double deviations[UNKNOWNS])
{
    const size_t rows = (size_t)at->rows;
    double *residuals = memory_zeroed((UNKNOWNS + 1) * rows * sizeof *residuals), *slopes = residuals + rows;
    const double none[UNKNOWNS] = {0};
    find_residuals(at, none, residuals);
    find_slopes(at, none, residuals, slopes);
    square normal = {{0}}, vectors;
    for (size_t row = 0; row < rows; row++) {
        double across[UNKNOWNS];
        for (int i = 0; i < at->count; i++)
            across[i] = slopes[(size_t)i * rows + row];
        square_add_row(normal, across, at->count);
    }
    free(residuals);
    double values[MOST_SIDE];
    square_eigen(normal, at->count, values, vectors);
    for (int i = 0; i < at->count; i++) {
        double variance = 0;
        for (int j = 0; j < at->count; j++)
            variance += vectors[j][i] * vectors[j][i] / MAX(values[j], 1e-12);
        deviations[i] = sqrt(variance);
    }
}

unsigned fit_undetermined(const fitting *task, const rig *fitted, double noise)
{
    const search at = search_from(task, fitted);
    double deviations[UNKNOWNS];
    find_deviations(&at, deviations);
    unsigned parts = 0;
    for (int i = 0; i < at.count; i++)
        parts |= noise * deviations[i] > at.tolerances[at.which[i]] ? part_of[at.which[i]] : 0;
    return parts;
}
