#include "stage/navigation.h"

#include "show/entities.h"
#include <cglm/box.h>
#include <cglm/mat4.h>

#include "base/memory.h"
#include "geometry/pose.h"
#include "show/steering.h"
#include "stage/reposing.h"

static const double most_pitch = 89.9, most_metres = 1e6;
static const float least_radius = 0.5F; /* of what has no size, such as a light */

static bool is_framed(const scrim_world *world, scrim_entity entity, const navigation *asked)
{
    for (; stage_has(world, entity); entity = GET(world, entity, transform)->parent)
        for (size_t i = 0; i < asked->framed_count; i++)
            if (asked->framed[i].bits == entity.bits)
                return true;
    return false;
}

static void take_in(vec3 box[2], vec3 point)
{
    glm_vec3_minv(box[0], point, box[0]);
    glm_vec3_maxv(box[1], point, box[1]);
}

static void add_bounds(stage_state now, scrim_entity entity, vec3 box[2])
{
    const stage_curve *path = GET(now.world, entity, stage_curve);
    stage_solid placed;
    vec3 own[2];
    if (stage_solid_of(now, entity, &placed)) {
        glm_aabb_transform((vec3 *)placed.mesh->bounds, placed.matrix, own);
        glm_aabb_merge(box, own, box);
        return;
    }
    stage_matrix(now, entity, placed.matrix);
    if (!path || !path->points.count)
        take_in(box, placed.matrix[3]);
    for (size_t i = 0; path && i < path->points.count; i++) {
        glm_mat4_mulv3(placed.matrix, ((vec3 *)path->points.items)[i], 1, own[0]);
        take_in(box, own[0]);
    }
}

/* False if there is nothing to frame. */
static bool find_bounds(stage_state now, scrim_entity camera_entity, const navigation *asked, vec3 box[2])
{
    glm_aabb_invalidate(box);
    scrim_query *all =
        ecs_query_reading(now.world, (scrim_term[]){{"transform"}, {"layer", SCRIM_EXCLUDED}, {0}}, NULL);
    entity_list found = {0};
    entities_of_query(now.world, all, &found);
    scrim_query_destroy(all);
    ARRAY_EACH (each, found) {
        const bool wanted = asked->framed_count ? is_framed(now.world, *each, asked) : !GET(now.world, *each, camera);
        if (wanted && each->bits != camera_entity.bits)
            add_bounds(now, *each, box);
    }
    ARRAY_FREE(found);
    return glm_aabb_isvalid(box);
}

static void go_around(const double degrees[2], double turn[3][3])
{
    double angles[3];
    pose_degrees(turn, angles);
    pose_turn((double[3]){CLAMP(angles[0] - degrees[1], -most_pitch, most_pitch), angles[1] + degrees[0], 0}, turn);
}

viewpoint navigate(stage_state own, stage_state now, scrim_entity camera_entity, const navigation *asked)
{
    camera_view view;
    camera_view_of(own, camera_entity, false, NULL, &view);
    const orbit *around = GET(own.world, camera_entity, orbit);
    around = around ? around : ecs_type_of(own.world, COMPONENT(orbit))->defaults;
    double distance = around->distance, turn[3][3], pivot[3], place[3];
    for (int i = 0; i < 9; i++)
        turn[i / 3][i % 3] = view.to_stage[i % 3][i / 3];
    for (int i = 0; i < 3; i++)
        pivot[i] = view.to_stage[3][i] - distance * turn[i][2];

    vec3 box[2];
    if (asked->frames && find_bounds(now, camera_entity, asked, box)) {
        for (int i = 0; i < 3; i++)
            pivot[i] = ((double)box[0][i] + box[1][i]) / 2;
        distance = MAX(glm_aabb_radius(box), glm_aabb_radius(box) > 0 ? 0 : least_radius) /
                   sinf(atanf(MIN(view.reach[0], view.reach[1])));
    }
    if (asked->orbit[0] != 0 || asked->orbit[1] != 0)
        go_around(asked->orbit, turn);
    const double metres = 2 * view.reach[0] * distance / view.size[0]; /* a pixel, at the pivot */
    distance /= asked->zoom > 0 ? asked->zoom : 1;
    viewpoint found = {.distance = CLAMP(distance, 2.0 * view.near, view.far / 2.0)};
    for (int i = 0; i < 3; i++) {
        pivot[i] += (asked->pan[1] * turn[i][1] - asked->pan[0] * turn[i][0]) * metres;
        place[i] = CLAMP(pivot[i], -most_metres, most_metres) + found.distance * turn[i][2];
    }
    repose_lens(own, camera_entity, place, turn, found.position, found.rotation);
    return found;
}
