#include "stage/viewpoints.h"

#include <cglm/affine.h>
#include <cglm/box.h>

#include "base/memory.h"
#include "geometry/pose.h"
#include "show/projector.h"
#include "show/steering.h"

bool viewpoint_focus(stage_state now, scrim_entity camera_entity, float point[3])
{
    camera_view view;
    if (!camera_view_of(now, camera_entity, false, NULL, &view))
        return false;
    const orbit *around = GET(now.world, camera_entity, orbit);
    around = around ? around : ecs_type_of(now.world, COMPONENT(orbit))->defaults;
    glm_mat4_mulv3(view.to_stage, (vec3){0, 0, -around->distance}, 1, point);
    return true;
}

static viewpoint viewpoint_of(mat4 frame)
{
    viewpoint found = {{frame[3][0], frame[3][1], frame[3][2]}};
    double turn[3][3];
    for (int i = 0; i < 9; i++)
        turn[i / 3][i % 3] = frame[i % 3][i / 3];
    pose_degrees(turn, found.rotation);
    return found;
}

/* A camera has no shift, so it is turned to the middle of the projector's picture. */
static void turn_to_picture(const projector *thrower, mat4 frame, vec2 reach)
{
    const lens glass = projector_lens(thrower);
    double middle[2] = {0, 0};
    lens_direction_of_pixel(&glass, (double[]){glass.width / 2, glass.height / 2}, middle);
    glm_rotate_y(frame, (float)-atan(middle[0]), frame);
    glm_rotate_x(frame, (float)-atan(middle[1] / hypot(1, middle[0])), frame);
    reach[0] = (float)(0.5 / glass.throw_ratio);
    reach[1] = reach[0] * (float)(glass.height / glass.width);
}

bool viewpoint_through(stage_state now, scrim_entity entity, const int size[2], viewpoint *found, double *fov)
{
    camera_view view;
    projector thrower;
    if (STAGE_READ(now, entity, projector, &thrower)) {
        stage_rigid_matrix(now, entity, view.to_stage);
        turn_to_picture(&thrower, view.to_stage, view.reach);
    } else if (!camera_view_of(now, entity, false, NULL, &view)) {
        return false;
    }
    *found = viewpoint_of(view.to_stage);
    *fov = glm_deg(2 * atanf(MAX(view.reach[0], view.reach[1] * (float)size[0] / (float)size[1])));
    return true;
}

bool viewpoint_facing(stage_state now, const scrim_entity *entities, size_t count, const lens *glass, viewpoint *found,
                      double size[2])
{
    mat4 frame = GLM_MAT4_IDENTITY_INIT, to_frame = GLM_MAT4_IDENTITY_INIT;
    vec3 box[2], own[2], middle;
    glm_aabb_invalidate(box);
    for (size_t i = 0; i < count; i++) {
        stage_solid placed;
        if (!stage_solid_of(now, entities[i], &placed))
            continue;
        if (!glm_aabb_isvalid(box)) {
            stage_rigid_matrix(now, entities[i], frame);
            glm_mat4_inv(frame, to_frame);
        }
        glm_mat4_mul(to_frame, placed.matrix, placed.matrix);
        glm_aabb_transform((vec3 *)placed.mesh->bounds, placed.matrix, own);
        glm_aabb_merge(box, own, box);
    }
    if (!glm_aabb_isvalid(box))
        return false;
    glm_aabb_center(box, middle);
    size[0] = box[1][0] - box[0][0];
    size[1] = box[1][1] - box[0][1];
    const double width = MAX(size[0], size[1] * glass->width / glass->height);
    glm_translate(frame, (vec3){middle[0], middle[1], box[1][2] + (float)(width * glass->throw_ratio)});
    *found = viewpoint_of(frame);
    found->distance = width * glass->throw_ratio;
    return true;
}

bool viewpoint_pixel(stage_state now, scrim_entity entity, const float point[3], float pixel[2])
{
    camera_view view;
    projector thrower;
    if (!STAGE_READ(now, entity, projector, &thrower))
        return camera_view_of(now, entity, false, NULL, &view) && camera_project(&view, point, pixel);
    mat4 frame;
    vec3 own;
    stage_rigid_matrix(now, entity, frame);
    glm_inv_tr(frame);
    glm_mat4_mulv3(frame, (float *)point, 1, own);
    const lens glass = projector_lens(&thrower);
    double landed[2] = {0, 0};
    const bool seen = lens_project(&glass, (double[]){own[0], own[1], own[2]}, landed);
    pixel[0] = (float)landed[0];
    pixel[1] = (float)landed[1];
    return seen;
}
