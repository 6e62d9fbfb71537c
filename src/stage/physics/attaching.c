#include "stage/attaching.h"

#include <cglm/cglm.h>

#include "show/physics/collider.h"

static const float drop_metres = 3;

/* From the cube that runs from -1 to 1 to the box around it. It need not be a body yet. */
static bool find_box(stage_state now, scrim_entity entity, mat4 box)
{
    setup_body body;
    if (!stage_has(now.world, entity) || !collider_of(now, entity, &body))
        return false;
    collider_box(&body, box);
    return true;
}

static void find_bounds(mat4 box, vec3 bounds[2])
{
    glm_aabb_transform((vec3[2]){{-1, -1, -1}, {1, 1, 1}}, box, bounds);
}

bool attaching_joint(stage_state now, scrim_entity entity, scrim_entity other, float place[3])
{
    mat4 boxes[2];
    vec3 bounds[2][2];
    if (!find_box(now, entity, boxes[0]) || !find_box(now, other.bits ? other : entity, boxes[1]))
        return false;
    for (int i = 0; i < 2; i++)
        find_bounds(boxes[i], bounds[i]);
    for (int axis = 0; axis < 3; axis++)
        place[axis] =
            (fmaxf(bounds[0][0][axis], bounds[1][0][axis]) + fminf(bounds[0][1][axis], bounds[1][1][axis])) / 2;
    if (!other.bits)
        place[1] = bounds[0][1][1];
    return true;
}

static float steepness(vec4 side)
{
    return fabsf(side[1]) / glm_vec3_norm(side);
}

bool attaching_lines(stage_state now, scrim_entity entity, int count, hanging_line lines[ATTACHING_MOST_LINES])
{
    mat4 box, to_own;
    if ((count != 1 && count != 2 && count != ATTACHING_MOST_LINES) || !find_box(now, entity, box))
        return false;
    int up = 1;
    for (int axis = 0; axis < 3; axis++)
        up = steepness(box[axis]) > steepness(box[up]) ? axis : up;
    const int sides[2] = {up ? 0 : 1, up == 2 ? 1 : 2};
    const bool second_is_longer = glm_vec3_norm(box[sides[1]]) > 1.001F * glm_vec3_norm(box[sides[0]]);
    vec3 bounds[2];
    find_bounds(box, bounds);
    stage_matrix(now, entity, to_own);
    glm_mat4_inv(to_own, to_own);
    for (int i = 0; i < count; i++) {
        vec3 corner;
        corner[up] = copysignf(1, box[up][1]);
        corner[sides[second_is_longer]] = count < 2 ? 0 : i & 1 ? 1 : -1;
        corner[sides[!second_is_longer]] = count < 4 ? 0 : i & 2 ? 1 : -1;
        glm_mat4_mulv3(box, corner, 1, lines[i].top);
        glm_mat4_mulv3(to_own, lines[i].top, 1, lines[i].point);
        lines[i].top[1] = bounds[1][1] + drop_metres;
    }
    return true;
}
