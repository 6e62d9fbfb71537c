#include "calibration/best_fit.h"

#include "algebra.h"
#include "base/memory.h"
#include "calibration/starts.h"

enum { REFINED_STARTS = 4, TRIANGLES = 4, SUSPECTS = 12, MOST_OUTLIERS = 16 };

typedef struct candidate {
    rig guess;
    double error;
} candidate;

static bool is_better(const fitting *task, const candidate *one, const candidate *other)
{
    const triple given = triple_of(task->given->position);
    if (fabs(one->error - other->error) > 1e-4 * (1 + one->error))
        return one->error < other->error;
    return triple_distance_squared(triple_of(one->guess.position), given) <
           triple_distance_squared(triple_of(other->guess.position), given);
}

static void try_start(const fitting *task, rig guess, candidate *best)
{
    const double error = fit_refine(task, &guess);
    if (is_better(task, &(candidate){guess, error}, best))
        *best = (candidate){guess, error};
}

/* A large one, with a corner at `first`. */
static void choose_triangle(const fitting *task, size_t first, const point_pair *three[3])
{
    three[0] = three[1] = three[2] = &task->points[first];
    for (int corner = 1; corner < 3; corner++) {
        double most = 0;
        const triple side = triple_add(triple_of(three[1]->world), triple_of(three[0]->world), -1);
        for (const point_pair *each = task->points; each < task->points + task->count; each++) {
            triple away = triple_add(triple_of(each->world), triple_of(three[0]->world), -1);
            away = corner == 2 ? triple_cross(away, side) : away;
            three[corner] = triple_dot(away, away) > most ? each : three[corner];
            most = MAX(most, triple_dot(away, away));
        }
    }
}

/* Keeps the list in rising order of an error that one wrong point cannot rule. */
static void shortlist(const fitting *task, rig guess, candidate list[REFINED_STARTS])
{
    fit_hold(task, &guess);
    candidate moving = {guess};
    for (size_t i = 0; i < task->count; i++)
        moving.error += sqrt(fit_point_error(&guess, &task->points[i]));
    for (int i = 0; i < REFINED_STARTS; i++) {
        if (moving.error < list[i].error) {
            const candidate displaced = list[i];
            list[i] = moving;
            moving = displaced;
        }
    }
}

static void try_triangles(const fitting *task, candidate *best)
{
    const double throws[] = {task->given->glass.throw_ratio, 0.35, 0.7, 1.4, 2.8, 5.6};
    candidate list[REFINED_STARTS];
    for (int i = 0; i < REFINED_STARTS; i++)
        list[i].error = INFINITY;
    const size_t triangles = task->count > 3 ? TRIANGLES : 1;
    for (size_t i = 0; i < triangles * (task->free & PART_THROW ? COUNT_OF(throws) : 1); i++) {
        const point_pair *three[3];
        choose_triangle(task, i % triangles * task->count / triangles, three);
        lens glass = task->given->glass;
        glass.throw_ratio = throws[i / triangles];
        rig poses[MOST_POSES];
        for (int pose = start_from_three(three, &glass, poses); pose-- > 0;)
            shortlist(task, poses[pose], list);
    }
    for (int i = 0; i < REFINED_STARTS && isfinite(list[i].error); i++)
        try_start(task, list[i].guess, best);
}

double fit_afresh(const fitting *task, rig *best)
{
    candidate found = {*task->given, INFINITY};
    try_start(task, *task->given, &found);
    rig guess;
    if (start_from_all(task, &guess))
        try_start(task, guess, &found);
    try_triangles(task, &found);
    *best = found.guess;
    return found.error;
}

static void swap_points(point_pair *points, size_t *numbers, size_t a, size_t b)
{
    const point_pair point = points[a];
    const size_t number = numbers[a];
    points[a] = points[b];
    numbers[a] = numbers[b];
    points[b] = point;
    numbers[b] = number;
}

/* Brings the points that fit worst to the front. */
static void line_up_suspects(const fitting *task, point_pair *points, size_t *numbers, const rig *fitted)
{
    for (size_t place = 0; place < MIN(task->count, SUSPECTS); place++)
        for (size_t i = place + 1; i < task->count; i++)
            if (fit_point_error(fitted, &points[i]) > fit_point_error(fitted, &points[place]))
                swap_points(points, numbers, i, place);
}

/* Leaves out the point without which the rest fit best. That need not be the one that fits worst, as a point at the
 * edge pulls the solution after it. */
static candidate leave_one_out(fitting *task, point_pair *points, size_t *numbers, const rig *fitted)
{
    line_up_suspects(task, points, numbers, fitted);
    const size_t suspects = MIN(task->count, SUSPECTS), last = --task->count;
    candidate best = {*fitted, INFINITY};
    size_t chosen = 0;
    for (size_t i = 0; i < suspects; i++) {
        swap_points(points, numbers, i, last);
        rig guess;
        candidate without = {*fitted, INFINITY};
        try_start(task, *fitted, &without);
        if (start_from_all(task, &guess))
            try_start(task, guess, &without);
        chosen = without.error < best.error ? i : chosen;
        best = without.error < best.error ? without : best;
        swap_points(points, numbers, i, last);
    }
    swap_points(points, numbers, chosen, last);
    try_triangles(task, &best);
    return best;
}

/* Whether chance would bring a fall in error like this to fewer than one in a thousand sets of points, by the F test,
 * and the point is far enough off for anybody to care. */
static bool is_outlier(const fitting *rest, double error_with, double error_without)
{
    const double chance = pow(error_without / error_with, fit_spare_count(rest) / 2.0) * (double)(rest->count + 1);
    return chance < 0.001 && error_with - error_without > 2 * 2;
}

double fit_without_outliers(fitting *task, point_pair *points, size_t *numbers, rig *best)
{
    candidate now;
    double error = now.error = fit_afresh(task, &now.guess);
    *best = now.guess;
    /* Two outliers hide each other, so it goes on past a point that seems innocent. */
    fitting rest = *task;
    const size_t fewest = task->count - MIN((task->count + 2) / 4, MOST_OUTLIERS);
    while (rest.count > fewest && fit_spare_count(&rest) > 3 && task->count - rest.count < 3) {
        const double error_with = now.error;
        now = leave_one_out(&rest, points, numbers, &now.guess);
        if (is_outlier(&rest, error_with, now.error)) {
            *task = rest;
            *best = now.guess;
            error = now.error;
        }
    }
    return error;
}
