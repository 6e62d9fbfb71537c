/* Colliders as wireframes. */
#include "physics/rigging.h"

#include <cglm/cglm.h>

#include "show/physics/collider.h"
#include "show/stage_moment.h"

enum { DEGREES_A_STROKE = 10, MOST_EDGES = 2048 };

void pen_arc(pen with, const float middle[3], const float x[3], const float y[3], float from_degrees, float to_degrees)
{
    const float sweep = glm_clamp(to_degrees - from_degrees, -360, 360);
    const int strokes = (int)ceilf(fabsf(sweep) / DEGREES_A_STROKE);
    vec3 ends[2];
    for (int i = 0; strokes && i <= strokes; i++) {
        const float angle = glm_rad(from_degrees + sweep * (float)i / (float)strokes);
        for (int axis = 0; axis < 3; axis++)
            ends[i % 2][axis] = middle[axis] + x[axis] * cosf(angle) + y[axis] * sinf(angle);
        if (i)
            with.line(with.context, ends[0], ends[1]);
    }
}

static void draw_box(pen with, mat4 box)
{
    for (int edge = 0; edge < 12; edge++) {
        const int along = edge / 4;
        vec3 ends[2];
        for (int end = 0; end < 2; end++) {
            ends[end][along] = end ? 1 : -1;
            ends[end][(along + 1) % 3] = edge & 1 ? 1 : -1;
            ends[end][(along + 2) % 3] = edge & 2 ? 1 : -1;
            glm_mat4_mulv3(box, ends[end], 1, ends[end]);
        }
        with.line(with.context, ends[0], ends[1]);
    }
}

/* A sphere is one with no straight part. */
static void draw_capsule(pen with, mat4 box)
{
    vec3 caps[2], up;
    for (int end = 0; end < 2; end++) {
        glm_vec3_scale_as(box[1], glm_vec3_norm(box[0]) * (end ? 1.F : -1), up);
        glm_mat4_mulv3(box, (vec3){0, end ? 1 : -1, 0}, 1, caps[end]);
        glm_vec3_sub(caps[end], up, caps[end]);
        pen_arc(with, caps[end], box[0], box[2], 0, 360);
        pen_arc(with, caps[end], box[0], up, 0, 180);
        pen_arc(with, caps[end], box[2], up, 0, 180);
    }
    for (int side = 0; side < 4; side++) {
        vec3 ends[2];
        for (int end = 0; end < 2; end++) {
            glm_vec3_copy(caps[end], ends[end]);
            glm_vec3_muladds(box[side & 2], side & 1 ? 1 : -1, ends[end]);
        }
        with.line(with.context, ends[0], ends[1]);
    }
}

/* About the middle of its bounds, which a `size` stretches it from. */
static void draw_mesh(pen with, setup_body *body)
{
    const mesh *shape = body->mesh;
    const uint32_t count = shape->edge_count <= MOST_EDGES ? shape->edge_count : shape->crease_count;
    vec3 centre;
    glm_vec3_center((float *)shape->bounds[0], (float *)shape->bounds[1], centre);
    for (uint32_t i = 0; i < count; i++) {
        vec3 ends[2];
        for (int end = 0; end < 2; end++) {
            glm_vec3_sub(shape->positions[shape->edges[i][end]], centre, ends[end]);
            glm_mat3_mulv(body->stretch, ends[end], ends[end]);
            glm_vec3_add(ends[end], body->middle, ends[end]);
            glm_mat4_mulv3(body->frame, ends[end], 1, ends[end]);
        }
        with.line(with.context, ends[0], ends[1]);
    }
}

static bool can_be_wired(const mesh *shape)
{
    return shape && (shape->edge_count <= MOST_EDGES || (shape->crease_count && shape->crease_count <= MOST_EDGES));
}

static void draw_collider(stage_state now, scrim_entity entity, pen with)
{
    static const float shapeless_metres = 0.2F;
    setup_body body;
    if (!collider_of(now, entity, &body))
        return;
    if (body.given.shape == COLLIDER_NONE)
        glm_vec3_fill(body.given.size, shapeless_metres);
    mat4 box;
    collider_box(&body, box);
    if (can_be_wired(body.mesh))
        draw_mesh(with, &body);
    else if (body.given.shape == COLLIDER_SPHERE || body.given.shape == COLLIDER_CAPSULE)
        draw_capsule(with, box);
    else
        draw_box(with, box);
}

void rigging_outline(const rigging *self, scrim_entity entity, pen with)
{
    if (!GET(self->now.world, entity, screen) && !GET(self->now.world, entity, prop))
        draw_collider(self->now, entity, with);
}

void rigging_outline_start(const rigging *self, scrim_entity entity, pen with)
{
    static const float least_difference = 0.005F;
    const body_record *record = rigging_body_record(self, entity);
    if (!record || !(record->flags & BODY_SIMULATED))
        return;
    const stage_state at_rest = {self->now.world, &stage_at_rest};
    mat4 own, shown;
    stage_rigid_matrix(at_rest, entity, own);
    stage_rigid_matrix(self->now, entity, shown);
    for (int column = 0; column < 4; column++)
        if (glm_vec3_distance(own[column], shown[column]) > least_difference) {
            draw_collider(at_rest, entity, with);
            return;
        }
}
