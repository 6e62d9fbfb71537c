/* Which points will do, and which parts of a rig they determine. */
#include "stage/calibration.h"

#include "algebra.h"
#include "base/memory.h"
#include "calibration/best_fit.h"

/* How far off a pixel is taken to be where too few points are spare to tell. */
static const double usual_noise = 0.5;

typedef struct spread {
    triple centre;
    double extents[3]; /* standard deviations along its own axes, from the thinnest */
} spread;

static triple place_of(const point_pair *point, bool in_pixels)
{
    return in_pixels ? (triple){{point->pixel[0], point->pixel[1], 0}} : triple_of(point->world);
}

static spread spread_of(const point_pair *points, size_t count, bool in_pixels)
{
    spread found = {{{0}}};
    for (size_t i = 0; i < count; i++)
        found.centre = triple_add(found.centre, place_of(&points[i], in_pixels), 1 / (double)count);
    square moments = {{0}}, axes;
    for (size_t i = 0; i < count; i++) {
        const triple away = triple_add(place_of(&points[i], in_pixels), found.centre, -1);
        square_add_row(moments, away.at, 3);
    }
    double values[MOST_SIDE];
    square_eigen(moments, 3, values, axes);
    for (int i = 0; i < 3; i++)
        found.extents[i] = sqrt(MAX(values[i], 0) / (double)count);
    return found;
}

static bool check_points(const point_pair *points, size_t count, scrim_status *status)
{
    if (count < 3 || count > CALIBRATION_MOST_POINTS)
        return status_fail(status, "there must be from 3 to %d points, and 8 or more are best; there are %zu",
                           CALIBRATION_MOST_POINTS, count);
    const spread world = spread_of(points, count, false), pixels = spread_of(points, count, true);
    if (!(world.extents[1] > 0.002 * world.extents[2]))
        return status_fail(status,
                           "the points lie on one line, which the projector could swing around; add one off it");
    if (!(pixels.extents[1] > 0.002 * pixels.extents[2] && pixels.extents[1] > 0.5))
        return status_fail(status, "the points' pixels lie on one line; spread them over the picture");
    for (size_t i = 1; i < count; i++)
        for (size_t j = 0; j < i; j++)
            if (triple_distance_squared(triple_of(points[i].world), triple_of(points[j].world)) <
                1e-12 * world.extents[2] * world.extents[2])
                return status_fail(status, "points %zu and %zu are the same place on the stage; delete one", j, i);
    return true;
}

/* Distortion can bend a picture through a few points and far from the rest, so it must leave some to check it. */
static unsigned parts_within_reach(size_t count, unsigned locked)
{
    static const struct {
        rig_part part;
        int spare;
    } order[] = {{PART_POSITION}, {PART_ROTATION}, {PART_THROW}, {PART_SHIFT_Y},
                 {PART_SHIFT_X},  {PART_K1, 4},    {PART_K2, 5}};
    fitting task = {.count = count};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        if (!(locked & order[i].part) && fit_spare_count(&task) - fit_unknown_count(order[i].part) >= order[i].spare)
            task.free |= order[i].part;
    return task.free;
}

static double noise_of(const fitting *task, double error)
{
    const int spare = fit_spare_count(task);
    return MAX(sqrt(error / MAX(spare, 1)), spare < 4 ? usual_noise : 0.02);
}

/* Holds one doubtful part at a time, the least wanted first, as that may be all that it takes to determine the others.
 * A part stays free if the points fit plainly worse with its given value. */
static double hold_undetermined(fitting *task, bool flat, rig *found, double error)
{
    static const rig_part order[] = {PART_K2, PART_SHIFT_X, PART_K1, PART_SHIFT_Y, PART_THROW};
    /* A plane shows the whole shift only as the centre of the distortion, so noise that passes for one hides that. */
    const unsigned suspect = flat ? PART_K2 | PART_SHIFT_X | PART_K1 : 0;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        const double noise = noise_of(task, error);
        if (!(task->free & order[i] & (suspect | fit_undetermined(task, found, noise))))
            continue;
        fitting held = *task;
        held.free &= ~(unsigned)order[i];
        rig tries[2] = {*found};
        const double errors[2] = {fit_refine(&held, &tries[0]), fit_afresh(&held, &tries[1])};
        const bool best = errors[1] < errors[0];
        if (errors[best] - error < 4 * 4 * noise * noise) {
            *task = held;
            *found = tries[best];
            error = errors[best];
        }
    }
    return error;
}

static bool refuse_misfit(const fitting *task, point_pair *points, double error, bool any_locked, scrim_status *status)
{
    for (size_t i = 0; i < task->count; i++)
        points[i].pixel[0] = task->given->glass.width - points[i].pixel[0];
    rig mirrored;
    if (fit_afresh(task, &mirrored) < error / 100)
        return status_fail(status, "the points fit only a mirrored picture; set the projector to front projection, "
                                   "and check that the model is not mirrored");
    return status_fail(status, "no projector fits these points%s; check that each pixel belongs to its point",
                       any_locked ? " with what is locked" : "");
}

/* The points are centred and scaled, and may be put in any order. */
static bool solve_centred(fitting *task, point_pair *points, size_t *numbers, unsigned locked, solution *result,
                          scrim_status *status)
{
    const size_t count = task->count;
    task->free = parts_within_reach(count, locked);
    double error = fit_without_outliers(task, points, numbers, &result->found);
    if (task->count < count) {
        task->free = parts_within_reach(task->count, locked);
        error = fit_refine(task, &result->found);
    }
    const spread pixels = spread_of(points, task->count, true), world = spread_of(points, task->count, false);
    if (!(sqrt(error / (double)task->count) < 0.05 * pixels.extents[2]) && task->free)
        return refuse_misfit(task, points, error, locked, status);

    result->too_few = PART_ALL & ~locked & ~task->free;
    result->flat = world.extents[0] < 0.005 * world.extents[2];
    error = hold_undetermined(task, result->flat, &result->found, error);
    if (fit_undetermined(task, &result->found, usual_noise) & PART_ROTATION)
        return status_fail(status,
                           "the points are too near to one line, or to each other; spread them over the picture");
    result->solved = task->free;
    result->undetermined = PART_ALL & ~locked & ~task->free & ~result->too_few;
    result->unchecked = fit_spare_count(task) == 0;
    result->rms = sqrt(error / (double)task->count);
    return true;
}

bool calibration_solve(const point_pair *points, size_t count, const rig *given, unsigned locked, solution *result,
                       point_fit *fits, scrim_status *status)
{
    if (!check_points(points, count, status))
        return false;
    const spread world = spread_of(points, count, false);
    point_pair *centred = memory_zeroed(count * sizeof *centred);
    size_t *numbers = memory_zeroed(count * sizeof *numbers);
    rig start = *given;
    for (int axis = 0; axis < 3; axis++)
        start.position[axis] = (given->position[axis] - world.centre.at[axis]) / world.extents[2];
    for (size_t i = 0; i < count; i++) {
        centred[numbers[i] = i] = points[i];
        for (int axis = 0; axis < 3; axis++)
            centred[i].world[axis] = (points[i].world[axis] - world.centre.at[axis]) / world.extents[2];
    }
    fitting task = {centred, count, &start};
    *result = (solution){.found = start};
    const bool good = solve_centred(&task, centred, numbers, locked, result, status);
    for (size_t i = 0; good && i < count; i++) {
        const double error = sqrt(fit_point_error(&result->found, &centred[i]));
        fits[numbers[i]] = (point_fit){error < FIT_BEHIND ? error : INFINITY, i >= task.count};
    }
    for (int axis = 0; axis < 3; axis++)
        result->found.position[axis] = result->found.position[axis] * world.extents[2] + world.centre.at[axis];
    free(centred);
    free(numbers);
    return good;
}
