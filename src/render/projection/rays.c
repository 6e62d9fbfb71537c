/* Undoing distortion takes a search, so it is done at the corners of squares that are small enough to interpolate. */
#include "projection/rays.h"

#include <math.h>

typedef struct filling {
    const optics *through;
    int left, top;
    ray_rows out;
    double tolerance;
} filling;

static void solve(const filling *work, int x, int y, double direction[2])
{
    if (!optics_direction_of_pixel(work->through, (double[2]){work->left + x + 0.5, work->top + y + 0.5}, direction))
        direction[0] = direction[1] = NAN;
}

/* The corners are top left, top right, bottom left and bottom right, and `size` pixels apart. */
static void interpolate(const filling *work, int left, int top, int size, double corners[4][2])
{
    for (int axis = 0; axis < 2; axis++)
        for (int y = 0; y < size; y++) {
            const double down = (double)y / size;
            const double first = corners[0][axis] + (corners[2][axis] - corners[0][axis]) * down;
            const double step = (corners[1][axis] + (corners[3][axis] - corners[1][axis]) * down - first) / size;
            float *out = (axis ? work->out.y : work->out.x) + (top + y) * work->out.down + left * work->out.across;
            for (int x = 0; x < size; x++)
                out[x * work->out.across] = (float)(first + step * x);
        }
}

static void fill_square(const filling *work, int left, int top, int size)
{
    double corners[4][2], middle[2];
    solve(work, left + size / 2, top + size / 2, middle);
    if (size == 1) {
        work->out.x[top * work->out.down + left * work->out.across] = (float)middle[0];
        work->out.y[top * work->out.down + left * work->out.across] = (float)middle[1];
        return;
    }
    for (int i = 0; i < 4; i++) {
        solve(work, left + i % 2 * size, top + i / 2 * size, corners[i]);
        middle[0] -= corners[i][0] / 4;
        middle[1] -= corners[i][1] / 4;
    }
    if (fabs(middle[0]) + fabs(middle[1]) <= work->tolerance) {
        interpolate(work, left, top, size, corners);
        return;
    }
    const int part = size > 4 ? size / 2 : 1;
    for (int y = 0; y < size; y += part)
        for (int x = 0; x < size; x += part)
            fill_square(work, left + x, top + y, part);
}

void rays_fill(const optics *through, int left, int top, int width, ray_rows out)
{
    const filling work = {through, left, top, out, 0.005 / (through->ideal.throw_ratio * through->ideal.width)};
    for (int x = 0; x < width; x += RAY_CELL)
        fill_square(&work, x, 0, RAY_CELL);
}
