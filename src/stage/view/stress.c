/* Loads as colour against a rated load. */
#include "view/listing.h"

#include <cglm/vec3.h>

const float listing_overload_color[3] = {1, 0.2F, 1};

/* What a body is made of shares its load. */
static bool find_load(const view_lister *self, scrim_entity *entity, float *load)
{
    const scrim_world *world = self->now.world;
    const joint_record *tie = rigging_joint_record(&self->rig, *entity);
    if (tie) {
        *load = tie->force;
        return true;
    }
    while (stage_has(world, *entity) && !GET(world, *entity, rigid_body))
        *entity = GET(world, *entity, transform)->parent;
    const body_record *body = rigging_body_record(&self->rig, *entity);
    *load = body ? body->load : 0;
    return body != NULL;
}

bool listing_stress_color(const view_lister *self, scrim_entity entity, float color[3])
{
    float load;
    if (!self->switches.stress || !find_load(self, &entity, &load))
        return false;
    const double rated = take_rated_load(self->now.world, entity);
    if (rated <= 0)
        return false;
    const float stops = (float)CLAMP(load / rated, 0, 1) * (VIEW_HEAT_STOPS - 1);
    const int below = MIN((int)stops, VIEW_HEAT_STOPS - 2);
    glm_vec3_lerp((float *)view_heat_colors[below], (float *)view_heat_colors[below + 1], stops - (float)below, color);
    if (load > rated)
        glm_vec3_copy((float *)listing_overload_color, color);
    return true;
}
