#include "show/camera.h"

#include <cglm/affine.h>
#include <cglm/cam.h>

static const scrim_field camera_fields[] = {
    SCRIM_FIELD(camera, resolution, .initial = "[1920, 1080]", .min = 1, .max = PICTURE_MAX_SIDE, .unit = "pixels",
                .help = "Width and height."),
    SCRIM_FIELD(camera, fov, .initial = "60", .min = 0.125, .max = 175, .unit = "degrees", .live = true,
                .help = "Its field of view, from the left edge to the right."),
    SCRIM_FIELD(camera, near, .initial = "0.1", .min = 0.001, .max = 1e6, .unit = "metres",
                .help = "It sees nothing nearer."),
    SCRIM_FIELD(camera, far, .initial = "1000", .min = 0.001, .max = 1e6, .unit = "metres",
                .help = "It sees nothing farther."),
    SCRIM_FIELD(camera, width, .initial = "10", .min = 0.001, .max = 1e6, .unit = "metres", .live = true,
                .help = "What it sees from the left edge to the right in a parallel projection."),
};

static const char *check_camera(const void *value, scrim_status *status)
{
    const camera *given = value;
    if (given->far > given->near)
        return NULL;
    status_set(status, "must be more than `near`, which is %g, not %g", given->near, given->far);
    return "far";
}

const scrim_component_desc camera_desc =
    SCRIM_COMPONENT(camera, .name = "camera", SCRIM_FIELDS(camera_fields), .needs = SCRIM_NAMES("transform"),
                    .implements = SCRIM_ROLES({"role"}), .check = check_camera,
                    .help = "A point of view on the stage. It looks down its own -z.");

bool camera_view_of(stage_state now, scrim_entity entity, bool parallel, const int size[2], camera_view *view)
{
    camera given;
    if (!STAGE_READ(now, entity, camera, &given))
        return false;
    size = size ? size : given.resolution;
    float right = parallel ? given.width / 2 : tanf(glm_rad(given.fov) / 2);
    float top = right * (float)size[1] / (float)size[0], near = given.near;
    *view = (camera_view){parallel, {size[0], size[1]}, near, given.far, {right, top}};
    stage_rigid_matrix(now, entity, view->to_stage);
    glm_mat4_copy(view->to_stage, view->to_camera);
    glm_inv_tr(view->to_camera);
    if (parallel)
        glm_ortho(-right, right, -top, top, near, given.far, view->projection);
    else
        glm_frustum(-right * near, right * near, -top * near, top * near, near, given.far, view->projection);
    glm_mat4_mul(view->projection, view->to_camera, view->to_clip);
    return true;
}

ray camera_ray(const camera_view *self, const float pixel[2])
{
    float x = (2 * pixel[0] / (float)self->size[0] - 1) * self->reach[0];
    float y = (1 - 2 * pixel[1] / (float)self->size[1]) * self->reach[1];
    ray own = self->parallel ? (ray){{x, y, 0}, {0, 0, -1}} : (ray){{0, 0, 0}, {x, y, -1}};
    float slant = glm_vec3_norm(own.direction);
    ray made = {.near = self->near * slant, .far = self->far * slant};
    glm_mat4_mulv3((vec4 *)self->to_stage, own.origin, 1, made.origin);
    glm_mat4_mulv3((vec4 *)self->to_stage, own.direction, 0, made.direction);
    glm_vec3_divs(made.direction, slant, made.direction);
    return made;
}

bool camera_project(const camera_view *self, const float point[3], float pixel[2])
{
    vec3 own;
    glm_mat4_mulv3((vec4 *)self->to_camera, (float *)point, 1, own);
    if (!(-own[2] >= self->near && -own[2] <= self->far))
        return false;
    float ahead = self->parallel ? 1 : -own[2];
    pixel[0] = (1 + own[0] / ahead / self->reach[0]) * (float)self->size[0] / 2;
    pixel[1] = (1 - own[1] / ahead / self->reach[1]) * (float)self->size[1] / 2;
    return true;
}
