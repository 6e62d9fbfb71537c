#include "show/physics/take.h"

#include "show/physics/parts.h"
#include "show/stage_moment.h"

physics_take take_of_bake(const scrim_world *world, scrim_entity entity)
{
    const bake_data *data = bake_data_of(world, entity);
    const layer *placed = GET(world, entity, layer);
    if (!data || !placed)
        return (physics_take){0};
    const bake *given = GET(world, entity, bake);
    return (physics_take){data->frames,
                          data->frame_count,
                          .bodies = given->bodies.items,
                          .joints = given->joints.items,
                          .first_frame = placed->start - given->offset,
                          .fps = data->fps};
}

physics_take take_showing(stage_state now)
{
    if (now.moment && now.moment->live.take.frame_count)
        return now.moment->live.take;
    const bake_cursor cursor = bake_showing(now);
    physics_take take = take_of_bake(now.world, cursor.entity);
    take.showing = take.frame_count ? MIN(cursor.frame, take.frame_count - 1) : 0;
    return take;
}

double take_rated_load(const scrim_world *world, scrim_entity entity)
{
    const rigid_body *body = GET(world, entity, rigid_body);
    const joint *tie = GET(world, entity, joint);
    const cable *line = GET(world, entity, cable);
    return body ? body->rated_load : tie ? tie->rated_load : line ? line->rated_load : 0;
}
