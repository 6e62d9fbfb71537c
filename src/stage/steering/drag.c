#include "stage/handles.h"

#include <cglm/affine.h>

#include "base/memory.h"
#include "geometry/pose.h"
#include "steering/sight.h"

static const float least_factor = 0.001F;

typedef struct dragging {
    handle_drag drag;
    const camera_view *view;
    int axis;  /* the first that the handle has */
    vec3 line; /* towards the camera */
    mat4 from_parent, to_parent;
} dragging;

static float snapped(float value, float step)
{
    return step > 0 ? roundf(value / step) * step : value;
}

/* Where a pixel's ray meets a plane through the origin, from there. Past the horizon, it is as far as the camera sees.
 */
static void place_on_plane(dragging *work, const float pixel[2], vec3 normal, vec3 place)
{
    ray along = camera_ray(work->view, pixel);
    glm_vec3_sub(along.origin, work->drag.frame.origin, place);
    const float distance = -glm_vec3_dot(place, normal) / glm_vec3_dot(along.direction, normal);
    glm_vec3_muladds(along.direction, distance > 0 && distance < along.far ? distance : along.far, place);
    glm_vec3_muladds(normal, -glm_vec3_dot(place, normal), place);
}

/* Both ends of the drag, on the handle's own plane, or for a line, on the one through it that best faces the camera. */
static void find_places(dragging *work, vec3 from, vec3 to)
{
    const unsigned handle = work->drag.handle;
    vec3 normal, *axes = work->drag.frame.axes;
    glm_vec3_copy((float *)work->view->to_stage[2], normal);
    if (handle == 1U << work->axis && work->drag.frame.tool == TOOL_ROTATE) {
        glm_vec3_copy(axes[work->axis], normal);
    } else if (handle == 1U << work->axis) {
        glm_vec3_copy(work->line, normal);
        glm_vec3_muladds(axes[work->axis], -glm_vec3_dot(normal, axes[work->axis]), normal);
        glm_vec3_normalize(normal);
    } else if (handle != HANDLE_ALL) {
        glm_vec3_copy(axes[__builtin_ctz(~handle)], normal);
    }
    place_on_plane(work, work->drag.from, normal, from);
    place_on_plane(work, work->drag.to, normal, to);
}

static void move(dragging *work, transform *pose)
{
    vec3 from, to, moved = {0};
    find_places(work, from, to);
    glm_vec3_sub(to, from, to);
    for (int axis = 0; axis < 3; axis++) {
        float *along = work->drag.frame.axes[axis];
        const float start = glm_vec3_dot(work->drag.frame.origin, along);
        if (work->drag.handle >> axis & 1)
            glm_vec3_muladds(along, snapped(start + glm_vec3_dot(to, along), work->drag.snap) - start, moved);
    }
    glm_mat4_mulv3(work->to_parent, moved, 0, moved);
    glm_vec3_add(pose->position, moved, pose->position);
}

/* Carries the entity's origin by a map of the stage that holds the handles' origin still. */
static void carry(dragging *work, mat4 map, transform *pose)
{
    vec3 away, moved;
    glm_mat4_mulv3(work->from_parent, pose->position, 1, away);
    glm_vec3_sub(away, work->drag.frame.origin, away);
    glm_mat4_mulv3(map, away, 0, moved);
    glm_vec3_sub(moved, away, moved);
    glm_mat4_mulv3(work->to_parent, moved, 0, moved);
    glm_vec3_add(pose->position, moved, pose->position);
}

static float find_radians(dragging *work)
{
    float *axis = work->drag.frame.axes[work->axis];
    vec3 from, to, across;
    if (fabsf(glm_vec3_dot(axis, work->line)) > 0.25F) {
        find_places(work, from, to);
        glm_vec3_cross(from, to, across);
        return atan2f(glm_vec3_dot(across, axis), glm_vec3_dot(from, to));
    }
    /* A ring that is seen edge on is a wheel, whose near side follows the pointer. */
    glm_vec3_crossn(axis, work->line, across);
    place_on_plane(work, work->drag.from, work->line, from);
    place_on_plane(work, work->drag.to, work->line, to);
    return (glm_vec3_dot(to, across) - glm_vec3_dot(from, across)) /
           (sight_handle_pixels(work->view) * sight_metres_per_pixel(work->view, work->drag.frame.origin));
}

/* Of all the degrees that give a rotation, those nearest to `degrees`, so that the numbers do not leap. */
static void set_degrees(mat4 rotation, float degrees[3])
{
    double turn[3][3], ways[2][3], apart[2] = {0};
    for (int i = 0; i < 9; i++)
        turn[i / 3][i % 3] = rotation[i % 3][i / 3];
    pose_degrees(turn, ways[0]);
    for (int i = 0; i < 3; i++)
        ways[1][i] = i ? 180 + ways[0][i] : 180 - ways[0][i];
    for (int i = 0; i < 6; i++) {
        double *each = &ways[i / 3][i % 3];
        *each = degrees[i % 3] + remainder(*each - degrees[i % 3], 360);
        apart[i / 3] += fabs(*each - degrees[i % 3]);
    }
    for (int i = 0; i < 3; i++)
        degrees[i] = (float)ways[apart[1] < apart[0]][i];
}

static void rotate(dragging *work, transform *pose)
{
    const float radians = glm_rad(snapped(glm_deg(find_radians(work)), work->drag.snap));
    mat4 turn, own;
    vec3 axis;
    glm_rotate_make(turn, radians, work->drag.frame.axes[work->axis]);
    carry(work, turn, pose);
    glm_mat4_mulv3(work->to_parent, work->drag.frame.axes[work->axis], 0, axis);
    glm_rotate_make(turn, glm_mat4_det(work->to_parent) < 0 ? -radians : radians, axis);
    pose_matrix(GLM_VEC3_ZERO, pose->rotation, GLM_VEC3_ONE, own);
    glm_mat4_mul(turn, own, own);
    set_degrees(own, pose->rotation);
}

static float find_factor(dragging *work)
{
    const float *from = work->drag.from, *to = work->drag.to;
    if (work->drag.handle == HANDLE_ALL) /* a handle's length to the right or up doubles it */
        return exp2f(CLAMP((to[0] - from[0] + from[1] - to[1]) / sight_handle_pixels(work->view), -10, 10));
    vec3 first, last;
    find_places(work, first, last);
    float *axis = work->drag.frame.axes[work->axis];
    const float factor = glm_vec3_dot(last, axis) / glm_vec3_dot(first, axis);
    return isfinite(factor) ? factor : 1;
}

/* It never flattens or mirrors. */
static void scale(dragging *work, transform *pose)
{
    const float step = work->drag.snap, factor = MAX(1 + snapped(find_factor(work) - 1, step), least_factor);
    for (int axis = 0; axis < 3; axis++)
        pose->scale[axis] *= work->drag.handle >> axis & 1 ? factor : 1;
    mat4 spread;
    glm_scale_make(spread, (vec3){factor, factor, factor});
    if (work->drag.handle == HANDLE_ALL)
        carry(work, spread, pose);
}

void handles_drag(const handle_drag *drag, const camera_view *view, stage_state now, transform *pose)
{
    dragging work = {*drag, view, __builtin_ctz(drag->handle)};
    sight_line(view, drag->frame.origin, work.line);
    stage_matrix(now, pose->parent, work.from_parent);
    glm_mat4_inv(work.from_parent, work.to_parent);
    (drag->frame.tool == TOOL_MOVE ? move : drag->frame.tool == TOOL_ROTATE ? rotate : scale)(&work, pose);
}
