/* The mistakes that leave a simulation running, but not as it was meant. */
#include "show/physics/parts.h"

#include <cglm/cglm.h>

#include "ecs/names.h"
#include "physics/lineage.h"
#include "show/stage_moment.h"
#include "stage/review.h"

static bool is_stretched(const scrim_world *world, scrim_entity entity)
{
    mat4 matrix;
    stage_matrix((stage_state){world, &stage_at_rest}, entity, matrix);
    vec3 scale = {glm_vec3_norm(matrix[0]), glm_vec3_norm(matrix[1]), glm_vec3_norm(matrix[2])};
    return glm_vec3_max(scale) > 1.001F * glm_vec3_min(scale);
}

static void review_body(const scrim_world *world, scrim_entity entity, const char *id, const logger *log)
{
    const rigid_body *given = GET(world, entity, rigid_body);
    const scrim_entity parent = GET(world, entity, transform)->parent, above = lineage_dynamic_above(world, entity);
    if (given->kind == BODY_DYNAMIC) {
        if (is_stretched(world, parent))
            log_say(log, LOG_WARNING,
                    "%s/body: its parent \"%s\" is scaled unevenly, so it looks sheared when it turns", id,
                    ecs_name_of(world, parent));
        return;
    }
    if (given->kind == BODY_DRIVEN && above.bits)
        log_say(log, LOG_WARNING, "%s/body/kind: it is a rigid part of the dynamic \"%s\", so nothing can drive it", id,
                ecs_name_of(world, above));
    if (given->kind == BODY_STATIC && !above.bits && lineage_is_animated(world, entity))
        log_say(log, LOG_WARNING,
                "%s/body/kind: it is animated, but a static body stays where it starts; make it driven", id);
    if (given->release >= 0)
        log_say(log, LOG_WARNING, "%s/body/release: only a dynamic body is released", id);
}

static void review_ends(const scrim_world *world, const char *id, const char *component, scrim_entity body,
                        scrim_entity to, const logger *log)
{
    const scrim_entity mover = lineage_mover(world, body);
    if (!body.bits)
        log_say(log, LOG_WARNING, "%s/%s/body: it names nothing, so nothing is held", id, component);
    else if (GET(world, body, rigid_body) && (!to.bits || GET(world, to, rigid_body)) &&
             mover.bits == lineage_mover(world, to).bits)
        log_say(log, LOG_WARNING, "%s/%s: %s, so it does nothing", id, component,
                mover.bits ? "both ends are on one rigid body" : "neither end is on a dynamic body");
}

static void review_joint(const scrim_world *world, scrim_entity entity, const char *id, const logger *log)
{
    const joint *given = GET(world, entity, joint);
    const bool has_min = joint_limit_is_set(given->min), has_max = joint_limit_is_set(given->max);
    review_ends(world, id, "joint", given->body, given->to, log);
    if (given->motor && given->kind < JOINT_HINGE)
        log_say(log, LOG_WARNING, "%s/joint/motor: only a hinge or a slider has one", id);
    if (given->kind == JOINT_FIXED && (has_min || has_max))
        log_say(log, LOG_WARNING, "%s/joint/%s: a fixed joint has no limits", id, has_min ? "min" : "max");
    else if (given->kind == JOINT_BALL && has_min)
        log_say(log, LOG_WARNING, "%s/joint/min: a ball has only `max`, the angle that it may swing", id);
    else if ((has_min && given->min > 0) || (has_max && given->max < 0))
        log_say(log, LOG_WARNING, "%s/joint/%s: a joint starts at 0, which is beyond this, so it is pushed", id,
                given->min > 0 ? "min" : "max");
}

static void review_cable(const scrim_world *world, scrim_entity entity, const char *id, const logger *log)
{
    const cable *given = GET(world, entity, cable);
    review_ends(world, id, "cable", given->body, given->to, log);
    if (given->length < 0 || !GET(world, given->body, rigid_body) || GET(world, entity, keys) ||
        lineage_is_animated(world, entity) || lineage_is_animated(world, given->body))
        return;
    mat4 top, body;
    vec3 end;
    stage_matrix((stage_state){world, &stage_at_rest}, entity, top);
    stage_matrix((stage_state){world, &stage_at_rest}, given->body, body);
    glm_mat4_mulv3(body, (float *)given->point, 1, end);
    const double apart = glm_vec3_distance(top[3], end);
    if (apart > given->length * 1.01 + 0.01)
        log_say(log, LOG_WARNING,
                "%s/cable/length: it is %g m, but its ends start %.3g m apart, so it snatches the body", id,
                given->length, apart);
}

void physics_review(const scrim_world *world, const logger *log)
{
    review_each(world, "body", review_body, log);
    review_each(world, "joint", review_joint, log);
    review_each(world, "cable", review_cable, log);
}
