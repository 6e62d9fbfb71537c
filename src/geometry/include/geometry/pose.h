/* Poses on the stage, which is in metres, right-handed, with y up. Matrices are cglm's: an array of columns. */
#pragma once

#include <cglm/types.h>
#include <stdbool.h>

/* The rotation Ry * Rx * Rz, from degrees about x, y and z, as an array of rows. */
void pose_turn(const double degrees[3], double turn[3][3]);
/* The degrees that give a rotation, with the pitch within 90 of level. Looking straight up or down, the roll is 0. */
void pose_degrees(const double turn[3][3], double degrees[3]);

/* T * Ry * Rx * Rz * S. */
void pose_matrix(const float position[3], const float degrees[3], const float scale[3], mat4 matrix);
/* The reverse, with any mirroring in x. False if the matrix shears or flattens, as no pose that can be told does. */
bool pose_of_matrix(mat4 matrix, float position[3], float degrees[3], float scale[3]);
