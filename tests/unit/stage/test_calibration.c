#include "kit.h"

#include <math.h>

#include "geometry/pose.h"
#include "stage/calibration.h"

enum { MOST = 40 };

typedef struct trial {
    uint64_t seed;
    rig truth, given;
    point_pair points[MOST];
    size_t count;
    solution result;
    point_fit fits[MOST];
    scrim_status status;
} trial;

static double between(trial *self, double low, double high)
{
    return low + (high - low) * random_below(&self->seed, 1000001) / 1e6;
}

static double bell(trial *self)
{
    return between(self, -1, 1) + between(self, -1, 1) + between(self, -1, 1);
}

/* A projector that hangs any way up, and a show that knows nothing of it. */
static trial trial_of(uint64_t seed, bool distorted)
{
    trial self = {seed * 7919 + 1, .given = {.turn = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .glass = {1920, 1080, 1.5}}};
    double numbers[11];
    for (int i = 0; i < 11; i++)
        numbers[i] = between(&self, -1, 1);
    self.truth = (rig){{20 * numbers[0], 20 * numbers[1], 20 * numbers[2]},
                       .glass = {1920,
                                 1080,
                                 1.4 * exp(0.6 * numbers[6]),
                                 {0.2 * numbers[7], 0.5 * numbers[8]},
                                 {0.08 * numbers[9] * distorted, 0.01 * numbers[10] * distorted}}};
    pose_turn((double[]){90 * numbers[3], 180 * numbers[4], 180 * numbers[5]}, self.truth.turn);
    return self;
}

/* Where a pixel's ray meets the plane that is `depth` ahead on the axis, and leans by `lean`. */
static point_pair point_at(const rig *truth, double x, double y, double depth, double lean)
{
    point_pair point = {.pixel = {x, y}};
    double direction[2];
    assert_true(lens_direction_of_pixel(&truth->glass, point.pixel, direction));
    depth /= 1 + lean * (direction[0] + 0.5 * direction[1]);
    for (int i = 0; i < 3; i++)
        point.world[i] = truth->position[i] + depth * (truth->turn[i][0] * direction[0] -
                                                       truth->turn[i][1] * direction[1] - truth->turn[i][2]);
    return point;
}

/* The first four are near the corners. */
static void mark(trial *self, size_t count, double depth_range, double lean, double noise)
{
    for (size_t i = self->count = 0; i < count; i++, self->count++) {
        const double x = i < 4 ? between(self, 0, 0.2) + 0.8 * (double)(i & 1) : between(self, 0, 1);
        const double y = i < 4 ? between(self, 0, 0.2) + 0.4 * (double)(i & 2) : between(self, 0, 1);
        self->points[i] = point_at(&self->truth, 1920 * x, 1080 * y, 8 + between(self, -1, 1) * depth_range, lean);
        self->points[i].pixel[0] += noise * bell(self);
        self->points[i].pixel[1] += noise * bell(self);
    }
}

static bool solve(trial *self, unsigned locked)
{
    return calibration_solve(self->points, self->count, &self->given, locked, &self->result, self->fits, &self->status);
}

static double error_at(const rig *found, point_pair point)
{
    double seen[3] = {0}, pixel[2];
    for (int i = 0; i < 9; i++)
        seen[i % 3] += found->turn[i / 3][i % 3] * (point.world[i / 3] - found->position[i / 3]);
    return lens_project(&found->glass, seen, pixel) ? hypot(pixel[0] - point.pixel[0], pixel[1] - point.pixel[1])
                                                    : INFINITY;
}

static double unseen_error(trial *self, double depth_range, double lean)
{
    double sum = 0;
    for (int i = 0; i < 20; i++) {
        const double x = between(self, 100, 1820), y = between(self, 100, 980);
        sum +=
            error_at(&self->result.found, point_at(&self->truth, x, y, 8 + between(self, -1, 1) * depth_range, lean));
    }
    return sum / 20;
}

static void exact_points_give_the_rig_however_it_hangs(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 40; seed++) {
        trial self = trial_of(seed, true);
        mark(&self, 12, 2, 0, 0);
        assert_true(solve(&self, 0));
        assert_int_equal(self.result.solved, PART_ALL);
        assert_true(unseen_error(&self, 3, 0) < 0.01);
        assert_true(fabs(self.result.found.glass.throw_ratio - self.truth.glass.throw_ratio) < 1e-4);
    }
}

static void noisy_points_give_errors_like_the_noise_and_no_outlier(void **state)
{
    (void)state;
    double sum = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        trial self = trial_of(seed, true);
        mark(&self, 12, 2, 0, 0.5);
        assert_true(solve(&self, 0));
        for (size_t i = 0; i < self.count; i++) {
            assert_false(self.fits[i].outlier);
            assert_true(fabs(self.fits[i].error - error_at(&self.result.found, self.points[i])) < 1e-6);
        }
        sum += unseen_error(&self, 2, 0);
    }
    assert_true(sum / 40 < 0.9);
}

static void outliers_are_named_and_left_out(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 30; seed++) {
        trial self = trial_of(seed, true);
        mark(&self, 16, 2, 0, 0.3);
        const size_t first = seed % 16, second = seed % 3 ? first : (first + 5) % 16;
        self.points[first].pixel[0] += seed % 2 ? 25 : -700;
        self.points[second].pixel[1] += 20;
        assert_true(solve(&self, 0));
        for (size_t i = 0; i < self.count; i++)
            assert_int_equal(self.fits[i].outlier, i == first || i == second);
        assert_true(self.result.rms < 0.6 && self.fits[first].error > 15);
    }
}

static void a_plane_fits_but_leaves_part_of_the_lens_as_it_was(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 30; seed++) {
        trial self = trial_of(seed, false);
        const double lean = seed % 2 ? 0.5 : 0;
        mark(&self, 10, 0, lean, seed % 3 ? 0.3 : 0);
        assert_true(solve(&self, 0));
        assert_true(self.result.flat && (self.result.undetermined & (PART_SHIFT_X | PART_SHIFT_Y)));
        assert_true(self.result.found.glass.shift[0] == 0 || self.result.found.glass.shift[1] == 0);
        if (lean == 0)
            assert_true((self.result.undetermined & PART_THROW) && self.result.found.glass.throw_ratio == 1.5);
        assert_true(unseen_error(&self, 0, lean) < 1.5);
    }
}

static void few_points_solve_the_pose_with_the_lens_that_is_given(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 30; seed++) {
        trial self = trial_of(seed, true);
        self.given.glass = self.truth.glass;
        for (int i = 0; i < 3; i++) /* three points fit up to four poses */
            self.given.position[i] = self.truth.position[i] + 0.02;
        mark(&self, 3 + seed % 3, 2, 0, 0);
        assert_true(solve(&self, 0));
        assert_true(unseen_error(&self, 2, 0) < 0.05);
        assert_true((self.result.too_few & PART_K1) && (self.count > 3 || (self.result.too_few & PART_THROW)));
        assert_true(self.result.unchecked || self.count > 3);
    }
}

static void what_is_locked_stays(void **state)
{
    (void)state;
    const unsigned locks[] = {PART_POSITION, PART_ROTATION, PART_THROW, PART_SHIFT_X | PART_SHIFT_Y, PART_K1 | PART_K2};
    for (uint64_t seed = 0; seed < 20; seed++) {
        trial self = trial_of(seed, true);
        mark(&self, 12, 2, 0, 0.3);
        const rig *truth = &self.truth, *found = &self.result.found;
        const size_t offsets[] = {offsetof(rig, position), offsetof(rig, turn), offsetof(rig, glass.throw_ratio),
                                  offsetof(rig, glass.shift), offsetof(rig, glass.distortion)};
        const size_t counts[] = {3, 9, 1, 2, 2}, at = offsets[seed % 5] / sizeof(double);
        memcpy((double *)&self.given + at, (const double *)truth + at, counts[seed % 5] * sizeof(double));
        assert_true(solve(&self, locks[seed % 5]));
        assert_int_equal((self.result.solved | self.result.undetermined | self.result.too_few) & locks[seed % 5], 0);
        for (size_t i = at; i < at + counts[seed % 5]; i++)
            assert_true(fabs(((const double *)found)[i] - ((const double *)truth)[i]) < 1e-12);
        assert_true(unseen_error(&self, 2, 0) < 1.5);
    }
}

static void assert_refused(trial *self, const char *reason)
{
    assert_false(solve(self, 0));
    assert_contains(self->status.message, reason);
}

static void degenerate_points_are_refused_with_the_reason(void **state)
{
    (void)state;
    trial self = trial_of(1, false);
    mark(&self, 2, 2, 0, 0);
    assert_refused(&self, "there are 2");

    mark(&self, 10, 2, 0, 0);
    self.points[7] = self.points[2];
    assert_refused(&self, "points 2 and 7 are the same place");

    for (int i = 0; i < 10; i++)
        self.points[i] = point_at(&self.truth, 100 + 150 * i, 200 + 50 * i, 8, 0.3);
    assert_refused(&self, "the points lie on one line");

    for (int i = 0; i < 10; i++)
        self.points[i] = point_at(&self.truth, 100 + 150 * i, 500, 6 + i % 3, 0);
    assert_refused(&self, "pixels lie on one line");

    mark(&self, 12, 3, 0, 0);
    for (int i = 0; i < 12; i++)
        self.points[i].pixel[0] = 1920 - self.points[i].pixel[0];
    assert_refused(&self, "mirrored");

    for (int i = 0; i < 12; i++)
        self.points[i].pixel[i % 2] = between(&self, 0, 1000);
    assert_refused(&self, "no projector fits");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_points_give_the_rig_however_it_hangs),
        cmocka_unit_test(noisy_points_give_errors_like_the_noise_and_no_outlier),
        cmocka_unit_test(outliers_are_named_and_left_out),
        cmocka_unit_test(a_plane_fits_but_leaves_part_of_the_lens_as_it_was),
        cmocka_unit_test(few_points_solve_the_pose_with_the_lens_that_is_given),
        cmocka_unit_test(what_is_locked_stays),
        cmocka_unit_test(degenerate_points_are_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
