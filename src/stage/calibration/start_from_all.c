#include "algebra.h"
#include "calibration/starts.h"

/* The rows of the matrix that takes a point to its pixel, which is in widths from the picture's centre. */
static bool find_matrix(const fitting *task, triple rows[3], triple *last_column)
{
    const lens *glass = &task->given->glass;
    square normal = {{0}}, vectors;
    for (const point_pair *each = task->points; each < task->points + task->count; each++) {
        const double point[4] = {each->world[0], each->world[1], each->world[2], 1};
        for (int axis = 0; axis < 2; axis++) {
            const double pixel = (each->pixel[axis] - (axis ? glass->height : glass->width) / 2) / glass->width;
            double row[12] = {0};
            for (int i = 0; i < 4; i++) {
                row[4 * axis + i] = point[i];
                row[8 + i] = -pixel * point[i];
            }
            square_add_row(normal, row, 12);
        }
    }
    double values[MOST_SIDE];
    square_eigen(normal, 12, values, vectors);
    const double *best = vectors[0];
    /* The centre of the points is ahead, at a depth of best[11]. */
    const double scale = copysign(1 / sqrt(triple_dot(triple_of(best + 8), triple_of(best + 8))), best[11]);
    for (size_t i = 0; i < 3; i++) {
        rows[i] = triple_times(triple_of(best + 4 * i), scale);
        last_column->at[i] = best[4 * i + 3] * scale;
    }
    return values[1] > 1e-9 * values[11] && isfinite(scale);
}

bool start_from_all(const fitting *task, rig *guess)
{
    triple rows[3], moved;
    if (task->count < 6 || !find_matrix(task, rows, &moved))
        return false;
    const triple ahead = rows[2];
    const double centre[2] = {triple_dot(rows[0], ahead), triple_dot(rows[1], ahead)};
    const triple down = triple_unit(triple_add(rows[1], ahead, -centre[1])), right = triple_cross(down, ahead);
    const double throws[2] = {triple_dot(rows[0], right), triple_dot(rows[1], down)};
    if (!(throws[0] > 0.01 && throws[1] > 0.01))
        return false;

    *guess = *task->given;
    guess->glass.throw_ratio = sqrt(throws[0] * throws[1]);
    guess->glass.shift[0] = -centre[0];
    guess->glass.shift[1] = centre[1] * guess->glass.width / guess->glass.height;
    triple position = triple_times(ahead, -moved.at[2]);
    position = triple_add(position, right, (centre[0] * moved.at[2] - moved.at[0]) / throws[0]);
    position = triple_add(position, down, (centre[1] * moved.at[2] - moved.at[1]) / throws[1]);
    for (int i = 0; i < 3; i++) {
        guess->position[i] = position.at[i];
        guess->turn[i][0] = right.at[i];
        guess->turn[i][1] = -down.at[i];
        guess->turn[i][2] = -ahead.at[i];
    }
    return true;
}
