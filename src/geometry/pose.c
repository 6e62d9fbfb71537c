#include "geometry/pose.h"

#include <cglm/vec3.h>
#include <math.h>

static const double radians_per_degree = M_PI / 180;

void pose_turn(const double degrees[3], double turn[3][3])
{
    double sines[3], cosines[3];
    for (int i = 0; i < 3; i++) {
        sines[i] = sin(fmod(degrees[i], 360) * radians_per_degree);
        cosines[i] = cos(fmod(degrees[i], 360) * radians_per_degree);
    }
    const double sx = sines[0], sy = sines[1], sz = sines[2], cx = cosines[0], cy = cosines[1], cz = cosines[2];
    const double rows[3][3] = {{cy * cz + sy * sx * sz, sy * sx * cz - cy * sz, sy * cx},
                               {cx * sz, cx * cz, -sx},
                               {cy * sx * sz - sy * cz, sy * sz + cy * sx * cz, cy * cx}};
    for (int i = 0; i < 9; i++)
        turn[i / 3][i % 3] = rows[i / 3][i % 3];
}

void pose_degrees(const double turn[3][3], double degrees[3])
{
    double level = hypot(turn[1][0], turn[1][1]);
    degrees[0] = atan2(-turn[1][2], level) / radians_per_degree;
    degrees[1] = (level > 1e-7 ? atan2(turn[0][2], turn[2][2]) : atan2(-turn[2][0], turn[0][0])) / radians_per_degree;
    degrees[2] = level > 1e-7 ? atan2(turn[1][0], turn[1][1]) / radians_per_degree : 0;
}

void pose_matrix(const float position[3], const float degrees[3], const float scale[3], mat4 matrix)
{
    double turn[3][3];
    pose_turn((double[3]){degrees[0], degrees[1], degrees[2]}, turn);
    for (int column = 0; column < 3; column++) {
        for (int row = 0; row < 3; row++)
            matrix[column][row] = (float)(turn[row][column] * scale[column]);
        matrix[column][3] = 0;
        matrix[3][column] = position[column];
    }
    matrix[3][3] = 1;
}

/* Takes away the noise of floats, so that 90 is not written as 90.00001, nor 0 as -0. */
static float tidied(double number, double step)
{
    double whole = round(number / step) * step;
    return (float)(fabs(number - whole) <= fmax(step / 100, fabs(number) * 2e-7) ? whole : number) + 0.0F;
}

bool pose_of_matrix(mat4 matrix, float position[3], float degrees[3], float scale[3])
{
    vec3 across;
    glm_vec3_cross(matrix[1], matrix[2], across);
    double turn[3][3], angles[3];
    for (int column = 0; column < 3; column++) {
        float *next = matrix[(column + 1) % 3], length = glm_vec3_norm(matrix[column]);
        if (!(fabsf(glm_vec3_dot(matrix[column], next)) < 1e-5F * length * glm_vec3_norm(next)) ||
            !isfinite(length + matrix[3][column]))
            return false;
        length *= column == 0 && glm_vec3_dot(across, matrix[0]) < 0 ? -1 : 1;
        for (int row = 0; row < 3; row++)
            turn[row][column] = (double)matrix[column][row] / length;
        scale[column] = fabsf(length) < 0.01F ? length : tidied(length, 1e-5);
        position[column] = tidied(matrix[3][column], 1e-4);
    }
    pose_degrees((const double(*)[3])turn, angles);
    for (int axis = 0; axis < 3; axis++)
        degrees[axis] = tidied(angles[axis], 1e-3);
    return true;
}
