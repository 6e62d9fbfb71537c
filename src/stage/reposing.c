#include "stage/reposing.h"

#include <cglm/mat4.h>

#include "geometry/pose.h"
#include "geometry/triple.h"

static triple carried(mat4 matrix, triple direction)
{
    triple sum = {{0}};
    for (int i = 0; i < 3; i++)
        sum = triple_add(sum, (triple){{matrix[i][0], matrix[i][1], matrix[i][2]}}, direction.at[i]);
    return sum;
}

void repose_lens(stage_state now, scrim_entity entity, const double place[3], const double turn[3][3],
                 double position[3], double degrees[3])
{
    transform own = {0};
    STAGE_READ(now, entity, transform, &own);
    mat4 parent;
    stage_matrix(now, own.parent, parent);
    repose_within(parent, place, turn, position, degrees);
}

void repose_within(mat4 parent, const double place[3], const double turn[3][3], double position[3], double degrees[3])
{
    mat4 to_parent;
    glm_mat4_inv(parent, to_parent);

    /* A rigid frame keeps the z axis, and the plane of that and y. */
    triple axes[3];
    for (int i = 1; i < 3; i++)
        axes[i] = carried(to_parent, (triple){{turn[0][i], turn[1][i], turn[2][i]}});
    axes[2] = triple_unit(axes[2]);
    axes[0] = triple_unit(triple_cross(axes[1], axes[2]));
    axes[1] = triple_cross(axes[2], axes[0]);

    double own_turn[3][3];
    const triple moved = carried(to_parent, triple_of(place));
    for (int row = 0; row < 3; row++) {
        position[row] = moved.at[row] + to_parent[3][row];
        for (int column = 0; column < 3; column++)
            own_turn[row][column] = axes[column].at[row];
    }
    pose_degrees(own_turn, degrees);
}
