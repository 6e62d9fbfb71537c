#include "reparenting.h"

#include <cglm/mat4.h>

#include "ecs/names.h"
#include "geometry/pose.h"
#include "numbers.h"
#include "show/animation.h"
#include "show/stage_moment.h"

enum { PLACES = 5, DEGREE_PLACES = 3 };

static bool find(const scrim_world *world, const char *id, scrim_entity *entity, scrim_status *status)
{
    *entity = ecs_name_find(world, id);
    return stage_has(world, *entity) || status_fail(status, "there is no \"%s\" on the stage", id);
}

static bool carries(const scrim_world *world, scrim_entity carrier, scrim_entity entity)
{
    for (; stage_has(world, entity); entity = GET(world, entity, transform)->parent)
        if (entity.bits == carrier.bits)
            return true;
    return false;
}

/* What has not changed is left as it was set, so that a template still gives it. */
static void set_if_other(json_t *changes, const char *field, const float before[3], const float after[3], int places)
{
    if (glm_vec3_distance((float *)before, (float *)after) > 1e-5F)
        changes_set(changes, "transform", field, floats_json(after, 3, places));
}

static json_t *changes_of(const scrim_world *world, scrim_entity entity, scrim_entity parent, json_t *animated,
                          scrim_status *status)
{
    const char *id = ecs_name_of(world, entity), *parent_id = parent.bits ? ecs_name_of(world, parent) : "";
    const transform *before = GET(world, entity, transform);
    if (before->parent.bits == parent.bits)
        return json_object();
    if (carries(world, entity, parent)) {
        status_set(status, "\"%s\" cannot be fixed to \"%s\", which moves with it", id, parent_id);
        return NULL;
    }
    mat4 own, frame;
    stage_matrix((stage_state){world, &stage_at_rest}, entity, own);
    stage_matrix((stage_state){world, &stage_at_rest}, parent, frame);
    glm_mat4_inv(frame, frame);
    glm_mat4_mul(frame, own, own);
    transform after;
    if (!pose_of_matrix(own, after.position, after.rotation, after.scale)) {
        status_set(status,
                   "\"%s\" cannot keep its shape there, because it is turned against a parent that is stretched "
                   "unevenly or flat",
                   id);
        return NULL;
    }
    if (pose_is_animated(world, entity))
        json_array_append_new(animated, json_string(id));
    json_t *changes = json_object();
    changes_set(changes, "transform", "parent", json_string(parent_id));
    set_if_other(changes, "position", before->position, after.position, PLACES);
    set_if_other(changes, "rotation", before->rotation, after.rotation, DEGREE_PLACES);
    set_if_other(changes, "scale", before->scale, after.scale, PLACES);
    return changes;
}

json_t *reparenting_changes(const document *doc, const json_t *ids, const char *parent, json_t *animated,
                            scrim_status *status)
{
    const scrim_world *world = doc_world(doc);
    scrim_entity entity, to = {0};
    json_t *changes = json_object();
    bool good = !parent || find(world, parent, &to, status);
    for (size_t i = 0; good && i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        good = find(world, id, &entity, status) &&
               json_object_set_new(changes, id, changes_of(world, entity, to, animated, status)) == 0;
    }
    if (good)
        return changes;
    json_decref(changes);
    return NULL;
}
