#include "geometry/pose.h"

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
