/* How a component turns into passes: as a kind of effect, or as a source whose picture is made of them.
 *
 *   .implements = SCRIM_ROLES({"filter", &kind})         an entity with it is an effect, for a layer's chain
 *   .implements = SCRIM_ROLES({"pass_source", &kind})    an entity with it is a layer
 *
 * One table may serve many components, such as those that are made at run time: each call says which it is for.
 * Calls come on the show thread, once a tick however many screens show the layer, and not at all while it is hidden. */
#pragma once

#include "show/compose.h"

/* In place of a pass: an effect leaves its first input as it is, and a source shows nothing. */
#define EFFECT_NO_PASS UINT32_MAX

typedef struct effect_call {
    composition *composed;
    frame_plan *plan; /* the composition's */
    const scrim_world *run;
    scrim_entity entity;
    scrim_component component;
    const void *values; /* the component as it is on this tick, with its keys and overrides */

    /* Of every input, and of the result: the layer's picture, upright and in square pixels, or a source's canvas. */
    int size[2];
    /* For a pass; plan_key() makes more of it. It is unique in the plan, and steady while the layer stays in sight. */
    uint64_t key;
    int64_t ticks; /* that the layer has run: t - start + held */
    rational fps;

    struct chain_step *step; /* the chain's own; null for a source */
} effect_call;

typedef struct effect_kind {
    /* Adds passes to the plan, and returns the one that has the result, which may be an input's, or EFFECT_NO_PASS. */
    uint32_t (*add_passes)(const effect_call *call);
    /* What connections call each input, and null past the last. Without this function there is one input, "in". */
    const char *(*input_name)(const scrim_world *world, scrim_component component, size_t index);
    bool keeps_opaque; /* the result is opaque if the inputs that it asked for are */
    /* A bit for each input that it takes in the working space, if the show has one. The others are in the show's space,
     * as they would be without. Its result is in the same space as its first input. */
    uint32_t light_inputs;
} effect_kind;

/* The pass that has an input's picture, which is transparent if nothing is connected. Only the inputs that are asked
 * for are worked out. That adds passes, so ask for all of them before adding one of your own. */
uint32_t effect_input(const effect_call *call, size_t index);
/* Whether the pass of an input that has been asked for is read by no other effect, and so may be added to. */
bool effect_input_is_sole(const effect_call *call, uint32_t pass);
