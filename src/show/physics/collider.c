#include "show/physics/collider.h"

#include <cglm/affine.h>

#include "physics/fitting.h"

bool collider_of(stage_state now, scrim_entity entity, setup_body *fitted)
{
    const rigid_body *given = GET(now.world, entity, rigid_body);
    given = given ? given : ecs_type_of(now.world, COMPONENT(rigid_body))->defaults;
    *fitted = (setup_body){entity, *given, .above = NO_BODY};
    stage_rigid_matrix(now, entity, fitted->frame);
    return body_fit(now, fitted, NULL);
}

void collider_box(const setup_body *fitted, mat4 box)
{
    vec3 half;
    glm_vec3_scale((float *)fitted->given.size, 0.5F, half);
    glm_translate_to((vec4 *)fitted->frame, (float *)fitted->middle, box);
    glm_scale(box, half);
}
