#include "stage/handles.h"

#include <cglm/mat3.h>
#include <cglm/mat4.h>

#include "base/memory.h"
#include "steering/sight.h"

enum { RING_STROKES = 48 };

typedef struct layout {
    const camera_view *view;
    handle_set *set;
    float length; /* metres */
    vec3 facing;  /* how squarely each axis points at the camera */
} layout;

bool handles_have(handle_tool tool, handle_axes handle)
{
    const bool single = handle == HANDLE_X || handle == HANDLE_Y || handle == HANDLE_Z;
    return tool == TOOL_MOVE ? handle != HANDLE_NONE
                             : tool != TOOL_NONE && (single || (tool == TOOL_SCALE && handle == HANDLE_ALL));
}

bool handles_carry(const scrim_world *world, scrim_entity entity, const scrim_entity *list, size_t count)
{
    if (!stage_has(world, entity))
        return false;
    while (stage_has(world, entity = GET(world, entity, transform)->parent))
        for (size_t i = 0; i < count; i++)
            if (list[i].bits == entity.bits)
                return false;
    return true;
}

static bool find_frame(stage_state now, const selection *chosen, handle_frame *frame)
{
    const scrim_entity *list = chosen->entities.items;
    *frame = (handle_frame){chosen->tool, .axes = GLM_MAT3_IDENTITY_INIT};
    float count = 0;
    for (size_t i = 0; i < chosen->entities.count; i++) {
        if (!handles_carry(now.world, list[i], list, chosen->entities.count))
            continue;
        mat4 matrix;
        stage_rigid_matrix(now, list[i], matrix);
        if (count == 0 && (chosen->local || chosen->tool == TOOL_SCALE))
            glm_mat4_pick3(matrix, frame->axes);
        glm_vec3_lerp(frame->origin, matrix[3], 1 / ++count, frame->origin);
    }
    return count > 0;
}

/* Of a point that is `a` handle lengths along one axis, and `b` along the next. */
static bool pixel_of(const layout *work, int axis, float a, float b, vec2 pixel)
{
    vec3 point;
    glm_vec3_copy(work->set->frame.origin, point);
    glm_vec3_muladds(work->set->frame.axes[axis % 3], a * work->length, point);
    glm_vec3_muladds(work->set->frame.axes[(axis + 1) % 3], b * work->length, point);
    return camera_project(work->view, point, pixel);
}

static void add_outline(handle_set *set, handle_axes handle, vec2 *corners, int count)
{
    for (int i = 0; i < count; i++) {
        const float *from = corners[i], *to = corners[(i + 1) % count];
        set->strokes[set->count++] = (handle_stroke){handle, {{from[0], from[1]}, {to[0], to[1]}}};
    }
}

static void add_box(const layout *work, handle_axes handle, const vec2 at)
{
    const float half = sight_handle_pixels(work->view) / 16;
    add_outline(work->set, handle,
                (vec2[]){{at[0] - half, at[1] - half},
                         {at[0] + half, at[1] - half},
                         {at[0] + half, at[1] + half},
                         {at[0] - half, at[1] + half}},
                4);
}

static void add_arm(const layout *work, int axis)
{
    handle_stroke arm = {1U << axis};
    if (fabsf(work->facing[axis]) > 0.98F || !pixel_of(work, axis, 0.15F, 0, arm.ends[0]) ||
        !pixel_of(work, axis, 1, 0, arm.ends[1]))
        return;
    work->set->strokes[work->set->count++] = arm;
    const float *tip = arm.ends[1], angle = atan2f(tip[1] - arm.ends[0][1], tip[0] - arm.ends[0][0]);
    const float x = cosf(angle) * sight_handle_pixels(work->view) / 18,
                y = sinf(angle) * sight_handle_pixels(work->view) / 18;
    if (work->set->frame.tool == TOOL_SCALE)
        add_box(work, arm.handle, tip);
    else
        add_outline(work->set, arm.handle,
                    (vec2[]){{tip[0] - y, tip[1] + x}, {tip[0] + 3 * x, tip[1] + 3 * y}, {tip[0] + y, tip[1] - x}}, 3);
}

/* In the plane of an axis and the next. */
static void add_square(const layout *work, int axis)
{
    vec2 corners[4];
    bool seen = fabsf(work->facing[(axis + 2) % 3]) > 0.2F;
    for (int i = 0; i < 4; i++)
        seen &= pixel_of(work, axis, i == 1 || i == 2 ? 0.45F : 0.3F, i < 2 ? 0.3F : 0.45F, corners[i]);
    if (seen)
        add_outline(work->set, HANDLE_ALL ^ 1U << (axis + 2) % 3, corners, 4);
}

static void add_ring(const layout *work, int axis)
{
    vec2 corners[RING_STROKES];
    bool seen = true;
    for (int i = 0; i < RING_STROKES; i++) {
        const float angle = 2 * GLM_PIf * (float)i / RING_STROKES;
        seen &= pixel_of(work, axis + 1, cosf(angle), sinf(angle), corners[i]);
    }
    if (seen)
        add_outline(work->set, 1U << axis, corners, RING_STROKES);
}

bool handles_lay_out(stage_state now, const selection *chosen, const camera_view *view, handle_set *set)
{
    vec2 centre;
    set->count = 0;
    if (!chosen || chosen->tool == TOOL_NONE || !find_frame(now, chosen, &set->frame) ||
        !camera_project(view, set->frame.origin, centre))
        return false;
    layout work = {view, set, sight_handle_pixels(view) * sight_metres_per_pixel(view, set->frame.origin)};
    vec3 line;
    sight_line(view, set->frame.origin, line);
    for (int axis = 0; axis < 3; axis++)
        work.facing[axis] = glm_vec3_dot(line, set->frame.axes[axis]);
    for (int axis = 0; axis < 3; axis++) {
        (chosen->tool == TOOL_ROTATE ? add_ring : add_arm)(&work, axis);
        if (chosen->tool == TOOL_MOVE)
            add_square(&work, axis);
    }
    if (handles_have(chosen->tool, HANDLE_ALL))
        add_box(&work, HANDLE_ALL, centre);
    return set->count > 0;
}

handle_axes handles_at(const handle_set *set, const float pixel[2], const camera_view *view)
{
    /* It reaches across half of a square, so that the inside of one is a handle too. */
    float nearest = MAX(sight_reach_pixels(view), 0.08F * sight_handle_pixels(view));
    handle_axes found = HANDLE_NONE;
    for (const handle_stroke *each = set->strokes; each < set->strokes + set->count; each++) {
        const float distance = sight_distance_to_line(pixel, each->ends);
        found = distance < nearest ? each->handle : found;
        nearest = MIN(distance, nearest);
    }
    return found;
}
