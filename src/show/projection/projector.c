#include "show/projector.h"

lens projector_lens(const projector *self)
{
    return (lens){self->resolution[0],
                  self->resolution[1],
                  self->throw,
                  {self->shift[0], self->shift[1]},
                  {self->distortion[0], self->distortion[1]}};
}

bool projector_beam(stage_state now, scrim_entity entity, projector *settings, beam *light)
{
    if (!STAGE_READ(now, entity, projector, settings))
        return false;
    mat4 to_stage;
    stage_rigid_matrix(now, entity, to_stage);
    const lens ideal = projector_lens(settings);
    beam_make(light, &ideal, to_stage, settings->near, settings->far);
    if (settings->pin && settings->points.count)
        beam_warp(light, settings->points.items, (uint32_t)settings->points.count);
    return true;
}

bool projector_targets(const projector *self, const scrim_world *world, scrim_entity screen_entity)
{
    const screen *shown = GET(world, screen_entity, screen);
    const scrim_entity *listed = self->targets.items;
    for (size_t i = 0; shown && i < self->targets.count; i++)
        if (listed[i].bits == screen_entity.bits)
            return true;
    return shown && !self->targets.count && shown->kind == SCREEN_PROJECTION;
}
