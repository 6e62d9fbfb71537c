/* A stretch of simulated frames, from a bake or from the live simulation, for whatever shows or measures them. */
#pragma once

#include "plan/bake.h"
#include "show/stage.h"

/* It borrows everything. Its zero value has no frames. */
typedef struct physics_take {
    const physics_frame *frames;
    uint32_t frame_count;
    uint32_t showing;                    /* the place of the frame that the stage is on */
    const scrim_entity *bodies, *joints; /* whose each record is; any may have been deleted since */
    int64_t first_frame;                 /* where frames[0] is on the timeline */
    double fps;
} physics_take;

/* Empty unless it is a bake whose file has been read. */
physics_take take_of_bake(const scrim_world *world, scrim_entity entity);
/* The live simulation's, if the moment has one, and otherwise that of the bake that is showing. */
physics_take take_showing(stage_state now);

/* The frame that is showing, or one with nothing in it. */
static inline const physics_frame *take_records(const physics_take *self)
{
    static const physics_frame nothing;
    return self->frame_count ? &self->frames[self->showing] : &nothing;
}

/* In newtons, of a body, a joint or a cable; 0 if it has none. */
double take_rated_load(const scrim_world *world, scrim_entity entity);
