#include "stage/picking.h"

#include <cglm/mat4.h>

#include "physics/rigging.h"
#include "show/entities.h"
#include "steering/sight.h"

enum { CURVE_STROKES = 128, RING_RAYS = 12 };

/* The body of a projector, a camera or a light. */
static const float body_metres = 0.25F;

typedef struct picker {
    stage_state now;
    const camera_view *view;
    const float *pixel;
    pick found;
    scrim_entity drawn; /* whose lines are being offered */
} picker;

/* Takes a point that is near the pixel, unless something nearer hides it. */
static void offer(picker *work, scrim_entity entity, vec3 point, float pixels_off, float radius)
{
    const float distance = glm_vec3_distance(point, (float *)work->view->to_stage[3]) - radius;
    const float metres = sight_metres_per_pixel(work->view, point), reach = sight_reach_pixels(work->view);
    if (pixels_off > MAX(reach, radius / metres) ||
        (work->found.hit.entity.bits && work->found.hit.distance < distance - reach * metres))
        return;
    work->found = (pick){{entity, distance, {point[0], point[1], point[2]}}};
}

static void offer_curve(picker *work, scrim_entity entity, const spline *line, mat4 matrix)
{
    vec2 ends[2];
    bool seen[2] = {false};
    for (int i = 0; i <= CURVE_STROKES; i++) {
        vec3 point, ahead;
        spline_at(line, (double)i / CURVE_STROKES, point, ahead);
        glm_mat4_mulv3(matrix, point, 1, point);
        seen[i % 2] = camera_project(work->view, point, ends[i % 2]);
        if (seen[0] && seen[1])
            offer(work, entity, point, sight_distance_to_line(work->pixel, ends), 0);
    }
}

static void offer_markers(picker *work, scrim_entity camera_entity)
{
    entity_list found = {0};
    for (const char *const *kind = SCRIM_NAMES("projector", "light", "camera", "curve"); *kind; kind++) {
        entities_find(work->now.world, *kind, &found);
        ARRAY_EACH (each, found) {
            const stage_curve *path = GET(work->now.world, *each, stage_curve);
            mat4 matrix;
            vec2 at;
            stage_matrix(work->now, *each, matrix);
            if (path)
                offer_curve(work, *each, path->line, matrix);
            else if (each->bits != camera_entity.bits && camera_project(work->view, matrix[3], at))
                offer(work, *each, matrix[3], hypotf(at[0] - work->pixel[0], at[1] - work->pixel[1]), body_metres);
        }
    }
    ARRAY_FREE(found);
}

/* At the point of the line that is nearest to the pixel's ray, so that an end may be behind the camera. */
static void offer_line(void *context, const float from[3], const float to[3])
{
    picker *work = context;
    ray sight = camera_ray(work->view, work->pixel);
    glm_vec3_normalize(sight.direction);
    vec3 off, along, point;
    glm_vec3_sub(sight.origin, (float *)from, off);
    glm_vec3_sub((float *)to, (float *)from, along);
    glm_vec3_muladds(sight.direction, -glm_vec3_dot(along, sight.direction), along);
    const float part = glm_vec3_dot(off, along) / fmaxf(glm_vec3_norm2(along), 1e-12F);
    glm_vec3_lerp((float *)from, (float *)to, glm_clamp_zo(part), point);
    vec2 at;
    if (camera_project(work->view, point, at))
        offer(work, work->drawn, point, hypotf(at[0] - work->pixel[0], at[1] - work->pixel[1]), 0);
}

static void offer_outline(picker *work, const rigging *rig)
{
    rigging_outline(rig, work->drawn, (pen){offer_line, work});
}

static void offer_cable(picker *work, const rigging *rig)
{
    const cable_path path = rigging_cable(rig, work->drawn);
    for (size_t i = 0; i < path.count; i++)
        offer_line(work, path.points[i ? i - 1 : 0], path.points[i]);
}

/* It is often inside what it joins, so nothing hides it. */
static void offer_joint(picker *work, const rigging *rig)
{
    mat4 frame;
    vec2 at;
    rigging_frame(rig, work->drawn, frame);
    if (camera_project(work->view, frame[3], at) &&
        hypotf(at[0] - work->pixel[0], at[1] - work->pixel[1]) <= sight_reach_pixels(work->view))
        work->found = (pick){{work->drawn, 0, {frame[3][0], frame[3][1], frame[3][2]}}};
}

static void offer_rigging(picker *work)
{
    static const struct {
        const char *kind;
        void (*offer)(picker *work, const rigging *rig);
    } kinds[] = {{"body", offer_outline}, {"cable", offer_cable}, {"joint", offer_joint}};
    rigging rig = {0};
    entity_list found = {0};
    rigging_see(&rig, work->now);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        entities_with(work->now.world, kinds[i].kind, &found);
        ARRAY_EACH (each, found) {
            work->drawn = *each;
            if (stage_has(work->now.world, *each))
                kinds[i].offer(work, &rig);
        }
    }
    ARRAY_FREE(found);
    rigging_finish(&rig);
}

/* A triangle that is in view may have a corner that is not. */
static bool is_vertex_in_view(const picker *work, const stage_targets *targets, vec3 vertex, vec2 at)
{
    if (!camera_project(work->view, vertex, at))
        return false;
    const ray along = camera_ray(work->view, at);
    const float slack = sight_metres_per_pixel(work->view, vertex);
    stage_hit hit;
    return !stage_cast(targets, &along, &hit) ||
           hit.distance > glm_vec3_distance(vertex, (float *)along.origin) - slack;
}

/* A click that is meant for a corner misses its triangles as often as not, so two rings of rays look around it. */
static void find_vertex(picker *work, const stage_targets *targets)
{
    const float reach = sight_reach_pixels(work->view);
    float least = 2 * reach;
    vec2 at;
    work->found.has_vertex = work->found.on_mesh;
    glm_vec3_copy(work->found.hit.vertex_point, work->found.vertex);
    if (work->found.on_mesh && is_vertex_in_view(work, targets, work->found.vertex, at))
        least = fminf(least, hypotf(at[0] - work->pixel[0], at[1] - work->pixel[1]));
    for (int i = 0; i < 2 * RING_RAYS; i++) {
        const float radius = i % 2 ? 2 * reach : reach, angle = GLM_PIf * (float)i / RING_RAYS;
        const ray along = camera_ray(
            work->view, (vec2){work->pixel[0] + radius * cosf(angle), work->pixel[1] + radius * sinf(angle)});
        stage_hit hit;
        if (!stage_cast(targets, &along, &hit) || !is_vertex_in_view(work, targets, hit.vertex_point, at))
            continue;
        const float off = hypotf(at[0] - work->pixel[0], at[1] - work->pixel[1]);
        if (off < least) {
            least = off;
            work->found.has_vertex = true;
            glm_vec3_copy(hit.vertex_point, work->found.vertex);
        }
    }
}

pick pick_at(stage_state now, scrim_entity camera_entity, const camera_view *view, const float pixel[2])
{
    picker work = {now, view, pixel};
    stage_targets targets = {0};
    stage_targets_list(&targets, now);
    const ray along = camera_ray(view, pixel);
    if (!(work.found.on_mesh = stage_cast(&targets, &along, &work.found.hit)))
        work.found = (pick){0};
    offer_markers(&work, camera_entity);
    offer_rigging(&work);
    find_vertex(&work, &targets);
    ARRAY_FREE(targets);

    handle_set handles;
    if (handles_lay_out(now, GET(now.world, camera_entity, selection), view, &handles)) {
        work.found.handle = handles_at(&handles, pixel, view);
        work.found.frame = handles.frame;
    }
    return work.found;
}
